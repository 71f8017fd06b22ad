package dev.annals.internal.harmonise.kinds;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.sql.dictionary.Dismissal;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Describes the dismissed suggestions as a kind of choice. */
final class DismissalKind extends ChoiceKind<Dismissal> {
  DismissalKind() {
    super(Dismissal.class, "dismissals", "dismissed");
  }

  @Override
  public List<ChoiceColumn<Dismissal>> columns() {
    return List.of(
        ChoiceColumn.of("uniname", Dismissal::uniname),
        ChoiceColumn.of("kind", Dismissal::kind),
        ChoiceColumn.optional("other", Dismissal::other),
        ChoiceColumn.optional("years", dismissal -> dismissal.years().text()));
  }

  @Override
  public String mainColumn() {
    return "kind";
  }

  @Override
  public Dismissal read(ChoiceRow row) {
    String kind = row.text("kind").strip().toLowerCase(Locale.ROOT);
    if (!Dismissal.KINDS.contains(kind)) {
      row.mistakes()
          .add(
              row.places().apply("kind"),
              "the kind is one of ",
              String.join(", ", Dismissal.KINDS));
    }
    return new Dismissal(
        row.text("uniname"),
        kind,
        kind.equals(Dismissal.MERGE) ? row.required("other") : "",
        kind.equals(Dismissal.SPLIT) ? row.years("years") : YearSet.ALL);
  }

  @Override
  MarkedText describe(Dismissal dismissal) {
    String name = dismissal.uniname();
    return MarkedText.of(
        "dismissal: ",
        switch (dismissal.kind()) {
          case Dismissal.MERGE -> name + " stays apart from " + dismissal.other();
          case Dismissal.SPLIT -> name + " keeps its columns" + dismissal.years().phrase();
          case Dismissal.ALIGN -> name + " is not to be aligned";
          default -> name + " is not to be recoded";
        });
  }

  /** Two variables that were to stay apart, and have been made one, leave nothing to dismiss. */
  @Override
  public Optional<Dismissal> follow(Dismissal dismissal, VariableMoves moves) {
    Optional<String> other =
        dismissal.other().isEmpty()
            ? Optional.of("")
            : moves.targetOf(dismissal.other()).map(VariableMoves.Target::uniname);
    return moves
        .targetOf(dismissal.uniname())
        .map(VariableMoves.Target::uniname)
        .flatMap(
            name ->
                other
                    .filter(apart -> !apart.equals(name))
                    .map(apart -> new Dismissal(name, dismissal.kind(), apart, dismissal.years())));
  }
}
