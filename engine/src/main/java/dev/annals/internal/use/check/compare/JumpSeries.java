package dev.annals.internal.use.check.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;

/**
 * Finds the jumps in a series of figures. A step is a jump if it lies further from both no change
 * and the trend than chance, and the way in which the other steps vary, can explain.
 */
final class JumpSeries implements ChangeEpisode.Changes {
  /** The steps on each side that give the trend and the variation. */
  private static final int REACH = 6;

  private static final int FEWEST_STEPS = 3;
  private static final int MOST_SPREADS = 10;

  /** Student's t that one step in 5,000 exceeds, by the degrees of freedom. */
  private static final double[] T =
      IntStream.rangeClosed(0, 2 * REACH)
          .mapToDouble(
              df -> new TDistribution(null, Math.max(1, df)).inverseCumulativeProbability(0.9999))
          .toArray();

  private final List<TimeSlice> slices;
  private final List<BoundedEstimate> figures;
  private final JumpLimits limits;

  JumpSeries(List<TimeSlice> slices, List<BoundedEstimate> figures, JumpLimits limits) {
    this.slices = slices;
    this.figures = figures;
    this.limits = limits;
  }

  List<ChangeEpisode> episodes() {
    return ChangeEpisode.find(figures.size(), this);
  }

  /** Returns how much higher an episode's figure is than its usual neighbour's. */
  double rise(ChangeEpisode episode) {
    return figures.get(episode.at()).value() - figures.get(episode.usual()).value();
  }

  @Override
  public boolean changesAt(int point) {
    double chance = chance(point);
    if (Math.abs(step(point)) <= Math.hypot(chance, limits.least())) {
      return false;
    }
    List<Integer> others = nearSteps(point);
    double trend = trend(others);
    double expected = trend * span(point);
    double beyond =
        Math.max(step(point) - Math.max(0, expected), Math.min(0, expected) - step(point));
    return beyond > Math.hypot(chance, allowed(withoutJumps(others, trend), trend));
  }

  @Override
  public boolean undoes(int earlier, int later) {
    List<Integer> others = nearSteps(earlier);
    others.remove(Integer.valueOf(later));
    double trend = trend(others);
    return cancel(step(earlier), step(later))
        || cancel(residual(earlier, trend), residual(later, trend));
  }

  private static boolean cancel(double one, double other) {
    return Math.abs(one + other) <= Math.max(Math.abs(one), Math.abs(other)) / 2;
  }

  /** Returns the steps near a point, less any that takes its step back. */
  private List<Integer> nearSteps(int point) {
    List<Integer> near = new ArrayList<>();
    int last = Math.min(figures.size() - 1, point + REACH);
    for (int other = Math.max(1, point - REACH); other <= last; other++) {
      if (other != point && !(Math.abs(other - point) == 1 && cancel(step(point), step(other)))) {
        near.add(other);
      }
    }
    return near;
  }

  /** Leaves out the steps that are jumps themselves, so that one error does not hide another. */
  private List<Integer> withoutJumps(List<Integer> near, double trend) {
    double typical = median(near.stream().mapToDouble(i -> Math.abs(residual(i, trend))));
    double gross = Math.min(limits.certain(), Math.max(limits.least(), 10 * typical));
    return near.stream()
        .filter(i -> Math.abs(residual(i, trend)) <= Math.hypot(gross, chance(i)))
        .toList();
  }

  /** Returns how large a step the variation of the others allows, apart from their chance. */
  private double allowed(List<Integer> others, double trend) {
    if (others.size() < FEWEST_STEPS) {
      return limits.unknown();
    }
    double excess = 0;
    for (int other : others) {
      excess +=
          Math.pow(residual(other, trend), 2) - Math.pow(chance(other) / BoundedEstimate.Z, 2);
    }
    int freedom = others.size() - 1;
    double spread = Math.sqrt(Math.max(0, excess) / freedom);
    // With few steps t is so large that a steady series would be allowed more than an unknown one.
    double allowed =
        Math.min(T[freedom] * spread, Math.max(limits.unknown(), MOST_SPREADS * spread));
    return Math.max(limits.least(), Math.min(limits.certain(), allowed));
  }

  private double trend(List<Integer> steps) {
    return median(steps.stream().mapToDouble(point -> step(point) / span(point)));
  }

  private double residual(int point, double trend) {
    return step(point) - trend * span(point);
  }

  private double step(int point) {
    return figures.get(point).value() - figures.get(point - 1).value();
  }

  private double chance(int point) {
    return figures.get(point - 1).chanceTo(figures.get(point));
  }

  private double span(int point) {
    return Math.max(1 / 12.0, slices.get(point).time() - slices.get(point - 1).time());
  }

  /** Returns the median, or 0 of nothing. */
  static double median(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    int count = sorted.length;
    return count == 0 ? 0 : (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
  }
}
