package dev.annals.internal.source.read.rows;

import dev.annals.internal.source.read.vector.TextDecoder;
import java.io.IOException;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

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
   * Sets those cells of the last {@link #numbers} that it had to call missing: 64-bit integers, and
   * NaNs that are values.
   */
  default void fillBeyondDoubles(
      RowBatch batch, RowColumn column, DuckDBWritableVector vector, int first) {}

  /** A cell of text, as the decoder gives it. */
  default byte @Nullable [] text(RowBatch batch, int row, RowColumn column, TextDecoder decoder)
      throws IOException {
    return decoder.decode(batch.bytes, batch.start(row, column), column.width());
  }
}
