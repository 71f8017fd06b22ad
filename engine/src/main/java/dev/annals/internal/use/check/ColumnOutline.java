package dev.annals.internal.use.check;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.use.check.compare.HashSample;
import dev.annals.internal.use.check.compare.ValueFigures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jooq.Field;

/**
 * What a first look shows of a column, from which follows how its values are counted. Each way is
 * an expression that is NULL just where the cell is missing, and has few different values.
 *
 * @param distinct about how many different values there are
 */
record ColumnOutline(StoredType type, long present, long distinct, double lowest, double highest) {
  /** Up to about this many different values are each counted. */
  static final int MOST_COUNTED = 1000;

  private static final int SAMPLED_VALUES = 1000;
  private static final int FEWEST_IDENTIFIERS = 20;

  /** Values with more rows each, if they are few, are codes and name nobody. */
  private static final int MOST_ROWS_PER_IDENTIFIER = 40;

  /** Many different numbers are rounded to one of this many steps for each factor of e. */
  private static final int STEPS = 128;

  /** Added to the step of a number's size, so that the step can carry the number's sign. */
  private static final int FIRST_STEP = 100_000;

  private static final int LOWEST = 1;
  private static final int HIGHEST = 2;
  private static final int NOT_FINITE = 3;

  /** The figures of an outline that its expressions use: constants, or else columns. */
  record Bounds(Field<?> lowest, Field<?> highest, Field<?> ceiling) {}

  static ValueFigures.Domain domainOf(StoredType type) {
    return switch (type.family()) {
      case SMALL_INTEGER, BIGINT, FLOAT, DOUBLE, DECIMAL -> ValueFigures.Domain.NUMBER;
      case TEXT, BOOLEAN -> ValueFigures.Domain.TEXT;
      case DATE, TIMESTAMP, TIMESTAMP_NS -> ValueFigures.Domain.DATE;
      default -> ValueFigures.Domain.OTHER;
    };
  }

  /** Returns the aggregate that gives an outline's four numbers. */
  static Field<?> aggregate(Field<?> cell, StoredType type) {
    return expr(
        "[count({0})::double, {1}::double, min({2}), max({2})]",
        cell,
        domainOf(type) == ValueFigures.Domain.OTHER
            ? inline(0)
            : expr("approx_count_distinct({0})", cell),
        type.isNumber()
            ? expr("case when isfinite({0}::double) then {0}::double end", cell)
            : expr("null::double"));
  }

  boolean isExact() {
    return (type.isNumber() || domainOf(type) == ValueFigures.Domain.TEXT)
        && distinct <= MOST_COUNTED;
  }

  /** Whether its numbers are rounded, for which the outline must be that of all its rows. */
  boolean isRounded() {
    return type.isNumber() && !isExact();
  }

  /** Whether it may name someone. */
  boolean isSampled() {
    boolean isWhole =
        type.isNumber() && lowest == Math.rint(lowest) && highest == Math.rint(highest);
    boolean hasMany = !isExact() || distinct * MOST_ROWS_PER_IDENTIFIER > present;
    return (type.equals(StoredType.VARCHAR) || isWhole)
        && hasMany
        && distinct >= FEWEST_IDENTIFIERS;
  }

  Bounds bounds() {
    return new Bounds(inline(lowest), inline(highest), inline(ceiling()));
  }

  /** Returns what is counted for the tally, unless the sample alone is wanted. */
  Optional<Field<?>> tallied(Field<?> cell, Bounds bounds) {
    if (isExact() && type.uniclass() == PlainClass.NUMERIC) {
      // NaN is present, and is left out of the tally as an infinite value is.
      return Optional.of(expr("case when isnan({0}) then 'infinity' else {0} end", cell));
    }
    if (isExact()) {
      return Optional.of(type.equals(StoredType.VARCHAR) ? expr("nullif({0}, '')", cell) : cell);
    }
    return switch (domainOf(type)) {
      case DATE -> Optional.of(expr("12 * year({0}) + month({0}) - 1", cell));
      case NUMBER -> Optional.of(step(expr("{0}::double", cell), bounds));
      case TEXT -> Optional.empty();
      case OTHER -> Optional.of(expr("case when {0} is not null then 0 end", cell));
    };
  }

  /** Returns each value's hash, or -1 if that is too high, for a column that may name someone. */
  Optional<Field<?>> sampled(Field<?> cell, Bounds bounds) {
    boolean isText = type.equals(StoredType.VARCHAR);
    return isSampled()
        ? Optional.of(
            expr(
                "case when {0} then case when {1} <= {2} then {1} else -1 end end",
                isText ? expr("{0} <> ''", cell) : cell.isNotNull(),
                expr("(hash({0}) >> 33)::integer", cell),
                bounds.ceiling()))
        : Optional.empty();
  }

  /** Returns the tally, from the counts of what {@link #tallied} gave. */
  Map<String, Long> tally(Map<String, Long> counts) {
    Map<String, Long> tally = new HashMap<>();
    counts.forEach(
        (key, count) -> {
          String value = isRounded() ? Double.toString(number(Integer.parseInt(key))) : key;
          if (!type.isNumber() || Character.isDigit(value.charAt(value.length() - 1))) {
            tally.merge(value, count, Long::sum);
          }
        });
    return tally;
  }

  /** Returns the sample, from the lowest of the values that {@link #sampled} gave. */
  HashSample sample(Set<String> keys) {
    List<Integer> hashes =
        keys.stream()
            .map(Integer::valueOf)
            .filter(hash -> hash >= 0)
            .sorted()
            .limit(SAMPLED_VALUES)
            .toList();
    return new HashSample(
        hashes.size() < SAMPLED_VALUES ? ceiling() : hashes.get(hashes.size() - 1), hashes);
  }

  int ceiling() {
    return (int) (Integer.MAX_VALUE * Math.min(1, 2.0 * SAMPLED_VALUES / distinct));
  }

  /** The ends are kept as they are, since top codes and missing codes lie there. */
  private static Field<?> step(Field<?> number, Bounds bounds) {
    return expr(
        "case when {0} = 0 then 0 when {0} = {1} then {3} when {0} = {2} then {4} when not"
            + " isfinite({0}) then {5} else sign({0}) * ({6} + floor({7} * ln(abs({0})))::integer)"
            + " end",
        number,
        bounds.lowest(),
        bounds.highest(),
        inline(LOWEST),
        inline(HIGHEST),
        inline(NOT_FINITE),
        inline(FIRST_STEP),
        inline(STEPS));
  }

  private double number(int step) {
    double middle = Math.signum(step) * Math.exp((Math.abs(step) - FIRST_STEP + 0.5) / STEPS);
    return switch (step) {
      case 0 -> 0;
      case LOWEST -> lowest;
      case HIGHEST -> highest;
      case NOT_FINITE -> Double.NaN;
      default -> Math.max(Math.nextUp(lowest), Math.min(Math.nextDown(highest), middle));
    };
  }
}
