package dev.annals.internal.read.sas;

import static dev.annals.internal.sql.Sql.expr;

import dev.annals.internal.sql.classes.StoredType;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBWritableVector;
import org.jooq.Field;

/** How a SAS column is stored in Parquet. */
enum Storage {
  TEXT(StoredType.VARCHAR, DuckDBColumnType.VARCHAR, "{0}"),
  NUMBER(StoredType.DOUBLE, DuckDBColumnType.DOUBLE, "{0}"),
  DATE(StoredType.DATE, DuckDBColumnType.INTEGER, "date '1970-01-01' + {0}"),
  /** Days, some of which have a fraction. */
  TIMESTAMP_OF_DAYS(StoredType.TIMESTAMP, DuckDBColumnType.BIGINT, "make_timestamp({0})"),
  TIMESTAMP(StoredType.TIMESTAMP, DuckDBColumnType.BIGINT, "make_timestamp({0})"),
  TIME(StoredType.TIME, DuckDBColumnType.BIGINT, "cast(make_timestamp({0}) as time)");

  private static final long SECONDS_PER_DAY = 86_400;
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long MICROS_PER_DAY = SECONDS_PER_DAY * MICROS_PER_SECOND;

  private final String type;
  private final DuckDBColumnType vector;
  private final String fromVector;

  Storage(StoredType type, DuckDBColumnType vector, String fromVector) {
    this.type = type.name();
    this.vector = vector;
    this.fromVector = fromVector;
  }

  StoredType type() {
    return new StoredType(type);
  }

  /** The plain number that the vector holds, since the driver's dates cost an object each. */
  DuckDBColumnType vector() {
    return vector;
  }

  Field<?> value(Field<?> vector) {
    return expr(fromVector, vector);
  }

  /** The next to try for a value that this one does not hold. */
  Storage wider() {
    return this == DATE ? TIMESTAMP_OF_DAYS : NUMBER;
  }

  /** Whether it has a place for the value, if only to the nearest microsecond. */
  boolean holds(double value) {
    return switch (this) {
      case TEXT, NUMBER -> true;
      case DATE -> SasCalendar.contains(value) && value == Math.rint(value);
      case TIMESTAMP_OF_DAYS -> SasCalendar.contains(value);
      case TIMESTAMP -> SasCalendar.contains(value / SECONDS_PER_DAY);
      case TIME -> value >= 0 && value < SECONDS_PER_DAY && micros(value) < MICROS_PER_DAY;
    };
  }

  /** Whether a value that it holds lies after the year 9999. */
  boolean isFar(double value) {
    return this != NUMBER && SasCalendar.isFar(this == TIMESTAMP ? value / SECONDS_PER_DAY : value);
  }

  /** Whether a value that it holds has a part finer than a microsecond. */
  boolean rounds(double value) {
    if (this == NUMBER || this == DATE) {
      return false;
    }
    long micros = micros(value);
    double unit = unit();
    return micros / unit != value
        && Math.floorDiv(micros, unit()) + Math.floorMod(micros, unit()) / unit != value;
  }

  void set(DuckDBWritableVector vector, int row, double value) {
    switch (this) {
      case DATE -> vector.setInt(row, (int) SasCalendar.epochDay((long) value));
      case TIME -> vector.setLong(row, micros(value));
      case TIMESTAMP, TIMESTAMP_OF_DAYS -> vector.setLong(row, epochMicros(micros(value)));
      default -> vector.setDouble(row, value);
    }
  }

  private long unit() {
    return this == TIMESTAMP_OF_DAYS ? MICROS_PER_DAY : MICROS_PER_SECOND;
  }

  private long micros(double value) {
    double whole = Math.floor(value);
    return ((long) whole) * unit() + Math.round((value - whole) * unit());
  }

  private static long epochMicros(long sasMicros) {
    return SasCalendar.epochDay(Math.floorDiv(sasMicros, MICROS_PER_DAY)) * MICROS_PER_DAY
        + Math.floorMod(sasMicros, MICROS_PER_DAY);
  }
}
