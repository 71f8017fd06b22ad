package dev.annals.internal.source.read.rows;

import dev.annals.internal.base.parquet.ColumnStorage;
import java.time.LocalDate;
import java.util.List;
import java.util.function.LongUnaryOperator;

/**
 * How a program counts the dates or times of a column.
 *
 * @param storages what they should be stored as, best first
 * @param unit the microseconds in one
 * @param calendar from microseconds after the program's zero to those after 1970, or {@link #NONE}
 */
public record DateEncoding(
    String program, List<ColumnStorage> storages, long unit, LongUnaryOperator calendar) {
  public static final long SECOND = 1_000_000;
  public static final long DAY = 86_400 * SECOND;
  public static final long NONE = Long.MIN_VALUE;

  /** A date with a fraction needs a timestamp. */
  public static final List<ColumnStorage> DATES =
      List.of(ColumnStorage.DATE, ColumnStorage.TIMESTAMP);

  private static final long FIRST = midnight(LocalDate.of(1, 1, 1));
  private static final long YEAR_10000 = midnight(LocalDate.of(10_000, 1, 1));
  private static final long END = midnight(LocalDate.of(20_000, 1, 1));
  private static final long MILLISECOND = 1000;

  public static long midnight(LocalDate day) {
    return day.toEpochDay() * DAY;
  }

  /**
   * Days or microseconds from 1970, or microseconds from midnight; {@link #NONE} if it has no place
   * there.
   */
  long stored(ColumnStorage storage, double value) {
    if (!(Math.abs(value * unit) < 2.0 * END)) {
      return NONE;
    }
    long micros = micros(value);
    if (storage == ColumnStorage.TIME) {
      return value >= 0 && micros < DAY ? micros : NONE;
    }
    long moment = calendar.applyAsLong(micros);
    if (moment < FIRST || moment >= END) {
      return NONE;
    }
    return storage == ColumnStorage.TIMESTAMP
        ? moment
        : moment % DAY == 0 && value == Math.rint(value) ? moment / DAY : NONE;
  }

  /** Whether what was stored lies after the year 9999. */
  static boolean isFar(ColumnStorage storage, long stored) {
    return stored >= (storage == ColumnStorage.DATE ? YEAR_10000 / DAY : YEAR_10000);
  }

  /** Whether a value has a part finer than a microsecond. */
  boolean rounds(double value) {
    return value != Math.rint(value) && !gives(micros(value), value);
  }

  /**
   * In whole milliseconds where those give the same double, as a large one is coarser than a
   * microsecond.
   */
  private long micros(double value) {
    double whole = Math.floor(value);
    long start = ((long) whole) * unit;
    if (whole == value) {
      return start;
    }
    long coarse = start + Math.round((value - whole) * unit / MILLISECOND) * MILLISECOND;
    return gives(coarse, value) ? coarse : start + Math.round((value - whole) * unit);
  }

  private boolean gives(long micros, double value) {
    return micros / (double) unit == value
        || Math.floorDiv(micros, unit) + Math.floorMod(micros, unit) / (double) unit == value;
  }
}
