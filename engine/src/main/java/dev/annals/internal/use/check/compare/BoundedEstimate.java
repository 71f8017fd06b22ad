package dev.annals.internal.use.check.compare;

/**
 * A figure on a scale where its changes add up, and how far chance alone may have moved it.
 *
 * @param below how much lower the true figure may be
 * @param above how much higher
 */
record BoundedEstimate(double value, double below, double above) {
  /** The standard errors within the bounds. A store gives up to millions of comparisons. */
  static final double Z = 5;

  /** There are far fewer counts of rows to compare. */
  private static final double Z_OF_COUNTS = 4;

  /** A count, as its logarithm, with the bounds of a Poisson count. */
  static BoundedEstimate ofCount(long count, double per) {
    double root = Math.sqrt((double) count + 0.375);
    double low = Math.max(root / 10, root - Z_OF_COUNTS / 2);
    return new BoundedEstimate(
        Math.log(root * root / per),
        2 * Math.log(root / low),
        2 * Math.log((root + Z_OF_COUNTS / 2) / root));
  }

  /** A share, in Anscombe's arcsine form, whose error depends on the total alone. */
  static BoundedEstimate ofShare(long count, long total) {
    double error = Z / Math.sqrt(total + 0.5);
    return new BoundedEstimate(
        2 * Math.asin(Math.sqrt((count + 0.375) / (total + 0.75))), error, error);
  }

  /** Returns how far chance may move the difference to another figure, in its direction. */
  double chanceTo(BoundedEstimate other) {
    return other.value > value ? Math.hypot(above, other.below) : Math.hypot(below, other.above);
  }

  /** Returns the difference to another share, in standard errors. */
  double errorsTo(BoundedEstimate other) {
    return Z * Math.abs(other.value - value) / chanceTo(other);
  }
}
