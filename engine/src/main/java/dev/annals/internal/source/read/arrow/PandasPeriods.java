package dev.annals.internal.source.read.arrow;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.Objects.requireNonNullElse;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.source.read.rows.DateEncoding;
import dev.annals.internal.sql.classes.StoredType;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jooq.Field;

/**
 * The periods of pandas, which are stored as their number after the one that holds 1 January 1970.
 */
final class PandasPeriods {
  private static final Pattern FREQUENCY = Pattern.compile("[0-9]*([A-Za-z]+)(?:-([A-Z]{3}))?");
  private static final List<String> MONTHS =
      List.of("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC");
  private static final List<String> DAYS = List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT");

  private PandasPeriods() {}

  /** Returns the column as the first day or moment of each period, if the frequency is known. */
  static Optional<SourceColumn> starts(SourceColumn column, String frequency) {
    Matcher parts = FREQUENCY.matcher(frequency);
    if (!parts.matches()) {
      return Optional.empty();
    }
    // A year, a quarter or a week may be named after the month or the day that ends it.
    String end = requireNonNullElse(parts.group(2), "");
    int monthsEarly = MONTHS.contains(end) ? 11 - MONTHS.indexOf(end) : 0;
    int lastDay = Math.max(0, DAYS.indexOf(end));
    Field<?> number = expr("nullif({0}, {1})", column.value(), inline(Long.MIN_VALUE));
    return Optional.ofNullable(
        switch (parts.group(1)) {
          case "Y", "A" -> months(column, expr("{0} * 12 - {1}", number, inline(monthsEarly)));
          case "Q" -> months(column, expr("{0} * 3 - {1}", number, inline(monthsEarly)));
          case "M" -> months(column, number);
          case "W" -> days(column, expr("{0} * 7 + {1} - 10", number, inline(lastDay)));
          case "B" -> days(column, expr("{0} + 2 * floor(({0} + 3) / 5)", number));
          case "D" -> days(column, number);
          case "h", "H" -> moments(column, number, 3600 * DateEncoding.SECOND);
          case "min", "T" -> moments(column, number, 60 * DateEncoding.SECOND);
          case "s", "S" -> moments(column, number, DateEncoding.SECOND);
          case "ms", "L" -> moments(column, number, 1000);
          case "us", "U" -> moments(column, number, 1);
          default -> null;
        });
  }

  private static SourceColumn months(SourceColumn column, Field<?> months) {
    return column.as(
        StoredType.DATE,
        expr("cast(date '1970-01-01' + to_months(cast({0} as integer)) as date)", months));
  }

  private static SourceColumn days(SourceColumn column, Field<?> days) {
    return column.as(StoredType.DATE, ColumnStorage.DATE.value(expr("cast({0} as integer)", days)));
  }

  private static SourceColumn moments(SourceColumn column, Field<?> count, long micros) {
    return column.as(
        StoredType.TIMESTAMP,
        ColumnStorage.TIMESTAMP.value(expr("{0} * {1}", count, inline(micros))));
  }
}
