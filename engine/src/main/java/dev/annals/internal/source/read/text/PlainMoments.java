package dev.annals.internal.source.read.text;

import static dev.annals.internal.source.read.text.PlainCells.check;
import static dev.annals.internal.source.read.text.PlainCells.digits;

import dev.annals.internal.source.read.rows.DateEncoding;
import java.time.LocalDate;

/** Reads the commonest dates and times from their bytes. Any that it is not sure of is a misfit. */
final class PlainMoments {
  private static final int DATE_LENGTH = "2020-12-31".length();
  private static final int TO_SECONDS = "2020-12-31 23:59:59".length();
  private static final int TO_MINUTES = "2020-12-31 23:59".length();
  private static final int MICRO_DIGITS = 6;
  private static final int MONTHS = 12;

  /** The calendar repeats itself after so many years. */
  private static final int CYCLE = 400;

  /** The day on which each month begins, counted from 1970, from the year 0 to the year 400. */
  private static final int[] MONTH_STARTS = new int[CYCLE * MONTHS + 1];

  static {
    for (int i = 0; i < MONTH_STARTS.length; i++) {
      MONTH_STARTS[i] = (int) LocalDate.of(i / MONTHS, i % MONTHS + 1, 1).toEpochDay();
    }
  }

  private static final int CYCLE_DAYS = MONTH_STARTS[CYCLE * MONTHS] - MONTH_STARTS[0];

  private PlainMoments() {}

  /** Reads an ISO date as days since 1970. */
  static int isoDate(byte[] bytes, int start, int end) {
    check(end - start == DATE_LENGTH && bytes[start + 4] == '-' && bytes[start + 7] == '-');
    return day(
        100 * two(bytes, start) + two(bytes, start + 2),
        two(bytes, start + 5),
        two(bytes, start + 8));
  }

  /** Reads a date such as 31.12.2020 or 1/31/2020. */
  static int yearLast(byte[] bytes, int start, int end, boolean dayFirst) {
    check(end - start >= DATE_LENGTH - 2 && end - start <= DATE_LENGTH);
    int first = isSeparator(bytes[start + 1]) ? start + 1 : start + 2;
    int second = end - 5;
    check(isSeparator(bytes[first]) && isSeparator(bytes[second]));
    check(second - first == 2 || second - first == 3);
    int one = (int) digits(bytes, start, first);
    int other = (int) digits(bytes, first + 1, second);
    return day(
        (int) digits(bytes, second + 1, end), dayFirst ? other : one, dayFirst ? one : other);
  }

  /** Reads an ISO date with or without a time, as microseconds since 1970. */
  static long isoDatetime(byte[] bytes, int start, int end) {
    long midnight = isoDate(bytes, start, Math.min(end, start + DATE_LENGTH)) * DateEncoding.DAY;
    if (end - start == DATE_LENGTH) {
      return midnight;
    }
    int length = end - start - (bytes[end - 1] == 'Z' ? 1 : 0);
    check(length == TO_MINUTES || length >= TO_SECONDS);
    int at = start + DATE_LENGTH;
    check((bytes[at] == ' ' || bytes[at] == 'T') && bytes[at + 3] == ':');
    check(length == TO_MINUTES || bytes[at + 6] == ':');
    int hour = two(bytes, at + 1);
    int minute = two(bytes, at + 4);
    int second = length == TO_MINUTES ? 0 : two(bytes, at + 7);
    check(hour < 24 && minute < 60 && second < 60);
    return midnight
        + ((hour * 60L + minute) * 60 + second) * DateEncoding.SECOND
        + (length > TO_SECONDS ? micros(bytes, start + TO_SECONDS, start + length) : 0);
  }

  private static long micros(byte[] bytes, int point, int end) {
    int count = end - point - 1;
    check(bytes[point] == '.' && count >= 1 && count <= MICRO_DIGITS);
    return digits(bytes, point + 1, end) * PlainCells.TENS[MICRO_DIGITS - count];
  }

  private static int day(int year, int month, int day) {
    check(year > 0 && month >= 1 && month <= MONTHS && day >= 1);
    int index = year % CYCLE * MONTHS + month - 1;
    int inCycle = MONTH_STARTS[index] + day - 1;
    check(inCycle < MONTH_STARTS[index + 1]);
    return inCycle + year / CYCLE * CYCLE_DAYS;
  }

  private static int two(byte[] bytes, int at) {
    int tens = bytes[at] - '0';
    int ones = bytes[at + 1] - '0';
    check((tens | ones | (9 - tens) | (9 - ones)) >= 0);
    return 10 * tens + ones;
  }

  private static boolean isSeparator(byte one) {
    return one == '-' || one == '/' || one == '.';
  }
}
