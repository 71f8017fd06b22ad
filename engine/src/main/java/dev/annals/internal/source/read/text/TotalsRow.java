package dev.annals.internal.source.read.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells whether a table's last row totals the others, by its label or by its sums. */
final class TotalsRow {
  private static final Pattern LABEL =
      Pattern.compile(
          "(?iu)\\W*((grand |overall )?(totals?|totale?s?|totalt|totaal|totaux)("
              + " (général|general|geral|generale|all))?|sum|summa|summe|suma|i ?alt|in"
              + " total|yhteensä|samtals|gesamt(summe|ergebnis)?|insgesamt|zusammen|ensemble"
              + "|razem|ogółem|celkem|összesen|toplam|итого|всего|合计|总计|合計|総計|합계)\\W*(\\(.*\\))?");
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,18}([.,][0-9]{1,18})?");
  private static final Pattern AMOUNT = Pattern.compile("\\W{0,2}[0-9][0-9.,'\\h]*%?");

  /** With fewer rows above it, a sum is too often chance. */
  private static final int FEWEST_ADDED = 3;

  private TotalsRow() {}

  /**
   * Judges the last row.
   *
   * @param first the table's first rows
   * @param whole whether those are all, so that they end with the last
   */
  static boolean isOne(List<String> last, List<List<String>> first, boolean whole) {
    List<List<String>> others =
        whole && !first.isEmpty() ? first.subList(0, first.size() - 1) : first;
    return !others.isEmpty() && (isLabelled(last, others) || (whole && addsUp(last, others)));
  }

  /** A label that other rows have too is a category, as "Total" is beside "Men" and "Women". */
  private static boolean isLabelled(List<String> last, List<List<String>> others) {
    int column = (int) last.stream().takeWhile(String::isBlank).count();
    return LABEL.matcher(last.get(column).strip()).matches()
        && last.stream().anyMatch(cell -> AMOUNT.matcher(cell.strip()).matches())
        && cells(others, column).noneMatch(LABEL.asMatchPredicate());
  }

  /** Whether the row has no number for a key, and most of its numbers are their columns' sums. */
  private static boolean addsUp(List<String> last, List<List<String>> others) {
    List<Integer> numbers =
        IntStream.range(0, last.size())
            .filter(i -> NUMBER.matcher(last.get(i).strip()).matches())
            .boxed()
            .toList();
    if (numbers.contains(0)) {
      return false;
    }
    long sums = numbers.stream().filter(i -> isSum(last.get(i).strip(), cells(others, i))).count();
    return 2 * sums > numbers.size() && (sums > 1 || last.get(0).isBlank());
  }

  private static boolean isSum(String total, Stream<String> cells) {
    List<BigDecimal> added =
        cells
            .filter(NUMBER.asMatchPredicate())
            .map(TotalsRow::number)
            .filter(number -> number.signum() != 0)
            .toList();
    return added.size() >= FEWEST_ADDED
        && added.stream()
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .round(MathContext.DECIMAL32)
                .compareTo(number(total).round(MathContext.DECIMAL32))
            == 0;
  }

  private static BigDecimal number(String cell) {
    return new BigDecimal(cell.replace(',', '.'));
  }

  private static Stream<String> cells(List<List<String>> rows, int column) {
    return rows.stream().filter(row -> column < row.size()).map(row -> row.get(column).strip());
  }
}
