package dev.annals.internal.run;

import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.RegisterKey;
import dev.annals.internal.store.convert.DeclaredKeys;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.StoreLayout;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Reads the declared keys from a store's dictionaries, for the layers below them. */
final class RegisterKeys implements DeclaredKeys {
  private final StoreLayout layout;
  private final Map<String, Choices> choices = new ConcurrentHashMap<>();

  RegisterKeys(StoreLayout layout) {
    this.layout = layout;
  }

  @Override
  public List<List<String>> columns(PartKey part) {
    Choices own = choices(part.register());
    return RegisterKey.of(own).stream()
        .flatMap(key -> key.uninames().stream())
        .map(uniname -> names(uniname, part, own))
        .toList();
  }

  /** The variable that a column of the part belongs to, or else the column's own name. */
  String uniname(PartKey part, String column) {
    return choices(part.register()).columns().stream()
        .filter(known -> known.place().equals(Choices.Place.of(part.year(), column)))
        .map(Choices.KnownColumn::uniname)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(column);
  }

  /** A year that the dictionary has not seen may name the column as any other year does. */
  private static List<String> names(String uniname, PartKey part, Choices choices) {
    List<Choices.KnownColumn> columns =
        choices.columns().stream()
            .filter(known -> known.uniname() != null && fold(known.uniname()).equals(fold(uniname)))
            .toList();
    List<String> inYear =
        columns.stream()
            .filter(known -> Objects.equals(known.year(), part.year()))
            .map(Choices.KnownColumn::name)
            .toList();
    return inYear.isEmpty()
        ? Stream.concat(Stream.of(uniname), columns.stream().map(Choices.KnownColumn::name))
            .distinct()
            .toList()
        : inYear;
  }

  private Choices choices(String register) {
    return choices.computeIfAbsent(register, name -> DictionaryReader.copy(layout, name).choices());
  }
}
