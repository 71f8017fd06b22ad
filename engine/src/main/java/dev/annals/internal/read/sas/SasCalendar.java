package dev.annals.internal.read.sas;

import java.time.LocalDate;

/** SAS counts days from 1960, and has no 29 February in years that divide by 4000. */
final class SasCalendar {
  private static final long DAY_ZERO = LocalDate.of(1960, 1, 1).toEpochDay();
  private static final int SKIPPED_EVERY = 4000;
  private static final long FIRST_SKIPPED = LocalDate.of(SKIPPED_EVERY, 2, 29).toEpochDay();
  private static final long FIRST = LocalDate.of(1, 1, 1).toEpochDay() - DAY_ZERO;
  private static final long END = LocalDate.of(20_000, 1, 1).toEpochDay() - DAY_ZERO;

  private static final long YEAR_10000 = LocalDate.of(10_000, 1, 1).toEpochDay() - DAY_ZERO - 2;

  /** The days that SAS counts from one skipped leap day to the next. */
  private static final long CYCLE =
      LocalDate.of(2 * SKIPPED_EVERY, 2, 29).toEpochDay() - FIRST_SKIPPED - 1;

  private SasCalendar() {}

  /** Whether the day lies between the years 1 and 20,000, where SAS's dates end. */
  static boolean contains(double sasDay) {
    return sasDay >= FIRST && sasDay < END;
  }

  /**
   * Whether it lies after 9999, as the last days of 9999 do when other programs than SAS count
   * them.
   */
  static boolean isFar(double sasDay) {
    return sasDay >= YEAR_10000;
  }

  /** Days since 1970 in the Gregorian calendar. */
  static long epochDay(long sasDay) {
    long day = sasDay + DAY_ZERO;
    return day < FIRST_SKIPPED ? day : day + 1 + (day - FIRST_SKIPPED) / CYCLE;
  }
}
