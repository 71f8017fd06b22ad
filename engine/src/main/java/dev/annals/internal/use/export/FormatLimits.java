package dev.annals.internal.use.export;

import java.time.LocalDate;

/**
 * The values that a program holds exactly, when its cells are doubles and text.
 *
 * @param largestExact the largest integer or decimal
 * @param largest the largest double
 * @param firstDay the earliest date. The latest is 9999-12-31.
 * @param holdsNul whether a text may have the character 0
 */
record FormatLimits(
    String program, long largestExact, double largest, LocalDate firstDay, boolean holdsNul) {

  /** Excel keeps 15 digits, and its calendar is a day off before March 1900. */
  static final FormatLimits EXCEL =
      new FormatLimits(
          "Excel", 999_999_999_999_999L, Double.MAX_VALUE, LocalDate.of(1900, 3, 1), true);

  /** Stata's missing values begin at 2^1023. */
  static final FormatLimits STATA =
      new FormatLimits("Stata", 1L << 53, Math.nextDown(0x1p1023), LocalDate.of(100, 1, 1), false);
}
