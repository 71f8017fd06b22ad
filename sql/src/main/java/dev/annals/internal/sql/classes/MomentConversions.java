package dev.annals.internal.sql.classes;

import static dev.annals.internal.sql.SqlFragments.expr;
import static dev.annals.internal.sql.SqlFragments.matches;
import static dev.annals.internal.sql.SqlFragments.onlyIf;
import static dev.annals.internal.sql.classes.StoredType.DATE;
import static dev.annals.internal.sql.classes.StoredType.TIME;
import static dev.annals.internal.sql.classes.StoredType.TIMESTAMP;
import static org.jooq.impl.DSL.condition;
import static org.jooq.impl.DSL.inline;

import org.jooq.Condition;
import org.jooq.Field;

/** Conversions to dates, datetimes and times. No session's time zone takes part in any. */
final class MomentConversions {
  static final String ISO_DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}";
  static final String MINUTE = "([01]?[0-9]|2[0-3]):[0-5][0-9]";
  static final String SECOND = MINUTE + ":[0-5][0-9]";
  static final String CLOCK = SECOND + "(\\.[0-9]{1,6}0*)?";
  static final String ISO_DATETIME = ISO_DATE + "([T ](" + MINUTE + "|" + CLOCK + ")Z?)?";

  private MomentConversions() {}

  static Field<?> date(StoredCell cell) {
    Field<?> midnight = atMidnight(datetime(cell));
    if (cell.family() != StoredType.Family.TEXT) {
      return midnight;
    }
    return expr(
        "case when {0} then {1} else {2} end",
        isPrintedDate(cell.value()), DATE.tryCast(cell.value()), midnight);
  }

  /** A timestamp with a zone is taken at UTC. */
  static Field<?> datetime(StoredCell cell) {
    Field<?> value = cell.value();
    return switch (cell.family()) {
      case DATE, TIMESTAMP -> TIMESTAMP.tryCast(value);
      case TIMESTAMP_NS ->
          onlyIf(condition("epoch_ns({0}) % 1000 = 0", value), TIMESTAMP.cast(value));
      case TIMESTAMP_TZ -> expr("make_timestamp(epoch_us({0}))", value);
      case TEXT ->
          onlyIf(
              matches(cell.trimmed(), ISO_DATETIME),
              TIMESTAMP.tryCast(expr("rtrim({0}, 'Z')", cell.trimmed())));
      default -> TIMESTAMP.nothing();
    };
  }

  static Field<?> time(StoredCell cell) {
    return onlyIf(matches(cell.trimmed(), MINUTE + "|" + CLOCK), TIME.tryCast(cell.trimmed()));
  }

  /** Reads the pattern, and still takes what the plain class takes, as other years may hold it. */
  static Field<?> formatted(StoredCell cell, Uniclass.Formatted format) {
    return expr("coalesce({0}, {1})", parse(cell.trimmed(), format), cell.as(format.base()));
  }

  static Field<?> parse(Field<?> text, Uniclass.Formatted format) {
    // strptime takes "epoch" for any pattern, and 20 as the year 20 for %Y.
    Condition plausible =
        matches(text, format.pattern().contains("%Y") ? ".*[0-9]{4}.*" : ".*[0-9].*");
    Field<?> parsed =
        onlyIf(plausible, expr("try_strptime({0}, {1})", text, inline(format.pattern())));
    return switch (format.base()) {
      case DATE -> atMidnight(parsed);
      case TIME -> TIME.cast(parsed);
      default -> parsed;
    };
  }

  /** Whether the text is a date exactly as DuckDB prints one: the quickest test there is. */
  static Condition isPrintedDate(Field<?> text) {
    return condition("strlen({0}) = 10 and cast(try_cast({0} as date) as varchar) = {0}", text);
  }

  private static Field<?> atMidnight(Field<?> timestamp) {
    return onlyIf(condition("epoch_us({0}) % 86400000000 = 0", timestamp), DATE.cast(timestamp));
  }
}
