package dev.annals.internal.harmonise.kinds;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.sql.dictionary.RegisterKey;
import java.util.List;
import java.util.Optional;

/** Describes a register's key as a kind of choice. */
final class KeyKind extends CheckKind<RegisterKey> {
  KeyKind() {
    super(RegisterKey.class, "keys");
  }

  @Override
  public List<ChoiceColumn<RegisterKey>> columns() {
    return List.of(ChoiceColumn.of("uninames", RegisterKey::text));
  }

  @Override
  public RegisterKey read(ChoiceRow row) {
    return RegisterKey.parse(row.text("uninames"));
  }

  @Override
  MarkedText describe(RegisterKey key) {
    return MarkedText.of("key ", key.text());
  }

  /** A key that loses a variable lapses whole, since the rest of it would identify no row. */
  @Override
  public Optional<RegisterKey> follow(RegisterKey key, VariableMoves moves) {
    List<String> names =
        key.uninames().stream()
            .flatMap(name -> moves.targetOf(name).stream())
            .map(VariableMoves.Target::uniname)
            .toList();
    return names.size() < key.uninames().size()
        ? Optional.empty()
        : Optional.of(new RegisterKey(names.stream().distinct().toList()));
  }

  @Override
  public void check(List<RegisterKey> keys, ChoicePlaces places, MistakeList mistakes) {
    for (RegisterKey key : keys) {
      if (key.uninames().isEmpty()) {
        mistakes.add(place(key, places), "a key needs a variable");
      } else if (!key.equals(keys.get(0))) {
        mistakes.add(
            place(key, places),
            "a register has one key. Write its variables in one row, with commas between them");
      }
    }
  }

  @Override
  boolean areRivals(RegisterKey one, RegisterKey other) {
    return true;
  }
}
