package dev.annals.internal.use.check.compare;

import static dev.annals.internal.base.message.MarkedText.value;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.Phrases;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/**
 * The words of a finding, in which cell values and counts of rows stay apart from the rest, so that
 * a page without values can leave out the first and hide the small ones among the second.
 *
 * @param pieces each a {@link RowCount}, a {@link CountedWord}, a {@link RowShare}, or a piece of
 *     {@link MarkedText#of}
 */
public record FindingText(List<Object> pieces) {
  private static final int MOST_LISTED = 5;

  /** A number of rows or of distinct values. */
  public record RowCount(long count) {}

  /** A word that agrees with a count. Beside a hidden count it is plural, so as not to tell a 1. */
  public record CountedWord(long count, String singular, String plural) {}

  /** A count as a percentage of another. */
  public record RowShare(long count, long total) {}

  public static FindingText of(Object... pieces) {
    return new FindingText(
        Stream.of(pieces)
            .flatMap(p -> p instanceof FindingText text ? text.pieces.stream() : Stream.of(p))
            .toList());
  }

  /** Such as "1 row" or "2,500 rows". */
  public static FindingText rows(long count) {
    return of(new RowCount(count), new CountedWord(count, " row", " rows"));
  }

  /** A cell's number, with every digit. */
  static MarkedText exactly(double number) {
    return value(BigDecimal.valueOf(number).stripTrailingZeros().toPlainString());
  }

  /** A number that stands for its neighbourhood, as a median does, to three digits. */
  static MarkedText roughly(double number) {
    return value(threeDigits(number));
  }

  static String threeDigits(double number) {
    DecimalFormat format =
        new DecimalFormat("#,##0.#", DecimalFormatSymbols.getInstance(Locale.ROOT));
    format.setMaximumFractionDigits(12);
    return format.format(BigDecimal.valueOf(number).round(new MathContext(3)));
  }

  /** The first few items, and how many more there are. */
  static FindingText some(List<?> items) {
    List<Object> pieces = new ArrayList<>();
    for (Object item : items.subList(0, Math.min(MOST_LISTED, items.size()))) {
      pieces.add(pieces.isEmpty() ? "" : ", ");
      pieces.add(item);
    }
    pieces.add(items.size() > MOST_LISTED ? " and " + (items.size() - MOST_LISTED) + " more" : "");
    return of(pieces.toArray());
  }

  /** Returns the text with every count shown. */
  public MarkedText marked() {
    return marked(count -> true);
  }

  /** Returns the text with […] for each count that may not be shown, and each share of one. */
  public MarkedText marked(LongPredicate mayShow) {
    return MarkedText.of(pieces.stream().map(piece -> shown(piece, mayShow)).toArray());
  }

  private static Object shown(Object piece, LongPredicate mayShow) {
    if (piece instanceof RowCount rows) {
      return mayShow.test(rows.count()) ? Phrases.number(rows.count()) : "[…]";
    }
    if (piece instanceof CountedWord word) {
      return word.count() == 1 && mayShow.test(1) ? word.singular() : word.plural();
    }
    if (piece instanceof RowShare share) {
      return mayShow.test(share.count()) && mayShow.test(share.total() - share.count())
          ? percent(100.0 * share.count() / Math.max(1, share.total()))
          : "[…]";
    }
    return piece;
  }

  private static String percent(double percent) {
    double fromEnd = Math.min(percent, 100 - percent);
    if (fromEnd > 0 && fromEnd < 0.1) {
      return percent < 50 ? "under 0.1%" : "over 99.9%";
    }
    return String.format(Locale.ROOT, fromEnd > 0 && fromEnd < 5 ? "%.1f%%" : "%.0f%%", percent);
  }
}
