package dev.annals.internal.harmonise.kinds;

import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.sql.dictionary.VariableLink;
import dev.annals.internal.sql.dictionary.VariableRenames;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Describes the links to other registers as a kind of choice. */
final class LinkKind extends CheckKind<VariableLink> {
  LinkKind() {
    super(VariableLink.class, "links");
  }

  @Override
  public List<ChoiceColumn<VariableLink>> columns() {
    return List.of(
        ChoiceColumn.of("uniname", VariableLink::uniname),
        ChoiceColumn.of("to_register", VariableLink::toRegister),
        ChoiceColumn.of("to_uniname", VariableLink::toUniname));
  }

  @Override
  public VariableLink read(ChoiceRow row) {
    return new VariableLink(
        row.text("uniname"), row.required("to_register"), row.required("to_uniname"));
  }

  @Override
  MarkedText describe(VariableLink link) {
    return MarkedText.of("link from ", link.uniname(), " to ", link.target());
  }

  @Override
  public Optional<VariableLink> follow(VariableLink link, VariableMoves moves) {
    return moves
        .targetOf(link.uniname())
        .map(to -> new VariableLink(to.uniname(), link.toRegister(), link.toUniname()));
  }

  /** Follows the far side of the links within one register. */
  @Override
  public List<VariableLink> adapted(EditTrial edit, VariableRenames renames) {
    Set<String> oldTargets =
        edit.before().choices().all(type()).stream().map(VariableLink::target).collect(toSet());
    String register = edit.after().register();
    return edit.after().choices().all(type()).stream()
        .map(link -> oldTargets.contains(link.target()) ? link.after(register, renames) : link)
        .distinct()
        .toList();
  }

  @Override
  boolean areRivals(VariableLink one, VariableLink other) {
    return one.equals(other);
  }
}
