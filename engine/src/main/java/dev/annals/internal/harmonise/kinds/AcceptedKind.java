package dev.annals.internal.harmonise.kinds;

import static dev.annals.internal.base.message.MarkedText.quoted;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.sql.dictionary.AcceptedFinding;
import java.util.List;
import java.util.Optional;

/** Describes the findings that the user has accepted as a kind of choice. */
final class AcceptedKind extends CheckKind<AcceptedFinding> {
  AcceptedKind() {
    super(AcceptedFinding.class, "accepted");
  }

  @Override
  public List<ChoiceColumn<AcceptedFinding>> columns() {
    return List.of(
        new ChoiceColumn<>("check_name", "check", false, AcceptedFinding::check),
        ChoiceColumn.optional("uniname", AcceptedFinding::uniname),
        ChoiceColumn.optional("year", AcceptedFinding::year),
        ChoiceColumn.optional("period", AcceptedFinding::period),
        ChoiceColumn.optional("detail", AcceptedFinding::detail),
        ChoiceColumn.optional("rows", one -> one.rows() == 0 ? "" : Long.toString(one.rows())),
        ChoiceColumn.optional("note", AcceptedFinding::note));
  }

  @Override
  public AcceptedFinding read(ChoiceRow row) {
    boolean isCount = row.text("rows").matches("[0-9]{0,18}");
    if (!isCount) {
      row.mistakes().add(row.places().apply("rows"), quoted(row.text("rows")), " is not a count");
    }
    return new AcceptedFinding(
        row.required("check_name"),
        row.text("uniname"),
        row.text("year"),
        row.text("period"),
        row.text("detail"),
        isCount ? Long.parseLong("0" + row.text("rows")) : 0,
        row.text("note"));
  }

  @Override
  MarkedText describe(AcceptedFinding one) {
    return MarkedText.of(
        "accepted finding ",
        one.check(),
        one.uniname().isEmpty() ? "" : " of " + one.uniname(),
        one.year().isEmpty() ? "" : " in " + (one.year() + " " + one.period()).strip());
  }

  @Override
  public Optional<AcceptedFinding> follow(AcceptedFinding one, VariableMoves moves) {
    return one.uniname().isEmpty()
        ? Optional.of(one)
        : moves.targetOf(one.uniname()).map(to -> one.of(to.uniname()));
  }

  @Override
  boolean areRivals(AcceptedFinding one, AcceptedFinding other) {
    return one.isAbout(other);
  }
}
