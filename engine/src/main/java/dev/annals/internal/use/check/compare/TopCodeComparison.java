package dev.annals.internal.use.check.compare;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.NavigableMap;
import java.util.stream.Stream;

/**
 * Finds a top code or a missing code that moves, comes or goes. Either is a heap of rows at the
 * highest or the lowest number.
 */
final class TopCodeComparison {
  private static final int SMALLEST_HEAP = 4;

  /** With fewer different numbers, the highest is a code like any other, unless it stands apart. */
  private static final int FEWEST_NUMBERS = 12;

  private static final int NEIGHBOURS = 3;
  private static final double LEAST_ERRORS = 4.5;

  /** A ceiling on an amount that rises by no more than this follows prices. */
  private static final double INDEXING = 1.15;

  private final VariableSeries series;
  private final int sign;
  private final List<NumberTally> numbers;

  /** With a sign of -1, the numbers are negated, so that the lowest is looked at. */
  private TopCodeComparison(VariableSeries series, int sign) {
    this.series = series;
    this.sign = sign;
    this.numbers =
        series.each(i -> new NumberTally(series.figures(i))).stream()
            .map(tally -> sign < 0 ? tally.negated() : tally)
            .toList();
  }

  static List<SeriesFinding> findings(VariableSeries series) {
    return Stream.of(1, -1).flatMap(sign -> new TopCodeComparison(series, sign).moves()).toList();
  }

  private Stream<SeriesFinding> moves() {
    // An end that differs in most years, as the latest year of birth does, is no code.
    DistanceSeries ends = DistanceSeries.of(series.size(), (a, b) -> isAlike(a, b) ? 0 : 1);
    return DistanceSeries.of(series.size(), (a, b) -> hasMoved(a, b) ? 1 : 0).episodes().stream()
        .filter(episode -> ends.usualAround(Math.max(1, episode.at())) == 0)
        .map(
            episode ->
                series.finding(
                    episode,
                    ComparisonKind.TOP_CODE,
                    Math.max(heapShare(episode.at()), heapShare(episode.usual())),
                    sign > 0 ? "the highest value is " : "the lowest value is ",
                    describe(episode.at()),
                    series.against(episode, describe(episode.usual()))));
  }

  private boolean isAlike(int one, int other) {
    return top(one) == top(other) || !(hasHeap(one) && hasHeap(other));
  }

  private boolean hasMoved(int earlier, int later) {
    double from = sign * top(earlier);
    double to = sign * top(later);
    double years =
        Math.ceil(series.slices().get(later).time() - series.slices().get(earlier).time());
    boolean followsTime = to > from && to - from <= years;
    boolean followsPrices = from > 200 && to > from && to < from * INDEXING;
    return from != to
        && !followsTime
        && !followsPrices
        && Math.hypot(errors(earlier, later), errors(later, earlier)) >= LEAST_ERRORS;
  }

  /**
   * Returns by how many standard errors a point's heap is lower in another, if it is gone there.
   */
  private double errors(int own, int other) {
    NumberTally here = numbers.get(own);
    NumberTally there = numbers.get(other);
    double top = top(own);
    boolean isGone = 3.0 * there.count(top) / there.total() < heapShare(own);
    return hasHeap(own) && isGone
        ? BoundedEstimate.ofShare(here.count(top), here.total())
            .errorsTo(BoundedEstimate.ofShare(there.count(top), there.total()))
        : 0;
  }

  private boolean hasHeap(int point) {
    NavigableMap<Double, Long> counts = numbers.get(point).counts();
    double top = top(point);
    long heap = numbers.get(point).count(top);
    if (heap < SMALLEST_HEAP || counts.size() < 2 || top == 0) {
      return false;
    }
    double next = requireNonNull(counts.lowerKey(top));
    boolean isNines = Double.toString(Math.abs(top)).matches("9[9.]*[789]?(\\.0)?(E\\d+)?");
    double usual =
        JumpSeries.median(
            counts.headMap(top, false).descendingMap().values().stream()
                .limit(NEIGHBOURS)
                .mapToDouble(Long::doubleValue));
    // In a list of codes, any may be common. A cut-off is in a run of numbers, or is the only heap.
    boolean isCutOff =
        !series.figures(point).isExact()
            || numbers.get(point).isDense()
            || counts.headMap(top, false).entrySet().stream()
                .allMatch(other -> other.getKey() == 0 || 2 * other.getValue() < heap);
    boolean isMissingCode = sign > 0 ? isNines : top > 0;
    return (isMissingCode && top - next > 1)
        || (isCutOff && counts.size() >= FEWEST_NUMBERS && heap > 2 * usual + 2 * Math.sqrt(usual));
  }

  private double top(int point) {
    return numbers.get(point).counts().lastKey();
  }

  private double heapShare(int point) {
    return (double) numbers.get(point).count(top(point)) / numbers.get(point).total();
  }

  private FindingText describe(int point) {
    return FindingText.of(
        FindingText.exactly(sign * top(point) + 0.0),
        " (",
        FindingText.rows(numbers.get(point).count(top(point))),
        ")");
  }
}
