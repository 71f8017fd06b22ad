package dev.annals.internal.source.read.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.vector.CellMisfit;
import dev.annals.internal.sql.classes.CellSpelling;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Reads the commonest spellings from their bytes. Any cell that it is not sure of is a misfit. */
public final class PlainCells {
  /** The spellings that this class reads, and how each is stored. */
  public static final Map<CellSpelling, ColumnStorage> STORAGES =
      Map.of(
          CellSpelling.INTEGER,
          ColumnStorage.LONG,
          CellSpelling.DECIMAL_POINT,
          ColumnStorage.DOUBLE,
          CellSpelling.ISO_DATE,
          ColumnStorage.DATE);

  private static final int LONG_DIGITS = 18;

  /**
   * A double keeps any 15 digits. They and these powers of ten are exact in it, so their quotient
   * is rightly rounded.
   */
  private static final long PAST_15_DIGITS = 1_000_000_000_000_000L;

  private static final double[] TENS =
      DoubleStream.iterate(1, power -> 10 * power).limit(LONG_DIGITS + 1).toArray();

  private PlainCells() {}

  public static long integer(byte[] bytes, int start, int end) {
    boolean negative = bytes[start] == '-';
    int first = negative ? start + 1 : start;
    check(first < end && end - first <= LONG_DIGITS && (bytes[first] != '0' || end - start == 1));
    long size = digits(bytes, first, end);
    return negative ? -size : size;
  }

  public static double decimal(byte[] bytes, int start, int end) {
    boolean negative = bytes[start] == '-';
    int first = negative ? start + 1 : start;
    int point = end;
    long digits = 0;
    boolean plain = first < end && end - first <= LONG_DIGITS;
    for (int at = first; plain && at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = 10 * digits + digit;
      } else {
        plain = bytes[at] == '.' && point == end && at > first && at < end - 1;
        point = at;
      }
    }
    if (!plain || digits >= PAST_15_DIGITS || (bytes[first] == '0' && point > first + 1)) {
      return decimal(new String(bytes, start, end - start, ISO_8859_1));
    }
    double size = (double) digits / TENS[Math.max(0, end - point - 1)];
    return negative ? -size : size;
  }

  /** Reads a decimal with an exponent or many digits, if the double prints back as those digits. */
  private static double decimal(String text) {
    check(text.length() < 2 * LONG_DIGITS && CellSpelling.DECIMAL_POINT.resembles(text));
    double value = Double.parseDouble(text);
    check(Math.abs(value) >= Double.MIN_NORMAL && Math.abs(value) < PAST_15_DIGITS);
    BigDecimal written = new BigDecimal(text).stripTrailingZeros();
    check(
        new BigDecimal(value)
                .round(new MathContext(written.precision(), RoundingMode.HALF_EVEN))
                .compareTo(written)
            == 0);
    return value;
  }

  /** Reads an ISO date as days since 1970. */
  public static int date(byte[] bytes, int start, int end) {
    check(end - start == 10 && bytes[start + 4] == '-' && bytes[start + 7] == '-');
    int year = (int) digits(bytes, start, start + 4);
    int month = (int) digits(bytes, start + 5, start + 7);
    int day = (int) digits(bytes, start + 8, end);
    check(
        year > 0
            && month >= 1
            && month <= 12
            && day >= 1
            && day <= Month.of(month).length(Year.isLeap(year)));
    return (int) LocalDate.of(year, month, day).toEpochDay();
  }

  private static long digits(byte[] bytes, int from, int to) {
    long value = 0;
    for (int at = from; at < to; at++) {
      int digit = bytes[at] - '0';
      check(digit >= 0 && digit <= 9);
      value = 10 * value + digit;
    }
    return value;
  }

  private static void check(boolean plain) {
    if (!plain) {
      throw new CellMisfit();
    }
  }
}
