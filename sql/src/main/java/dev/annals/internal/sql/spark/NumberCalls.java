package dev.annals.internal.sql.spark;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Translates arithmetic for Spark. DuckDB has already cast the arguments to suitable types. */
final class NumberCalls {
  /** Up to this scale, Spark's decimals keep every digit even at their greatest precision. */
  private static final int SAFE_SCALE = 6;

  private NumberCalls() {}

  static Optional<String> sql(FunctionCall call) {
    if (call.count() == 0) {
      return Optional.ofNullable(Map.of("random", "rand()", "pi", "pi()").get(call.name()));
    }
    StoredType type = call.child(0).type();
    if (!SparkTypes.isNumber(type)) {
      return Optional.empty();
    }
    if (call.node().type().uniclass() instanceof Uniclass.Decimal result
        && result.precision() == Uniclass.Decimal.MAX_PRECISION
        && result.scale() > SAFE_SCALE) {
      return Optional.empty();
    }
    boolean floats = type.uniclass() == PlainClass.NUMERIC;
    return Optional.ofNullable(floats ? ofFloats(call) : ofExact(call))
        .or(() -> Optional.ofNullable(ofAny(call)))
        .map(call::fill);
  }

  private static @Nullable String ofAny(FunctionCall call) {
    return switch (call.name()) {
      case "+", "-", "*" ->
          (call.count() == 1 ? "" : "@0 ") + call.name() + " @" + (call.count() - 1);
      case "abs", "@" -> "abs(@0)";
      case "sign" -> "nanvl(signum(@0), 0)";
      default -> null;
    };
  }

  private static @Nullable String ofExact(FunctionCall call) {
    return switch (call.name()) {
      case "//" -> SparkSql.onlyIf("@1 <> 0", "@0 div @1");
      case "%", "mod" -> SparkSql.onlyIf("@1 <> 0", "@0 % @1");
      case "floor" -> "floor(@0)";
      case "ceil", "ceiling" -> "ceil(@0)";
      case "trunc" -> call.count() == 1 ? "if(@0 < 0, ceil(@0), floor(@0))" : null;
      case "round" -> "round(@0, " + decimals(call) + ")";
      default -> null;
    };
  }

  /** Translates a call on floats. Spark's own floor gives an integer, and its x / 0 no infinity. */
  private static @Nullable String ofFloats(FunctionCall call) {
    return switch (call.name()) {
      case "/" -> "if(@1 = 0, @0 * double('inf'), @0 / @1)";
      case "//" -> SparkSql.onlyIf("@1 <> 0", "@0 / @1");
      case "%", "mod" -> "if(@1 = 0, @0 * double('nan'), @0 % @1)";
      case "floor" -> whole("floor(@0)");
      case "ceil", "ceiling" -> whole("ceil(@0)");
      case "trunc" -> call.count() == 1 ? whole("try_cast(@0 as bigint)") : null;
      case "round" -> round(decimals(call));
      case "pow", "power", "**", "^" -> "pow(@0, @1)";
      case "log" -> call.count() == 1 ? "log10(@0)" : null;
      case "sqrt", "exp", "ln", "log10", "log2", "sin", "cos", "tan" -> call.name() + "(@0)";
      case "isnan" -> "if(@0 is null, null, isnan(@0))";
      case "isfinite" -> "(abs(@0) < double('inf'))";
      case "isinf" -> "(abs(@0) = double('inf'))";
      default -> null;
    };
  }

  private static String whole(String rounded) {
    return "if(abs(@0) < 1e18, cast(" + rounded + " as double), @0)";
  }

  /** Rounds as DuckDB does, by scaling the double. Spark would round its decimal digits. */
  private static String round(int decimals) {
    String scale = "1e" + Math.abs(decimals);
    String template =
        decimals < 0
            ? "if(abs(@0) < double('inf'), round(@0 / SCALE) * SCALE, if(@0 is null, null, 0))"
            : "if(abs(@0 * SCALE) < double('inf'), round(@0 * SCALE) / SCALE, @0)";
    return template.replace("SCALE", scale);
  }

  private static int decimals(FunctionCall call) {
    return call.count() == 1 ? 0 : Integer.parseInt(call.constant(1));
  }
}
