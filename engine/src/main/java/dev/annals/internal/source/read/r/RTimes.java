package dev.annals.internal.source.read.r;

import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.rows.DateEncoding;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** How R counts dates, times and durations. */
final class RTimes {
  static final DateEncoding DAYS =
      new DateEncoding("R", DateEncoding.DATES, DateEncoding.DAY, micros -> micros);
  static final DateEncoding MOMENTS = seconds(ColumnStorage.TIMESTAMP);
  static final DateEncoding CLOCK = seconds(ColumnStorage.TIME);

  private static final Map<String, Integer> SECONDS_IN =
      Map.of("secs", 1, "mins", 60, "hours", 3600, "days", 86_400, "weeks", 604_800);

  private RTimes() {}

  /** Returns the seconds in a duration's unit, and 1 for any other vector. */
  static double scale(RObject vector, RDocument file) throws IOException {
    return file.classes(vector).contains("difftime")
        ? SECONDS_IN.getOrDefault(file.string(vector, "units"), 1)
        : 1;
  }

  private static DateEncoding seconds(ColumnStorage storage) {
    return new DateEncoding("R", List.of(storage), DateEncoding.SECOND, micros -> micros);
  }
}
