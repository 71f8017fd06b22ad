package dev.annals.internal.source.read.r;

import dev.annals.internal.source.read.rows.MissingValues;

/** The missing values among R's doubles. */
final class RNumbers {
  private RNumbers() {}

  /** Whether a double is NA, and not a number or an ordinary NaN. */
  static boolean isNa(long bits) {
    return (int) bits == (int) RInput.NA_REAL && Double.isNaN(Double.longBitsToDouble(bits));
  }

  /**
   * Returns the number, or one of the {@link MissingValues} with the letter that haven tags it by.
   */
  static double value(long bits) {
    double number = Double.longBitsToDouble(bits);
    if (!Double.isNaN(number)) {
      return number;
    }
    return MissingValues.of(
        isNa(bits) ? Character.toUpperCase((int) (bits >>> Integer.SIZE) & 0xff) : 0);
  }
}
