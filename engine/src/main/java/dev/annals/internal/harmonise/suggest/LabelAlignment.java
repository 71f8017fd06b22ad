package dev.annals.internal.harmonise.suggest;

import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A variable whose value labels have different codes in different years.
 *
 * @param isSure whether each year has the same labels, so that only their codes were changed
 */
record LabelAlignment(Variable variable, YearSet years, boolean isSure) {

  /** Returns nothing unless a code that some cell holds would be misread in another year. */
  static Optional<LabelAlignment> of(List<MatchedColumn> columns) {
    List<MatchedColumn> labelled =
        columns.stream().filter(c -> !c.valueLabels().isEmpty()).toList();
    List<MatchedColumn> changed = new ArrayList<>();
    boolean isSure = labelled.size() == columns.size();
    boolean isNotable = false;
    for (int i = 1; i < labelled.size(); i++) {
      MatchedColumn before = labelled.get(i - 1);
      MatchedColumn now = labelled.get(i);
      if (!before.valueLabels().equals(now.valueLabels())) {
        if (isMisread(before, now) || isMisread(now, before)) {
          changed.add(now);
        }
        isSure &=
            ColumnCodeSimilarity.sharedAnswers(before, now) == 1
                && hasNoRepeats(before)
                && hasNoRepeats(now);
        isNotable |= ColumnCodeSimilarity.labelsDiffer(before, now);
      }
    }
    return changed.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new LabelAlignment(
                columns.get(0).variable(), MatchedColumn.years(changed), isSure && isNotable));
  }

  String reason() {
    return (isSure ? "the same value labels have other codes" : "its codes change their meaning")
        + years.phrase();
  }

  private static boolean hasNoRepeats(MatchedColumn column) {
    return Set.copyOf(column.answers().values()).size() == column.answers().size();
  }

  private static boolean isMisread(MatchedColumn column, MatchedColumn other) {
    ValueSample sample = column.sample();
    if (sample == null) {
      return false;
    }
    Set<String> codes =
        sample.codes().isEmpty() ? column.answers().keySet() : sample.shares().keySet();
    return codes.stream().anyMatch(code -> ColumnCodeSimilarity.clashes(code, column, other));
  }
}
