package dev.annals.internal.harmonise.suggest;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/**
 * How a column's numbers are spread. A value that fills a fifth of the cells is left out, since it
 * is mostly a zero or a code for "unknown", which no change of unit touches.
 */
final class NumberSpread {
  static final int FEWEST_VALUES = 10;
  private static final int STEPS = 40;
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]+(\\.[0-9]+)?");

  private final double[] quantiles = new double[STEPS + 1];
  private final boolean isWhole;
  private final boolean isUnique;

  private NumberSpread(double[] sorted, int values) {
    Arrays.setAll(quantiles, i -> sorted[(int) ((long) (sorted.length - 1) * i / STEPS)]);
    isWhole = Arrays.stream(quantiles).allMatch(number -> number == Math.rint(number));
    isUnique = values == sorted.length;
  }

  /** Returns nothing unless nearly all cells are numbers, and of many different values. */
  static Optional<NumberSpread> of(Map<Object, Long> counts, long cells) {
    if (counts.size() < FEWEST_VALUES) {
      return Optional.empty();
    }
    double[] numbers = new double[(int) cells];
    int filled = 0;
    int values = 0;
    long others = 0;
    for (Map.Entry<Object, Long> value : counts.entrySet()) {
      double number = number(value.getKey());
      if (!Double.isFinite(number)) {
        others += value.getValue();
      } else if (value.getValue() * 5 < cells) {
        Arrays.fill(numbers, filled, filled + value.getValue().intValue(), number);
        filled += value.getValue().intValue();
        values++;
      }
    }
    Arrays.sort(numbers, 0, filled);
    return values < FEWEST_VALUES || others * 10 > cells
        ? Optional.empty()
        : Optional.of(new NumberSpread(Arrays.copyOf(numbers, filled), values));
  }

  double median() {
    return at(0.5);
  }

  /** One less the largest gap between the two cumulative distributions. */
  double likeness(NumberSpread other) {
    double gap = 0;
    for (int i = 0; i <= STEPS; i++) {
      gap = Math.max(gap, Math.abs(upTo(quantiles[i]) - other.upTo(quantiles[i])));
      gap = Math.max(gap, Math.abs(upTo(other.quantiles[i]) - other.upTo(other.quantiles[i])));
    }
    return 1 - gap;
  }

  /**
   * Returns how many times larger one column's numbers are, if they are on another scale. A change
   * of unit stretches the spread as it moves the middle, where dates and serial numbers only move.
   */
  OptionalDouble scaleFactor(NumberSpread other) {
    NumberSpread small = Math.abs(median()) <= Math.abs(other.median()) ? this : other;
    NumberSpread large = Math.abs(median()) <= Math.abs(other.median()) ? other : this;
    double factor = large.median() / small.median();
    double stretch = large.width() / small.width();
    boolean isApart = factor >= 4 ? isApart(other, 0.25) : factor >= 2 && isApart(other, 0.1);
    boolean isStretched = stretch >= Math.sqrt(factor) && stretch <= factor * 4;
    // Serial numbers that go on from year to year grow by less than a change of unit would give.
    boolean mayBeSerial = isWhole && other.isWhole && isUnique && other.isUnique && factor < 8;
    return isApart && isStretched && !mayBeSerial && Double.isFinite(factor)
        ? OptionalDouble.of(factor)
        : OptionalDouble.empty();
  }

  /** Whether the two do not overlap once this share is taken off each end. */
  private boolean isApart(NumberSpread other, double tail) {
    return at(1 - tail) < other.at(tail) || other.at(1 - tail) < at(tail);
  }

  private double width() {
    return at(0.75) - at(0.25);
  }

  private double at(double share) {
    return quantiles[(int) Math.round(share * STEPS)];
  }

  private double upTo(double number) {
    int count = 0;
    while (count <= STEPS && quantiles[count] <= number) {
      count++;
    }
    return count / (STEPS + 1.0);
  }

  private static double number(Object value) {
    if (value instanceof Number number) {
      return number.doubleValue();
    }
    String text = value.toString();
    return NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
  }
}
