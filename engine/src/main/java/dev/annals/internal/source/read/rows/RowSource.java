package dev.annals.internal.source.read.rows;

import dev.annals.internal.base.parquet.CellBatch;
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
   * Replaces the cells of the last {@link #numbers} and returns true, if they are more than doubles
   * can say: 64-bit integers, or NaNs that are values.
   */
  default boolean fillBeyondDoubles(RowBatch batch, RowColumn column, CellBatch cells) {
    return false;
  }

  /** Adds a column's cells of text. */
  default void texts(RowBatch batch, RowColumn column, TextColumn to) throws IOException {
    to.addAll(batch, column);
  }
}
