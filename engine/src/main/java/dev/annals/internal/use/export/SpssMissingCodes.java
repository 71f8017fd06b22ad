package dev.annals.internal.use.export;

import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The codes that a variable declares missing: up to three, or a range and one more.
 *
 * @param numbers the codes of a number, of which the first two are a range if {@code hasRange}
 * @param texts the codes of a string that fits in one slot
 */
record SpssMissingCodes(boolean hasRange, List<Double> numbers, List<String> texts) {
  static final double LOWEST = Math.nextUp(-Double.MAX_VALUE);
  static final double HIGHEST = Double.MAX_VALUE;

  private static final SpssMissingCodes NONE = new SpssMissingCodes(false, List.of(), List.of());
  private static final int MOST = 3;

  /** All that the column's source declares or, if SPSS cannot declare them all, none. */
  static SpssMissingCodes of(SurveyedColumn seen, int width) {
    List<String> codes = seen.column().labels().missing();
    if (seen.kind() == ExportCellKind.NUMBER) {
      return ofNumbers(codes);
    }
    boolean fit =
        seen.column().isText()
            && width <= Long.BYTES
            && codes.size() <= MOST
            && codes.stream().allMatch(code -> Utf8Text.length(code) <= width);
    return fit ? new SpssMissingCodes(false, List.of(), codes) : NONE;
  }

  /** How many there are, as a variable record says it: negative if there is a range. */
  int count() {
    return hasRange ? -numbers.size() : numbers.size() + texts.size();
  }

  private static SpssMissingCodes ofNumbers(List<String> codes) {
    List<Optional<Double>> ends = new ArrayList<>();
    List<Optional<Double>> single = new ArrayList<>();
    for (String code : codes) {
      new Recode("", YearSet.ALL, code, null)
          .range()
          .ifPresentOrElse(
              range -> ends.addAll(List.of(end(range.low(), LOWEST), end(range.high(), HIGHEST))),
              () -> single.add(LabelFitter.number(code)));
    }
    boolean hasRange = !ends.isEmpty();
    ends.addAll(single);
    return ends.size() <= MOST && ends.stream().allMatch(Optional::isPresent)
        ? new SpssMissingCodes(
            hasRange, ends.stream().flatMap(Optional::stream).toList(), List.of())
        : NONE;
  }

  private static Optional<Double> end(@Nullable String code, double open) {
    return code == null ? Optional.of(open) : LabelFitter.number(code);
  }
}
