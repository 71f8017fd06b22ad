package dev.annals.internal.source.read;

import java.math.BigDecimal;

/** Numbers as text that reads back as the same number. */
public final class NumberText {
  private static final double LARGEST_PLAIN = 1e18;
  private static final double SMALLEST_PLAIN = 1e-4;

  private NumberText() {}

  /** A whole number has no point, and only a very large or small one has an exponent. */
  public static String plain(double number) {
    double size = Math.abs(number);
    if (number == Math.rint(number) && size < LARGEST_PLAIN) {
      return Long.toString((long) number);
    }
    return size >= SMALLEST_PLAIN && size < LARGEST_PLAIN
        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
        : Double.toString(number);
  }
}
