package dev.annals.internal.source.read.text;

import static dev.annals.internal.base.io.ByteWords.EACH_BYTE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.annals.internal.base.io.ByteWords;
import dev.annals.internal.source.read.vector.CellMisfit;
import dev.annals.internal.sql.classes.CellSpelling;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Reads the commonest numbers from their bytes. Any cell that it is not sure of is a misfit. */
final class PlainCells {
  private static final int LONG_DIGITS = 18;

  /**
   * A double keeps any 15 digits. They and the powers of ten below are exact in it, so their
   * quotient is rightly rounded.
   */
  private static final long PAST_15_DIGITS = 1_000_000_000_000_000L;

  private static final double SURELY_BELOW_HALF = 0.4999;

  static final long[] TENS =
      LongStream.iterate(1, power -> 10 * power).limit(LONG_DIGITS + 1).toArray();

  /** The least number of each length that has no leading zero. */
  private static final long[] LEAST =
      IntStream.rangeClosed(0, Long.BYTES)
          .mapToLong(length -> length <= 1 ? 0 : TENS[length - 1])
          .toArray();

  private static final long TRUE = ByteWords.get("true".getBytes(ISO_8859_1), 0, 4);
  private static final long FALSE = ByteWords.get("false".getBytes(ISO_8859_1), 0, 5);

  private PlainCells() {}

  static long integer(byte[] bytes, int start, int end) {
    int length = end - start;
    if (length <= Long.BYTES) {
      long value = eightDigits(bytes, start, length);
      if (value >= LEAST[length]) {
        return value;
      }
    }
    return anyInteger(bytes, start, end);
  }

  private static long anyInteger(byte[] bytes, int start, int end) {
    boolean negative = bytes[start] == '-';
    int first = negative ? start + 1 : start;
    check(first < end && end - first <= LONG_DIGITS);
    long size = digitsOrNone(bytes, first, end);
    if (size < 0) {
      return withExponent(new String(bytes, start, end - start, ISO_8859_1));
    }
    // A leading zero, and the minus of -0, would be lost.
    check(size >= (end - start == 1 ? 0 : TENS[end - first - 1]));
    return negative ? -size : size;
  }

  static double decimal(byte[] bytes, int start, int end, char mark) {
    boolean negative = bytes[start] == '-';
    int first = negative ? start + 1 : start;
    // The zero before a point does not count towards the digits that a long holds.
    if (first < end && end - first <= LONG_DIGITS + (bytes[first] == '0' ? 2 : 0)) {
      int point = ByteWords.find(mark, bytes, first, end);
      int decimals = Math.max(0, end - point - 1);
      boolean isPadded = bytes[first] == '0' && point > first + 1;
      long whole = point > first && !isPadded ? digitsOrNone(bytes, first, point) : -1;
      long fraction =
          decimals > 0 && whole >= 0 ? digitsOrNone(bytes, point + 1, end) : point == end ? 0 : -1;
      if ((whole | fraction) >= 0 && whole < PAST_15_DIGITS) {
        double size = quotient(whole * TENS[decimals] + fraction, (double) TENS[decimals]);
        if (!Double.isNaN(size)) {
          return negative ? -size : size;
        }
      }
    }
    check(end - start < 2 * LONG_DIGITS);
    String text = new String(bytes, start, end - start, ISO_8859_1);
    check((mark == '.' ? CellSpelling.DECIMAL_POINT : CellSpelling.DECIMAL_COMMA).resembles(text));
    return decimal(text.replace(mark, '.'));
  }

  /** Reads true or false, in any case, as 1 or 0. */
  static int truth(byte[] bytes, int start, int end) {
    int length = Math.min(Long.BYTES, end - start);
    long lowerCase =
        ByteWords.get(bytes, start, length) | (0x20 * EACH_BYTE & ByteWords.lowest(length));
    check(lowerCase == TRUE || lowerCase == FALSE);
    return lowerCase == TRUE ? 1 : 0;
  }

  /** Reads from 1 to 18 digits. */
  static long digits(byte[] bytes, int from, int to) {
    long value = digitsOrNone(bytes, from, to);
    check(value >= 0);
    return value;
  }

  static void check(boolean plain) {
    if (!plain) {
      throw new CellMisfit();
    }
  }

  /**
   * Returns the double nearest to the quotient, if it surely is that and surely prints back as
   * these digits. Otherwise it returns NaN. Python writes 16 or 17 digits, which are more than a
   * double holds, so the first quotient is corrected by what it leaves over.
   */
  private static double quotient(long digits, double power) {
    double rounded = (double) digits;
    double first = rounded / power;
    if (digits < PAST_15_DIGITS) {
      return first;
    }
    double lost = (double) (digits - (long) rounded);
    double nearest = first + (Math.fma(-first, power, rounded) + lost) / power;
    double error = Math.abs(Math.fma(-nearest, power, rounded) + lost);
    double step = Math.ulp(Math.nextDown(nearest)) * power;
    return error < SURELY_BELOW_HALF * Math.min(1, step) && nearest < PAST_15_DIGITS
        ? nearest
        : Double.NaN;
  }

  /** Reads a whole number as R writes a round one, such as 1e+05. */
  private static long withExponent(String text) {
    check(CellSpelling.INTEGER.resembles(text));
    double value = decimal(text);
    check(value == Math.rint(value));
    return (long) value;
  }

  /** Reads a decimal with an exponent or many digits, if the double prints back as those digits. */
  private static double decimal(String text) {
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

  /** Returns a negative number if any byte is no digit. */
  private static long digitsOrNone(byte[] bytes, int from, int to) {
    if (to - from <= Long.BYTES) {
      return eightDigits(bytes, from, to - from);
    }
    long high = digitsOrNone(bytes, from, to - Long.BYTES);
    long low = eightDigits(bytes, to - Long.BYTES, Long.BYTES);
    return (high | low) < 0 ? -1 : high * TENS[Long.BYTES] + low;
  }

  /** Reads 1 to 8 digits at once, by adding up neighbours: in twos, in fours, and then all. */
  private static long eightDigits(byte[] bytes, int at, int count) {
    long ones =
        (ByteWords.get(bytes, at, count) ^ '0' * EACH_BYTE) << (Long.SIZE - Byte.SIZE * count);
    long pastNine = (ones | ones + (0x80 - 10) * EACH_BYTE) & ByteWords.HIGH_BITS;
    long twos = (10 * ones + (ones >>> 8)) & 0x00FF_00FF_00FF_00FFL;
    long fours = (100 * twos + (twos >>> 16)) & 0x0000_FFFF_0000_FFFFL;
    return pastNine != 0 ? -1 : (10_000 * fours + (fours >>> 32)) & 0xFFFF_FFFFL;
  }
}
