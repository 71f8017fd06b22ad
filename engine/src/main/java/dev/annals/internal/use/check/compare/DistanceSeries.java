package dev.annals.internal.use.check.compare;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Finds the changes in a series whose points have only distances between them, as sets of codes do.
 * What changes as much in most years, as the year's own number does, is no finding.
 *
 * @param distance from 0 for alike to 1 for nothing in common
 */
record DistanceSeries(int points, Distance distance) implements ChangeEpisode.Changes {
  /** How many times the usual distance a change must be. */
  private static final int UNUSUAL = 3;

  /** Gives the distance between an earlier point and a later one, or 0 if chance explains it. */
  @FunctionalInterface
  interface Distance {
    double between(int earlier, int later);
  }

  /** Returns the series, which works each distance out once. */
  static DistanceSeries of(int points, Distance distance) {
    Map<Integer, Double> known = new HashMap<>();
    return new DistanceSeries(
        points, (a, b) -> known.computeIfAbsent(a * points + b, pair -> distance.between(a, b)));
  }

  List<ChangeEpisode> episodes() {
    return ChangeEpisode.find(points, this);
  }

  @Override
  public boolean changesAt(int point) {
    double own = distance.between(point - 1, point);
    return own > 0 && own > UNUSUAL * usualAround(point);
  }

  @Override
  public boolean undoes(int earlier, int later) {
    double there = distance.between(earlier - 1, earlier);
    double back = distance.between(later - 1, later);
    return distance.between(earlier - 1, later) < Math.min(there, back) / 2;
  }

  /**
   * Returns the lower median of the other steps' distances. The pairs that pass over either end of
   * the step count too, since in a short series only they tell a blip from steady change.
   */
  double usualAround(int point) {
    DoubleStream steps =
        IntStream.range(1, points)
            .filter(other -> other != point)
            .mapToDouble(other -> distance.between(other - 1, other));
    DoubleStream leaps =
        IntStream.of(point, point + 1)
            .filter(later -> later >= 2 && later < points)
            .mapToDouble(later -> distance.between(later - 2, later));
    double[] sorted = DoubleStream.concat(steps, leaps).sorted().toArray();
    return sorted.length == 0 ? 0 : sorted[(sorted.length - 1) / 2];
  }
}
