package dev.annals.testing;

/** How much of a sweep runs: a fixed sample, or all of it under the Maven profile {@code full}. */
public final class SweepSize {
  private SweepSize() {}

  /** Returns the first number for a sample, and the second for the whole sweep. */
  public static int of(int sample, int whole) {
    return Boolean.getBoolean("annals.full") ? whole : sample;
  }
}
