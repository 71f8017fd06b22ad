package dev.annals;

import java.util.OptionalLong;

/** How a {@link Selection} is exported. Immutable. */
public final class ExportOptions {
  private final boolean overwrite;
  private final boolean labels;
  private final boolean invalid;
  private final OptionalLong maxSize;

  private ExportOptions(boolean overwrite, boolean labels, boolean invalid, OptionalLong maxSize) {
    this.overwrite = overwrite;
    this.labels = labels;
    this.invalid = invalid;
    this.maxSize = maxSize;
  }

  public static ExportOptions defaults() {
    return new ExportOptions(false, false, false, OptionalLong.empty());
  }

  /** Whether an earlier export may be replaced. */
  public ExportOptions withOverwrite(boolean allowed) {
    return new ExportOptions(allowed, labels, invalid, maxSize);
  }

  /** Whether value labels take the place of codes. A code without a label stays, as text. */
  public ExportOptions withLabels(boolean inPlaceOfCodes) {
    return new ExportOptions(overwrite, inPlaceOfCodes, invalid, maxSize);
  }

  /** Whether to write only the rows that have an invalid cell, with that cell as it was written. */
  public ExportOptions withInvalid(boolean onlyThoseRows) {
    return new ExportOptions(overwrite, labels, onlyThoseRows, maxSize);
  }

  /** Splits each year into files of at most so many bytes, named so that a build joins them. */
  public ExportOptions withMaxSize(long bytes) {
    if (bytes < 1) {
      throw new IllegalArgumentException("the size of a file must be at least 1 byte");
    }
    return new ExportOptions(overwrite, labels, invalid, OptionalLong.of(bytes));
  }

  public boolean overwrite() {
    return overwrite;
  }

  public boolean labels() {
    return labels;
  }

  public boolean invalid() {
    return invalid;
  }

  public OptionalLong maxSize() {
    return maxSize;
  }
}
