package dev.annals.internal.use.export;

import java.io.IOException;
import java.nio.file.Path;

/**
 * Writes files of one format. A writer is made for one dataset, and can write any subset of its
 * rows.
 */
@FunctionalInterface
interface FormatWriter {

  /**
   * Writes a file, in a folder where it may also keep scratch files.
   *
   * @return the number of rows
   */
  long write(ExportDataset rows, Path file) throws IOException;

  /** Whether the files declare those codes of a column missing that its source did. */
  default boolean keepsMissingCodes(int column) {
    return false;
  }

  /** The most rows that one file holds. */
  default long maxRows() {
    return Long.MAX_VALUE;
  }
}
