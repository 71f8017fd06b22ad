package dev.annals.internal.source.read.text;

import dev.annals.internal.base.message.UserNotice;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Notices a row of units or descriptions between the header and the data. */
final class UnitsRow {
  private static final int FEWEST_COLUMNS = 2;
  private static final int FEWEST_VALUES = 3;
  private static final Pattern MISSING =
      Pattern.compile(
          "(?i)\\s*(#?n[./]?[ad]\\.?|nan|null|none|missing|unknown|\\.[a-z]|[-.:x*?]*)\\s*");

  private UnitsRow() {}

  /**
   * Whether the first row has no number or date, but different words above columns of nothing else.
   */
  static boolean isOne(List<List<String>> rows) {
    List<String> first = rows.get(0);
    List<List<String>> below = rows.subList(1, rows.size());
    return first.stream().noneMatch(SampledLine::isValue)
        && IntStream.range(0, first.size())
                .filter(i -> !MISSING.matcher(first.get(i)).matches() && holdsValues(below, i))
                .mapToObj(first::get)
                .filter(cell -> !cell.matches("\\s*[<>+]?\\s*[-.,0-9eE]+%?\\s*"))
                .distinct()
                .count()
            >= FEWEST_COLUMNS;
  }

  /**
   * Returns the warning, with a remedy if the names can be given on a command line.
   *
   * @param spaced whether a space follows each delimiter, which {@code --col-names} would leave in
   *     the cells
   */
  static UserNotice notice(long line, List<String> names, boolean spaced) {
    UserNotice notice =
        UserNotice.warning(
            "units-row",
            "line "
                + line
                + " looks like units or descriptions of the columns, and is read as data. --skip "
                + line
                + " with --col-names leaves it out");
    return spaced
            || names.stream()
                .anyMatch(name -> name.isBlank() || name.matches("(?s)-.*|.*[,\"\\n].*"))
        ? notice
        : notice.withRemedy("--skip", String.valueOf(line), "--col-names", String.join(",", names));
  }

  private static boolean holdsValues(List<List<String>> rows, int column) {
    List<String> cells =
        rows.stream()
            .filter(row -> column < row.size())
            .map(row -> row.get(column))
            .filter(cell -> !MISSING.matcher(cell).matches())
            .toList();
    return cells.size() >= FEWEST_VALUES && cells.stream().allMatch(SampledLine::isValue);
  }
}
