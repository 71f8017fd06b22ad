package dev.annals.internal.harmonise.suggest;

import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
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
    return IntStream.range(1, years.size())
        .mapToObj(i -> new ShareStep(code, years.subList(0, i), years.subList(i, years.size())))
        .min(Comparator.comparingDouble(ShareStep::residual))
        .filter(ShareStep::isSharp);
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
  private boolean isSharp() {
    double before = shares(earlier).getAverage();
    double after = shares(later).getAverage();
    double jump = logOdds(first()) - logOdds(earlier.get(earlier.size() - 1));
    double scatter =
        residual()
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

  /** The sum of the squared distances of the years from their side's level. */
  private double residual() {
    return squares(earlier) + squares(later);
  }

  private double squares(List<CodeCounts> years) {
    double level = level(years);
    return logOdds(years).map(one -> (one - level) * (one - level)).sum();
  }

  private double level(List<CodeCounts> years) {
    return logOdds(years).sum() / years.size();
  }

  private DoubleStream logOdds(List<CodeCounts> years) {
    return years.stream().mapToDouble(this::logOdds);
  }

  private double logOdds(CodeCounts year) {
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
