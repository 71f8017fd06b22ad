package dev.annals.internal.use.check.compare;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;

/** The numbers of a tally in order, with their counts. */
final class NumberTally {
  /** How far a quantile may drift in any number of rows, so that lumps in the data are no jump. */
  private static final double DRIFT = 0.03;

  private final NavigableMap<Double, Long> counts = new TreeMap<>();
  private final long total;

  NumberTally(ValueFigures figures) {
    this(figures.tally(), Double::parseDouble);
  }

  private <T> NumberTally(Map<T, Long> tally, ToDoubleFunction<T> number) {
    // Adding zero turns -0.0 into 0.0.
    tally.forEach((key, count) -> counts.merge(number.applyAsDouble(key) + 0.0, count, Long::sum));
    total = counts.values().stream().mapToLong(Long::longValue).sum();
  }

  /** Returns the sizes of the numbers other than zero. */
  NumberTally magnitudes() {
    Map<Double, Long> others = new HashMap<>(counts);
    others.remove(0.0);
    return new NumberTally(others, Math::abs);
  }

  NumberTally negated() {
    return new NumberTally(counts, number -> -number);
  }

  NavigableMap<Double, Long> counts() {
    return counts;
  }

  long total() {
    return total;
  }

  long count(double number) {
    return counts.getOrDefault(number, 0L);
  }

  /** Returns how many lie from one number up to, and not including, another. */
  long between(double from, double to) {
    return counts.subMap(from, to).values().stream().mapToLong(Long::longValue).sum();
  }

  /** Whether they are whole numbers that fill half of their range, as ages do and codes seldom. */
  boolean isDense() {
    return isWhole() && 2.0 * counts.size() > quantile(0.9) - quantile(0.1);
  }

  boolean isWhole() {
    return counts.keySet().stream().allMatch(number -> number == Math.rint(number));
  }

  double quantile(double share) {
    long seen = 0;
    for (Map.Entry<Double, Long> entry : counts.entrySet()) {
      seen += entry.getValue();
      if (seen >= share * total) {
        return entry.getKey();
      }
    }
    return counts.lastKey();
  }

  /**
   * Returns a quantile on a scale, between the order statistics that bound it in any distribution.
   *
   * @param unit the least step of the numbers, by which the bounds are widened
   */
  BoundedEstimate estimate(double share, double unit, DoubleUnaryOperator scale) {
    double slack = Math.hypot(DRIFT, BoundedEstimate.Z * Math.sqrt(share * (1 - share) / total));
    double value = scale.applyAsDouble(quantile(share));
    double lowest = quantile(share - slack);
    double low = scale.applyAsDouble(Math.max(lowest - unit, Math.min(lowest, lowest / 2)));
    double high = scale.applyAsDouble(quantile(share + slack) + unit);
    // Bounds that fall outside the sample are further out than its ends, by an unknown amount.
    double widening = Math.max(1, slack / Math.min(share, 1 - share));
    return new BoundedEstimate(value, widening * (value - low), widening * (high - value));
  }
}
