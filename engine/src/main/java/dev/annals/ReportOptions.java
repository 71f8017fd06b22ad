package dev.annals;

/** How to write a store's report. Immutable. */
public final class ReportOptions {
  private static final int USUAL_MIN_COUNT = 5;

  private final boolean values;
  private final int minCount;
  private final boolean overwrite;

  private ReportOptions(boolean values, int minCount, boolean overwrite) {
    this.values = values;
    this.minCount = minCount;
    this.overwrite = overwrite;
  }

  public static ReportOptions defaults() {
    return new ReportOptions(true, USUAL_MIN_COUNT, false);
  }

  /** Without values, the page has no cell value, no range, no path and no small count. */
  public ReportOptions withValues(boolean shown) {
    return new ReportOptions(shown, minCount, overwrite);
  }

  /** The least count that a page without values shows. It is 5 unless this changes it. */
  public ReportOptions withMinCount(int least) {
    if (least < 1) {
      throw new IllegalArgumentException("--min-count must be 1 or more");
    }
    return new ReportOptions(values, least, overwrite);
  }

  /** Whether to replace a file that exists. */
  public ReportOptions withOverwrite(boolean replace) {
    return new ReportOptions(values, minCount, replace);
  }

  public boolean values() {
    return values;
  }

  public int minCount() {
    return minCount;
  }

  public boolean overwrite() {
    return overwrite;
  }
}
