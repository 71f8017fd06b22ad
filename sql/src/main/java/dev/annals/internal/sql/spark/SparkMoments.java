package dev.annals.internal.sql.spark;

import static dev.annals.internal.sql.spark.SparkSql.fill;
import static dev.annals.internal.sql.spark.SparkSql.matches;
import static dev.annals.internal.sql.spark.SparkSql.onlyIf;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredType;

/** Converts cells to dates, datetimes and times on Spark, through timestamps without a zone. */
final class SparkMoments {
  private static final String TIME =
      "([01]?[0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]{1,6}0*)?)?";
  private static final String ISO = "[0-9]{4}-[0-9]{2}-[0-9]{2}([T ]" + TIME + "Z?)?";

  private SparkMoments() {}

  static String datetime(SparkCell cell) {
    return switch (cell.family()) {
      case TIMESTAMP -> cell.value();
      case DATE -> SparkSql.tryCast(cell.value(), StoredType.TIMESTAMP);
      case TIMESTAMP_NS -> fill(onlyIf("@0 % 1000 = 0", ofMicros("(@0 div 1000)")), cell.value());
      case TIMESTAMP_TZ -> ofMicros("unix_micros(" + cell.value() + ")");
      case TEXT ->
          fill(
              onlyIf(matches("@0", ISO), "try_cast(replace(@0, 'Z') as timestamp_ntz)"),
              cell.trimmed());
      default -> SparkSql.nothing(StoredType.TIMESTAMP);
    };
  }

  static String time(SparkCell cell) {
    return fill(
        onlyIf(matches("@0", TIME), clock("try_cast('1970-01-01 ' || @0 as timestamp_ntz)")),
        cell.trimmed());
  }

  /** Converts a timestamp to a datetime, a time, or a date if it is at midnight. */
  static String to(PlainClass base, String timestamp) {
    return switch (base) {
      case DATE ->
          fill(
              onlyIf("cast(cast(@0 as date) as timestamp_ntz) = @0", "cast(@0 as date)"),
              timestamp);
      case TIME -> clock(timestamp);
      default -> timestamp;
    };
  }

  /** Returns the timestamp that lies so many microseconds after the start of 1970. */
  static String ofMicros(String micros) {
    return "(timestamp_ntz '1970-01-01 00:00:00' + " + interval(micros) + ")";
  }

  static String interval(String micros) {
    return "interval '0.000001' second * " + micros;
  }

  static String clock(String timestamp) {
    return "substring_index(cast(" + timestamp + " as string), ' ', -1)";
  }
}
