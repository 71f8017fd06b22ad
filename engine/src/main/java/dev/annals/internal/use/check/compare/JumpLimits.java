package dev.annals.internal.use.check.compare;

/**
 * How large a step must be to count, beyond chance and trend, on the scale of its figure.
 *
 * @param least in a series that is known to be steady
 * @param unknown in a series too short to show how much it varies
 * @param certain in any series, however much it varies
 */
record JumpLimits(double least, double unknown, double certain) {
  static final JumpLimits ROWS = factors(1.08, 1.3, 2);
  static final JumpLimits MONTHS = factors(1.6, 2.5, 5);
  static final JumpLimits MEDIAN = factors(1.2, 1.5, 4);
  static final JumpLimits QUARTILE = factors(1.4, 2, 6);
  static final JumpLimits TAIL = factors(3, 5, 20);

  /** In Cohen's h, where 0.25 is from 50% to 62%, from 10% to 19%, or from none to 1.6%. */
  static final JumpLimits SHARE = new JumpLimits(0.25, 0.35, 0.9);

  /** In months. */
  static final JumpLimits DATE = new JumpLimits(36, 72, 240);

  private static JumpLimits factors(double least, double unknown, double certain) {
    return new JumpLimits(Math.log(least), Math.log(unknown), Math.log(certain));
  }

  /** Returns the limits between periods whose seasons are not known. */
  JumpLimits acrossSeasons() {
    return new JumpLimits(1.2 * certain, 1.2 * certain, 1.2 * certain);
  }
}
