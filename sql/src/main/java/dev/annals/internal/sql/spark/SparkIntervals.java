package dev.annals.internal.sql.spark;

import static dev.annals.internal.sql.spark.SparkSql.fill;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.Field;

/** Translates date arithmetic for Spark: differences, ages, and adding intervals. */
final class SparkIntervals {
  private static final Map<String, Integer> MONTHS = Map.of("year", 12, "quarter", 3, "month", 1);

  private static final Map<String, Long> SECONDS =
      Map.of("week", 604_800L, "day", 86_400L, "hour", 3_600L, "minute", 60L, "second", 1L);

  private static final String DAYS = "datediff(cast(@2 as date), cast(@1 as date))";

  private SparkIntervals() {}

  /** Returns the template of date_diff: how many times a unit starts between @1 and @2. */
  static Optional<String> boundaries(String unit) {
    return Optional.ofNullable(
        switch (unit) {
          case "year" -> "year(@2) - year(@1)";
          case "quarter" -> "(year(@2) - year(@1)) * 4 + quarter(@2) - quarter(@1)";
          case "month" -> months("@1", "@2");
          case "week" -> DAYS + " div 7";
          case "day" -> DAYS;
          default -> null;
        });
  }

  /** Returns the template of date_sub: whole units from @1 to @2. A last day ends its month. */
  static Optional<String> complete(String unit) {
    if (MONTHS.containsKey(unit)) {
      return Optional.of(wholeMonths("@1", "@2", true) + " div " + MONTHS.get(unit));
    }
    String elapsed = "(cast(@2 as timestamp_ntz) - cast(@1 as timestamp_ntz))";
    return Optional.ofNullable(SECONDS.get(unit))
        .map(seconds -> elapsed + " div interval '" + seconds + "' second");
  }

  /** Translates the years or the months of age(later, earlier). */
  static Optional<String> ofAge(String unit, FunctionCall age) {
    if (age.count() != 2 || !MomentCalls.isMoment(age.child(0)) || !unit.matches("year|month")) {
      return Optional.empty();
    }
    return Optional.of(
        age.fill(wholeMonths("@1", "@0", false) + (unit.equals("year") ? " div 12" : " % 12")));
  }

  static Optional<String> arithmetic(FunctionCall call) {
    int at = call.count() == 2 && MomentCalls.isMoment(call.child(0)) ? 0 : call.count() - 1;
    if (call.count() != 2 || !MomentCalls.isMoment(call.child(at))) {
      return Optional.empty();
    }
    BoundExpression other = call.child(1 - at);
    if (other.type().isNumber()) {
      String days = call.name().equals("+") ? "date_add" : "date_sub";
      return Optional.of(call.fill(days + "(@" + at + ", @" + (1 - at) + ")"));
    }
    if (other.type().equals(StoredType.DATE)) {
      return Optional.of(call.fill("datediff(@0, @1)"));
    }
    String start = SparkSql.cast(call.argument(at), StoredType.TIMESTAMP);
    String operator = " " + call.name() + " ";
    return interval(call.translator(), other)
        .map(spans -> "(" + start + operator + String.join(operator, spans) + ")");
  }

  /** Splits an interval into its months and the rest, the order in which DuckDB adds them. */
  private static Optional<List<String>> interval(
      SparkTranslator translator, BoundExpression interval) {
    if (interval.constant().isPresent()) {
      Field<?> span = interval.constant().get();
      Field<?> months = SqlFragments.expr("(year({0}) * 12 + month({0}))", span);
      Field<?> rest =
          SqlFragments.expr("epoch_us({0} - to_months(cast({1} as integer)))", span, months);
      return Optional.of(
          List.of(
              inMonths(SparkSql.constant(translator.sandbox().text(months), StoredType.BIGINT)),
              SparkMoments.interval(
                  SparkSql.constant(translator.sandbox().text(rest), StoredType.BIGINT))));
    }
    String unit = interval.name().replaceFirst("^to_(.*)s$", "$1");
    if (!interval.name().startsWith("to_") || unit.equals("second")) {
      return Optional.empty();
    }
    String count = translator.sql(interval.children().get(0));
    if (MONTHS.containsKey(unit)) {
      return Optional.of(List.of(inMonths(count + " * " + MONTHS.get(unit))));
    }
    return Optional.ofNullable(SECONDS.get(unit))
        .map(seconds -> List.of("interval '" + seconds + "' second * " + count));
  }

  private static String inMonths(String count) {
    return "make_ym_interval(0, cast(" + count + " as int))";
  }

  private static String months(String from, String to) {
    return fill("(year(@1) - year(@0)) * 12 + month(@1) - month(@0)", from, to);
  }

  private static String wholeMonths(String from, String to, boolean lastDayCompletes) {
    String day = lastDayCompletes ? "least(day(@0), day(last_day(@1)))" : "day(@0)";
    String early =
        "day(@1) < %1$s or day(@1) = %1$s and %2$s < %3$s"
            .formatted(day, SparkMoments.clock("@1"), SparkMoments.clock("@0"));
    String forward = "(" + months("@0", "@1") + " - if(" + early + ", 1, 0))";
    return fill(
        "if(@0 > @1, -" + fill(forward, "@1", "@0") + ", " + forward + ")",
        SparkSql.cast(from, StoredType.TIMESTAMP),
        SparkSql.cast(to, StoredType.TIMESTAMP));
  }
}
