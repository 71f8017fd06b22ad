package dev.annals.internal.use.export;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A variable's labels, as far as Stata holds them.
 *
 * @param note the whole of a label that is too long, or empty
 * @param values by code
 */
record StataLabels(String label, String note, SortedMap<Integer, String> values) {
  private static final int MAX_LABEL = 80;
  private static final int MAX_CODES = 65_536;

  private static final int MAX_TEXT = 32_000;

  static StataLabels of(SurveyedColumn seen, String name, SummaryBuilder summary) {
    ExportColumn column = seen.column();
    LabelFitter fitter = new LabelFitter("Stata", column, summary);
    String whole = fitter.fitted(column.labelAs(name), MAX_TEXT);
    String shown = Phrases.cut(whole, MAX_LABEL);
    if (!shown.equals(whole)) {
      summary.tell(
          warning(
              "label-cut",
              "the label of "
                  + column.name()
                  + " is cut at Stata's "
                  + MAX_LABEL
                  + " characters. The variable's note has all of it"));
    }
    return new StataLabels(shown, shown.equals(whole) ? "" : whole, values(seen, fitter));
  }

  private static SortedMap<Integer, String> values(SurveyedColumn seen, LabelFitter fitter) {
    if (seen.kind() != ExportCellKind.NUMBER && seen.kind() != ExportCellKind.LOGICAL) {
      fitter.leaveOutValueLabels("Stata labels only numbers");
      return new TreeMap<>();
    }
    Set<Integer> held =
        seen.column().labels().all().stream()
            .flatMap(label -> code(label.value()).stream())
            .distinct()
            .limit(MAX_CODES)
            .collect(Collectors.toSet());
    return fitter.byCode(
        text -> code(text).filter(held::contains),
        "up to " + Phrases.number(MAX_CODES) + " whole numbers of 32 bits",
        MAX_TEXT);
  }

  private static Optional<Integer> code(String text) {
    return LabelFitter.number(text)
        .filter(code -> code == Math.rint(code) && StataVariable.Storage.LONG.holds(code, code))
        .map(Double::intValue);
  }
}
