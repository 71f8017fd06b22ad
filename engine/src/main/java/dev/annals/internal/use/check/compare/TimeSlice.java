package dev.annals.internal.use.check.compare;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The figures of a year, or of one period in it.
 *
 * @param period such as {@code 2018Q1}, {@code 201803} or {@code 20180331}
 * @param variables by uniname, without those that the year has no column for
 */
public record TimeSlice(
    int year, @Nullable String period, long rows, Map<String, ValueFigures> variables) {
  static final Comparator<TimeSlice> ORDER =
      comparingDouble(TimeSlice::time).thenComparing(TimeSlice::name);

  private static final Pattern QUARTER = Pattern.compile("\\d{4}[QK]([1-4])");
  private static final Pattern MONTH = Pattern.compile("\\d{4}(0[1-9]|1[0-2])(\\d\\d)?");

  String name() {
    return period == null ? Integer.toString(year) : period;
  }

  /** Returns its place in any year, such as {@code Q1} or {@code 03}. Empty for a whole year. */
  String season() {
    if (period == null) {
      return "";
    }
    Matcher quarter = QUARTER.matcher(period);
    Matcher month = MONTH.matcher(period);
    return quarter.matches() ? "Q" + quarter.group(1) : month.matches() ? month.group(1) : period;
  }

  /** Returns when it begins, in years. */
  double time() {
    return year + monthOf(season()) / 12.0;
  }

  /** Returns the month, from 0, in which a season begins. */
  static int monthOf(String season) {
    if (season.matches("Q[1-4]")) {
      return 3 * (season.charAt(1) - '1');
    }
    return season.matches("\\d\\d") ? Integer.parseInt(season) - 1 : 0;
  }

  long present(String uniname) {
    return variables.containsKey(uniname) ? figures(uniname).present() : 0;
  }

  ValueFigures figures(String uniname) {
    return requireNonNull(variables.get(uniname));
  }

  /** Returns the periods of one year as that year. */
  static TimeSlice pooled(List<TimeSlice> periods) {
    Map<String, ValueFigures> sums = new HashMap<>();
    periods.forEach(
        one -> one.variables.forEach((name, own) -> sums.merge(name, own, ValueFigures::plus)));
    return new TimeSlice(
        periods.get(0).year, null, periods.stream().mapToLong(TimeSlice::rows).sum(), sums);
  }
}
