package dev.annals;

import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** How a {@link Selection} is exported. Immutable. */
public final class ExportOptions {
  private final boolean overwrite;
  private final boolean labels;
  private final boolean invalid;
  private final OptionalLong maxSize;
  private final @Nullable Path codebook;

  private ExportOptions(
      boolean overwrite,
      boolean labels,
      boolean invalid,
      OptionalLong maxSize,
      @Nullable Path codebook) {
    this.overwrite = overwrite;
    this.labels = labels;
    this.invalid = invalid;
    this.maxSize = maxSize;
    this.codebook = codebook;
  }

  public static ExportOptions defaults() {
    return new ExportOptions(false, false, false, OptionalLong.empty(), null);
  }

  /** Whether an earlier export may be replaced. */
  public ExportOptions withOverwrite(boolean allowed) {
    return new ExportOptions(allowed, labels, invalid, maxSize, codebook);
  }

  /** Whether value labels take the place of codes. A code without a label stays, as text. */
  public ExportOptions withLabels(boolean inPlaceOfCodes) {
    return new ExportOptions(overwrite, inPlaceOfCodes, invalid, maxSize, codebook);
  }

  /** Whether to write only the rows that have an invalid cell, with that cell as it was written. */
  public ExportOptions withInvalid(boolean onlyThoseRows) {
    return new ExportOptions(overwrite, labels, onlyThoseRows, maxSize, codebook);
  }

  /**
   * Splits each year into files of at most this size in bytes, named so that a build joins them.
   */
  public ExportOptions withMaxSize(long bytes) {
    if (bytes < 1) {
      throw new IllegalArgumentException("the size of a file must be at least 1 byte");
    }
    return new ExportOptions(overwrite, labels, invalid, OptionalLong.of(bytes), codebook);
  }

  /** Also writes an {@code .xlsx} workbook that documents the extract's variables. */
  public ExportOptions withCodebook(Path workbook) {
    return new ExportOptions(overwrite, labels, invalid, maxSize, workbook);
  }

  public Optional<Path> codebook() {
    return Optional.ofNullable(codebook);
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
