package dev.annals.internal.use.check.compare;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one variable holds in one year or period, in a size that does not grow with the rows. The
 * figures are kept as JSON.
 *
 * @param present how many rows have a value
 * @param distinct about how many different values there are
 * @param tally how many rows have each value. A date counts under its month, from year 0.
 * @param isExact whether the tally has the values themselves. If not, it is empty for text, and has
 *     numbers rounded to within 0.4%, except for the lowest and the highest.
 * @param sample a sample of the distinct values, for a variable that may be an identifier
 */
public record ValueFigures(
    long present,
    long distinct,
    Map<String, Long> tally,
    boolean isExact,
    @Nullable HashSample sample) {

  public static final ValueFigures NONE = new ValueFigures(0, 0, Map.of(), true, null);

  /** The kinds of value that are compared in different ways. */
  public enum Domain {
    TEXT,
    NUMBER,
    DATE,
    OTHER
  }

  /** Returns the figures of two sets of rows together. */
  ValueFigures plus(ValueFigures other) {
    if (present == 0 || other.present == 0) {
      return present == 0 ? other : this;
    }
    Map<String, Long> sum = new HashMap<>(tally);
    other.tally.forEach((value, count) -> sum.merge(value, count, Long::sum));
    HashSample both = sample == null || other.sample == null ? null : sample.plus(other.sample);
    boolean exact = isExact && other.isExact;
    long different =
        exact ? sum.size() : both != null ? both.distinct() : Math.max(distinct, other.distinct);
    return new ValueFigures(present + other.present, different, sum, exact, both);
  }

  long count(String value) {
    return tally.getOrDefault(value, 0L);
  }
}
