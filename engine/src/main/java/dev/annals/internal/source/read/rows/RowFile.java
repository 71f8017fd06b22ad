package dev.annals.internal.source.read.rows;

import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;

/**
 * All that a file says before its rows.
 *
 * @param bytesPerRow about how much a row holds
 * @param rows how many it says that it has, if it says
 */
public record RowFile(
    FileText text,
    List<RowColumn> columns,
    int rowLength,
    long bytesPerRow,
    OptionalLong rows,
    Divider divider) {

  /** Divides the rows into stretches of about so many. There is at least one. */
  @FunctionalInterface
  public interface Divider {
    List<Stretch> divide(int rowsEach) throws IOException;
  }

  /**
   * Consecutive rows that can be read without the others.
   *
   * @param bytes how much of the file they cover
   */
  public record Stretch(long bytes, Supplier<RowSource> rows) {}

  RowBatch batch() {
    return new RowBatch(rowLength, bytesPerRow);
  }
}
