package dev.annals.internal.harmonise.suggest;

import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A code whose share of the cells is lastingly different from one year on. */
record ShareStep(String code, List<CodeCounts> earlier, List<CodeCounts> later) {
  private static final double LEAST_DIFFERENCE = 0.1;
  private static final double LEAST_RATIO = 4;
  private static final double LEAST_STANDARD_ERRORS = 5;

  /** A trend can go as far as a step, but does not double or halve the odds in one year. */
  private static final double LEAST_JUMP = Math.log(2);

  /** Keeps the odds finite, and makes all shares far below it alike. */
  private static final double SMOOTHING = 0.005;

  /** The best division of the years into two levels of the code's share, if it is a sharp one. */
  static Optional<ShareStep> of(String code, List<CodeCounts> years) {
    double[] odds = years.stream().mapToDouble(year -> logOdds(code, year)).toArray();
    return IntStream.range(1, years.size())
        .boxed()
        .min(Comparator.comparingDouble(i -> residual(odds, i)))
        .map(i -> new ShareStep(code, years.subList(0, i), years.subList(i, years.size())))
        .filter(step -> step.isSharp(odds));
  }

  CodeCounts first() {
    return later.get(0);
  }

  /** Such as "4 falls from 2-49% to 0-1%", with the range of the years on each side. */
  String text() {
    return code
        + (change() > 0 ? " rises from " : " falls from ")
        + range(earlier)
        + " to "
        + range(later);
  }

  /** The step must be large, sudden, and beyond both the years' own scatter and chance. */
  private boolean isSharp(double[] odds) {
    int at = earlier.size();
    double before = shares(earlier).getAverage();
    double after = shares(later).getAverage();
    double jump = odds[at] - odds[at - 1];
    double scatter =
        residual(odds, at)
            / Math.max(1, earlier.size() + later.size() - 2)
            * (1.0 / earlier.size() + 1.0 / later.size());
    double middle = (before + after) / 2;
    double chance = middle * (1 - middle) * (varianceFactor(earlier) + varianceFactor(later));
    return Math.abs(after - before)
            >= Math.max(LEAST_DIFFERENCE, LEAST_STANDARD_ERRORS * Math.sqrt(chance))
        && Math.max(before, after) >= LEAST_RATIO * Math.min(before, after)
        && jump * Math.signum(change()) >= LEAST_JUMP
        && Math.abs(change()) >= LEAST_STANDARD_ERRORS * Math.sqrt(scatter);
  }

  private double change() {
    return level(later) - level(earlier);
  }

  /**
   * The sum of the squared distances from each side's mean, the later side beginning at {@code at}.
   */
  private static double residual(double[] odds, int at) {
    return squares(odds, 0, at) + squares(odds, at, odds.length);
  }

  private static double squares(double[] odds, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += odds[i];
    }
    double mean = sum / (to - from);
    double squares = 0;
    for (int i = from; i < to; i++) {
      squares += (odds[i] - mean) * (odds[i] - mean);
    }
    return squares;
  }

  private double level(List<CodeCounts> years) {
    return years.stream().mapToDouble(year -> logOdds(code, year)).sum() / years.size();
  }

  private static double logOdds(String code, CodeCounts year) {
    return Math.log((year.share(code) + SMOOTHING) / (1 - year.share(code) + SMOOTHING));
  }

  /** What the variance of one cell is multiplied by to give that of the years' mean share. */
  private static double varianceFactor(List<CodeCounts> years) {
    return years.stream().mapToDouble(year -> 1.0 / year.cells()).sum()
        / years.size()
        / years.size();
  }

  private DoubleSummaryStatistics shares(List<CodeCounts> years) {
    return years.stream().mapToDouble(year -> year.share(code)).summaryStatistics();
  }

  private String range(List<CodeCounts> years) {
    long low = Math.round(100 * shares(years).getMin());
    long high = Math.round(100 * shares(years).getMax());
    return (low == high ? "" : low + "-") + high + "%";
  }
}
