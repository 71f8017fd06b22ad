package dev.annals.internal.sql.spark;

import static dev.annals.internal.sql.spark.SparkSql.fill;

import dev.annals.internal.sql.classes.StoredType;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Translates functions of dates and datetimes for Spark, without any use of a time zone. */
final class MomentCalls {
  private static final Map<String, String> PARTS =
      Map.ofEntries(
          Map.entry("year", "year(@0)"),
          Map.entry("quarter", "quarter(@0)"),
          Map.entry("month", "month(@0)"),
          Map.entry("week", "weekofyear(@0)"),
          Map.entry("weekofyear", "weekofyear(@0)"),
          Map.entry("day", "day(@0)"),
          Map.entry("dayofmonth", "day(@0)"),
          Map.entry("dayofyear", "dayofyear(@0)"),
          Map.entry("doy", "dayofyear(@0)"),
          Map.entry("dayofweek", "dayofweek(@0) - 1"),
          Map.entry("dow", "dayofweek(@0) - 1"),
          Map.entry("isodow", "weekday(@0) + 1"),
          Map.entry("hour", "hour(cast(@0 as timestamp_ntz))"),
          Map.entry("minute", "minute(cast(@0 as timestamp_ntz))"),
          Map.entry("second", "second(cast(@0 as timestamp_ntz))"));

  private static final Map<String, String> PRINTED =
      Map.of(
          "%Y", "year", "%m", "month", "%d", "day", "%H", "hour", "%M", "minute", "%S", "second");

  private static final Pattern PIECE = Pattern.compile("%.|[^%]+", Pattern.DOTALL);

  private MomentCalls() {}

  static Optional<String> sql(FunctionCall call) {
    if (call.node().children().stream()
        .anyMatch(child -> child.type().name().matches("TIME(STAMP.+)?|TIME .*"))) {
      return Optional.empty();
    }
    return switch (call.name()) {
      case "+", "-" -> SparkIntervals.arithmetic(call);
      case "date_diff", "datediff" -> SparkIntervals.boundaries(unit(call)).map(call::fill);
      case "date_sub", "datesub" -> SparkIntervals.complete(unit(call)).map(call::fill);
      case "date_part", "datepart" -> part(call, unit(call), call.child(1));
      case "date_trunc", "datetrunc" -> truncated(call);
      case "strftime" -> isMoment(call.child(0)) ? printed(call) : Optional.empty();
      case "last_day" -> Optional.of(call.fill("last_day(@0)"));
      case "current_date", "today" -> Optional.of("current_date()");
      case "make_date" ->
          call.count() == 3
              ? Optional.of(
                  call.fill("make_date(cast(@0 as int), cast(@1 as int), cast(@2 as int))"))
              : Optional.empty();
      default -> call.count() == 1 ? part(call, call.name(), call.child(0)) : Optional.empty();
    };
  }

  static boolean isMoment(BoundExpression node) {
    return node.type().equals(StoredType.DATE) || node.type().equals(StoredType.TIMESTAMP);
  }

  private static String unit(FunctionCall call) {
    return call.constant(0).toLowerCase(Locale.ROOT).replaceFirst("s$", "");
  }

  private static Optional<String> part(FunctionCall call, String unit, BoundExpression of) {
    if (of.name().equals("age")) {
      return SparkIntervals.ofAge(unit, new FunctionCall(call.translator(), of));
    }
    return Optional.ofNullable(PARTS.get(unit))
        .filter(template -> isMoment(of))
        .map(template -> fill(template, call.translator().sql(of)));
  }

  private static Optional<String> truncated(FunctionCall call) {
    String unit = unit(call);
    String date =
        unit.equals("day") ? "cast(@1 as date)" : "trunc(cast(@1 as date), '" + unit + "')";
    return isMoment(call.child(1)) && unit.matches("year|quarter|month|week|day")
        ? Optional.of(SparkSql.cast(call.fill(date), call.node().type()))
        : Optional.empty();
  }

  private static Optional<String> printed(FunctionCall call) {
    StringJoiner pieces = new StringJoiner(", ", "concat(if(@0 is null, null, ''), ", ")");
    for (MatchResult piece : PIECE.matcher(call.constant(1)).results().toList()) {
      String part = PRINTED.get(piece.group());
      if (part != null) {
        pieces.add("lpad(" + PARTS.get(part) + ", " + (part.equals("year") ? 4 : 2) + ", '0')");
      } else if (piece.group().startsWith("%")) {
        throw SparkTranslator.lacks("strftime with " + piece.group());
      } else {
        pieces.add(SparkSql.literal(piece.group()));
      }
    }
    return Optional.of(call.fill(pieces.toString()));
  }
}
