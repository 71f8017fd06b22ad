package dev.annals.internal.source.read.rows;

import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.source.read.vector.TextDecoder;
import java.io.IOException;

/** Some rows of a file for one thread, and how their cells are laid out. */
public interface RowSource {

  /** Fills the batch with at most so many rows. Returns whether there were any. */
  boolean read(RowBatch batch, int most) throws IOException;

  /**
   * Puts a column's numbers in {@link RowBatch#numbers}. A missing one is a NaN of {@link
   * MissingValues}.
   */
  void numbers(RowBatch batch, RowColumn column);

  /**
   * Adds a cell that the last {@link #numbers} had to call missing. It may yet be a 64-bit integer,
   * or a NaN that is a value.
   */
  default void addBeyondDouble(int row, RowColumn column, CellBatch cells) {
    cells.addMissing();
  }

  /** Adds a cell of text. The rows of a batch are asked for in order. */
  default TextDecoder.Outcome addText(
      RowBatch batch, int row, RowColumn column, TextDecoder decoder, CellBatch cells)
      throws IOException {
    return decoder.addPadded(batch.bytes, batch.start(row, column), column.width(), cells);
  }
}
