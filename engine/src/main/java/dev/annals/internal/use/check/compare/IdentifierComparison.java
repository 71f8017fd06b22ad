package dev.annals.internal.use.check.compare;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;

/** Finds where the values of a variable stop recurring, as they do under another pseudonym key. */
final class IdentifierComparison implements ChangeEpisode.Changes {
  /** In Cohen's h, where this is from 98% to 82%, from 50% to 22%, or from 9% to none. */
  private static final double LEAST_FALL = 0.6;

  private final VariableSeries series;

  /** The share of the values that do not recur between two points. */
  private final DistanceSeries turnover;

  /** A change leaves at most this share of the usual recurrence. */
  private final double mostLeft;

  private final boolean areNumbers;

  /** Whether some year has fractions. Such a year has no sample, and is not in the series. */
  private final boolean hasFractions;

  IdentifierComparison(VariableSeries all, boolean areNumbers) {
    this.areNumbers = areNumbers;
    series = all.having(figures -> figures.sample() != null);
    hasFractions =
        areNumbers
            && all.having(
                        figures -> figures.sample() == null && !new NumberTally(figures).isWhole())
                    .size()
                > 0;
    turnover = DistanceSeries.of(series.size(), (a, b) -> 1 - fraction(shared(a, b)));
    // Amounts recur by chance, and more so among more rows. Only a collapse tells of them.
    mostLeft = areNumbers && !areUnique() ? 0.15 : 0.85;
  }

  /** Whether the values surely name someone: each has its own, and most of them recur. */
  boolean namesRows() {
    return !hasFractions
        && areUnique()
        && series.size() > 1
        && Math.min(
                turnover.distance().between(0, 1), series.size() > 2 ? turnover.usualAround(1) : 1)
            < 0.3;
  }

  List<SeriesFinding> findings() {
    if (series.size() < 3 || !series.mostly(this::hasManyValues)) {
      return List.of();
    }
    return ChangeEpisode.find(series.size(), this).stream()
        .map(episode -> rescaling(episode).orElseGet(() -> finding(episode)))
        .toList();
  }

  @Override
  public boolean changesAt(int point) {
    FindingText.RowShare shared = shared(point - 1, point);
    double usual = usual(point);
    BoundedEstimate own = BoundedEstimate.ofShare(shared.count(), shared.total());
    double fall = 2 * Math.asin(Math.sqrt(usual)) - own.value();
    return fraction(shared) < mostLeft * usual && fall > Math.hypot(own.above(), LEAST_FALL);
  }

  @Override
  public boolean undoes(int earlier, int later) {
    // Fewer recur over several years anyway, so it is enough that far more do than across the step.
    double across = fraction(shared(earlier - 1, later));
    double into = fraction(shared(earlier - 1, earlier));
    double outOf = fraction(shared(later - 1, later));
    return across - Math.max(into, outOf) > (usual(earlier) - Math.min(into, outOf)) / 4;
  }

  /** Numbers in another unit stop recurring too, but their finding is one of scale. */
  private Optional<SeriesFinding> rescaling(ChangeEpisode episode) {
    return areNumbers ? ScaleComparison.rescaling(series, episode) : Optional.empty();
  }

  private SeriesFinding finding(ChangeEpisode episode) {
    FindingText.RowShare shared = shared(episode.at(), episode.usual());
    double usual = usual(Math.max(1, episode.at()));
    return series.finding(
        episode,
        ComparisonKind.IDENTIFIERS,
        usual - fraction(shared),
        shared,
        " of the values are shared with " + series.slices().get(episode.usual()).name(),
        ", where about " + Math.round(100 * usual) + "% usually are");
  }

  private boolean areUnique() {
    return series.mostly(i -> series.figures(i).distinct() > 0.75 * series.figures(i).present());
  }

  /** Whether there are too many values to be compared as codes. */
  private boolean hasManyValues(int point) {
    ValueFigures figures = series.figures(point);
    return !figures.isExact()
        || figures.distinct() * 4 * CodeComparison.ROWS_PER_CODE > figures.present();
  }

  private double usual(int point) {
    return 1 - turnover.usualAround(point);
  }

  private FindingText.RowShare shared(int one, int other) {
    return requireNonNull(series.figures(one).sample())
        .sharedWith(requireNonNull(series.figures(other).sample()));
  }

  private static double fraction(FindingText.RowShare share) {
    return (double) share.count() / Math.max(1, share.total());
  }
}
