package dev.annals.internal.use.export;

import java.time.LocalDate;

/** The values that a program holds exactly, when its cells are doubles and text. */
record FormatLimits(
    String program, NumberRange numbers, LocalDate firstDay, LocalDate lastDay, TextStorage text) {
  private static final long EXACT_IN_DOUBLE = 1L << 53;
  private static final LocalDate END_OF_9999 = LocalDate.of(9999, 12, 31);

  /** Excel keeps 15 digits, and its calendar is a day off before March 1900. */
  static final FormatLimits EXCEL =
      new FormatLimits(
          "Excel",
          new NumberRange(999_999_999_999_999L, 0, Double.MAX_VALUE),
          LocalDate.of(1900, 3, 1),
          END_OF_9999,
          TextStorage.WHOLE);

  /** Stata's missing values begin at 2^1023. */
  static final FormatLimits STATA =
      new FormatLimits(
          "Stata",
          new NumberRange(EXACT_IN_DOUBLE, 0, Math.nextDown(0x1p1023)),
          LocalDate.of(100, 1, 1),
          END_OF_9999,
          TextStorage.TERMINATED);

  /** The two lowest doubles are SPSS's missing value and its LOWEST. */
  static final FormatLimits SPSS =
      new FormatLimits(
          "SPSS",
          new NumberRange(EXACT_IN_DOUBLE, 0, Math.nextDown(Math.nextDown(Double.MAX_VALUE))),
          LocalDate.of(1582, 10, 15),
          END_OF_9999,
          TextStorage.PADDED);

  /**
   * A transport file has IBM's numbers, from 16^-65 to 16^63. SAS has no 29 February in 4000, so it
   * and the other readers of the format would show a later date as different days.
   */
  static final FormatLimits XPORT =
      new FormatLimits(
          "SAS XPORT",
          new NumberRange(EXACT_IN_DOUBLE, 0x1p-260, Math.nextDown(0x1p252)),
          LocalDate.of(1582, 1, 1),
          LocalDate.of(4000, 2, 28),
          TextStorage.PADDED);

  /**
   * The sizes of a program's numbers, whatever their sign.
   *
   * @param largestExact the largest integer or decimal
   * @param smallest the smallest double other than zero, or 0 if the program holds them all
   * @param largest the largest double
   */
  record NumberRange(long largestExact, double smallest, double largest) {
    /** Whether real values, such as a p-value of 1e-100, can lie outside it. */
    boolean isNarrow() {
      return smallest > 0;
    }
  }

  /** How a program finds the end of a text. */
  enum TextStorage {
    /** It keeps every character. */
    WHOLE,
    /** NUL ends a text. */
    TERMINATED,
    /** Blanks fill a text to its column's width, and readers also stop at NUL. */
    PADDED
  }
}
