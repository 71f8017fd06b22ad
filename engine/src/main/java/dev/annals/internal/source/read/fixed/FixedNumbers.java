package dev.annals.internal.source.read.fixed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.annals.internal.source.read.vector.CellMisfit;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/**
 * Reads the numbers of fields that a layout declares, which may have leading zeros, a plus and
 * implied decimals.
 */
final class FixedNumbers {
  private static final int LONG_DIGITS = 18;

  /**
   * Whole numbers below this and these powers of ten are exact in a double, so their quotient is
   * rightly rounded.
   */
  private static final long EXACT = 1L << 53;

  private static final double[] TENS =
      DoubleStream.iterate(1, power -> 10 * power).limit(23).toArray();
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]{1,2})?");

  private FixedNumbers() {}

  static long integer(byte[] bytes, int start, int end) {
    int first = afterSign(bytes, start);
    if (first == end || end - first > LONG_DIGITS) {
      throw new CellMisfit();
    }
    long size = 0;
    for (int at = first; at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit < 0 || digit > 9) {
        throw new CellMisfit();
      }
      size = 10 * size + digit;
    }
    return bytes[start] == '-' ? -size : size;
  }

  /** A written point overrules the implied decimals. */
  static double decimal(byte[] bytes, int start, int end, int implied) {
    int first = afterSign(bytes, start);
    int point = -1;
    long digits = 0;
    boolean plain = first < end && end - first <= LONG_DIGITS;
    for (int at = first; plain && at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = 10 * digits + digit;
      } else {
        plain = bytes[at] == '.' && point < 0 && end - first > 1;
        point = at;
      }
    }
    int decimals = point < 0 ? implied : end - point - 1;
    if (!plain || digits >= EXACT || decimals >= TENS.length) {
      return slowly(new String(bytes, start, end - start, ISO_8859_1), implied);
    }
    return (double) (bytes[start] == '-' ? -digits : digits) / TENS[decimals];
  }

  /** Writes the implied decimal mark into a cell of digits. Any other cell stays as it is. */
  static String withMark(String cell, int implied, char mark) {
    int first = cell.startsWith("-") || cell.startsWith("+") ? 1 : 0;
    if (implied == 0
        || first == cell.length()
        || !cell.chars().skip(first).allMatch(c -> c >= '0' && c <= '9')) {
      return cell;
    }
    return new BigDecimal(cell).movePointLeft(implied).toPlainString().replace('.', mark);
  }

  /** Long whole numbers are left to the class, which knows whether a double keeps them. */
  private static double slowly(String cell, int implied) {
    String marked = withMark(cell, implied, '.');
    if (marked.length() > 2 * LONG_DIGITS || !DECIMAL.matcher(marked).matches()) {
      throw new CellMisfit();
    }
    double value = Double.parseDouble(marked);
    if (Math.abs(value) >= EXACT) {
      throw new CellMisfit();
    }
    return value;
  }

  private static int afterSign(byte[] bytes, int start) {
    return bytes[start] == '-' || bytes[start] == '+' ? start + 1 : start;
  }
}
