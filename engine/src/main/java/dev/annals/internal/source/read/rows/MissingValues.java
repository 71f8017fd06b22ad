package dev.annals.internal.source.read.rows;

/** Missing numbers as NaNs that carry their letter, if they have one. */
public final class MissingValues {
  private static final long QUIET_NAN = 0x7ff8_0000_0000_0000L;

  private MissingValues() {}

  /** Returns the NaN for A to Z or an underscore, and otherwise the ordinary missing value. */
  public static double of(int letter) {
    boolean special = letter == '_' || (letter >= 'A' && letter <= 'Z');
    return Double.longBitsToDouble(QUIET_NAN | (special ? letter : 0));
  }

  /** The letter of a missing value, or 0. */
  static char letter(double missing) {
    return (char) Double.doubleToRawLongBits(missing);
  }
}
