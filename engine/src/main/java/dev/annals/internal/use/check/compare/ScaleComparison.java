package dev.annals.internal.use.check.compare;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds jumps in the size of a variable's numbers, and in how many are zero or negative. */
final class ScaleComparison {
  /** Up to this many whole numbers are codes, whose size means nothing. */
  private static final int MOST_CODES = 12;

  private static final int FEWEST_VALUES = 10;

  /** From this factor on, a jump is one of scale and not of level. */
  private static final double OTHER_SCALE = 3;

  private record Quantile(double share, String name, JumpLimits limits) {}

  private static final Quantile MEDIAN = new Quantile(0.5, "median", JumpLimits.MEDIAN);
  private static final List<Quantile> OTHER_QUANTILES =
      List.of(
          new Quantile(0.75, "upper quartile", JumpLimits.QUARTILE),
          new Quantile(0.25, "lower quartile", JumpLimits.QUARTILE),
          new Quantile(0.95, "95th percentile", JumpLimits.TAIL),
          new Quantile(0.05, "5th percentile", JumpLimits.TAIL));

  private ScaleComparison() {}

  /** The jumps of the median, and those of the other figures. */
  record Jumps(List<SeriesFinding> ofMedian, List<SeriesFinding> others) {}

  static Jumps findings(VariableSeries series) {
    List<NumberTally> numbers = series.each(point -> new NumberTally(series.figures(point)));
    if (series.mostly(i -> numbers.get(i).isWhole() && series.figures(i).distinct() <= MOST_CODES)
        || series.mostly(i -> isSerial(series.figures(i), numbers.get(i)))) {
      return new Jumps(List.of(), List.of());
    }
    VariableSeries filled =
        series.having(figures -> new NumberTally(figures).magnitudes().total() >= FEWEST_VALUES);
    List<NumberTally> sizes = filled.each(i -> new NumberTally(filled.figures(i)).magnitudes());
    List<SeriesFinding> found = new ArrayList<>();
    OTHER_QUANTILES.forEach(quantile -> found.addAll(jumps(filled, sizes, quantile)));
    found.addAll(
        series.shareFindings(
            ComparisonKind.LEVEL,
            "of the values are negative",
            i -> share(numbers.get(i).between(Double.NEGATIVE_INFINITY, 0), numbers.get(i))));
    found.addAll(
        series.shareFindings(
            ComparisonKind.LEVEL,
            "of the values are zero",
            i -> share(numbers.get(i).count(0), numbers.get(i))));
    return new Jumps(jumps(filled, sizes, MEDIAN), found);
  }

  /** Whether the numbers count the rows, as a record's number does. */
  private static boolean isSerial(ValueFigures figures, NumberTally numbers) {
    return (!figures.isExact() || numbers.isWhole())
        && figures.sample() != null
        && figures.distinct() > 0.8 * figures.present()
        && numbers.quantile(1) - numbers.quantile(0) < 2.0 * figures.present();
  }

  private static List<SeriesFinding> jumps(
      VariableSeries series, List<NumberTally> sizes, Quantile quantile) {
    List<SeriesFinding> found = new ArrayList<>();
    JumpSeries jumps =
        series.jumps(
            quantile.limits(),
            i ->
                sizes.get(i).estimate(quantile.share(), sizes.get(i).isWhole() ? 1 : 0, Math::log));
    for (ChangeEpisode episode : jumps.episodes()) {
      if (isAnotherCode(series, sizes, episode, quantile.share())) {
        continue;
      }
      found.add(
          finding(series, episode, quantile, sizes.get(episode.at()), sizes.get(episode.usual())));
    }
    return found;
  }

  /**
   * Returns the finding of an episode whose numbers were multiplied or divided. Their size alone
   * does not tell that, since new pseudonyms may be longer too. But whole numbers that were
   * multiplied are all multiples of the factor.
   */
  static Optional<SeriesFinding> rescaling(VariableSeries series, ChangeEpisode episode) {
    ValueFigures own = series.figures(episode.at());
    ValueFigures usual = series.figures(episode.usual());
    NumberTally sizes = new NumberTally(own).magnitudes();
    NumberTally usualSizes = new NumberTally(usual).magnitudes();
    if (Math.min(sizes.total(), usualSizes.total()) < FEWEST_VALUES) {
      return Optional.empty();
    }
    SeriesFinding finding = finding(series, episode, MEDIAN, sizes, usualSizes);
    boolean hasGrown = sizes.quantile(MEDIAN.share()) > usualSizes.quantile(MEDIAN.share());
    boolean isRescaled =
        finding.kind() == ComparisonKind.SCALE
            && areMultiples(hasGrown ? own : usual, finding.size());
    return isRescaled ? Optional.of(finding) : Optional.empty();
  }

  /**
   * Tests the numbers that are known exactly. The factor is an estimate, so it is tried rounded to
   * one digit and to two.
   */
  private static boolean areMultiples(ValueFigures figures, double factor) {
    NavigableSet<Double> all = new NumberTally(figures).counts().navigableKeySet();
    Collection<Double> exact = figures.isExact() ? all : List.of(all.first(), all.last());
    return IntStream.of(1, 2)
        .mapToDouble(
            digits -> BigDecimal.valueOf(factor).round(new MathContext(digits)).doubleValue())
        .anyMatch(rounded -> exact.stream().allMatch(number -> number % rounded == 0));
  }

  private static SeriesFinding finding(
      VariableSeries series,
      ChangeEpisode episode,
      Quantile quantile,
      NumberTally sizes,
      NumberTally usualSizes) {
    double own = sizes.quantile(quantile.share());
    double usual = usualSizes.quantile(quantile.share());
    double factor = Math.max(own / usual, usual / own);
    return series.finding(
        episode,
        factor >= OTHER_SCALE ? ComparisonKind.SCALE : ComparisonKind.LEVEL,
        factor,
        "values are " + FindingText.threeDigits(factor),
        own > usual ? " times as large" : " times smaller",
        ": the " + quantile.name() + " is ",
        FindingText.roughly(own),
        series.against(episode, FindingText.roughly(usual)));
  }

  /** Whether a quantile has only moved from one of a list of codes to another, as of places. */
  private static boolean isAnotherCode(
      VariableSeries series, List<NumberTally> sizes, ChangeEpisode episode, double share) {
    return IntStream.of(episode.at(), episode.usual())
        .allMatch(
            point -> {
              NumberTally own = sizes.get(point);
              double code = own.quantile(share);
              return series.figures(point).isExact()
                  && own.isWhole()
                  && (!own.isDense() || own.counts().size() <= MOST_CODES)
                  && sizes.stream().filter(other -> other.count(code) > 0).count() > 2;
            });
  }

  private static FindingText.RowShare share(long count, NumberTally numbers) {
    return new FindingText.RowShare(count, numbers.total());
  }
}
