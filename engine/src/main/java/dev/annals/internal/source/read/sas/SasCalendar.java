package dev.annals.internal.source.read.sas;

import dev.annals.internal.source.read.rows.DateEncoding;
import java.time.LocalDate;

/** SAS counts days from 1960, and has no 29 February in years that divide by 4000. */
final class SasCalendar {
  private static final long DAY_ZERO = LocalDate.of(1960, 1, 1).toEpochDay();
  private static final int SKIPPED_EVERY = 4000;
  private static final long FIRST_SKIPPED = LocalDate.of(SKIPPED_EVERY, 2, 29).toEpochDay();

  /** The days that SAS counts from one skipped leap day to the next. */
  private static final long CYCLE =
      LocalDate.of(2 * SKIPPED_EVERY, 2, 29).toEpochDay() - FIRST_SKIPPED - 1;

  private SasCalendar() {}

  /** Microseconds since 1970 in the Gregorian calendar. */
  static long epochMicros(long sasMicros) {
    long day = Math.floorDiv(sasMicros, DateEncoding.DAY) + DAY_ZERO;
    long skipped = day < FIRST_SKIPPED ? 0 : 1 + (day - FIRST_SKIPPED) / CYCLE;
    return sasMicros + (DAY_ZERO + skipped) * DateEncoding.DAY;
  }
}
