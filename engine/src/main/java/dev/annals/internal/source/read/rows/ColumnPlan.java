package dev.annals.internal.source.read.rows;

import dev.annals.internal.base.parquet.ColumnStorage;

/**
 * How one column is written.
 *
 * @param letters whether a second column keeps the letters of its special missing values
 */
record ColumnPlan(RowColumn column, ColumnStorage storage, boolean letters) {

  /** Returns the plan that the column's display format suggests, before any cell is seen. */
  static ColumnPlan guess(RowColumn column) {
    return new ColumnPlan(column, column.storages().get(0), false);
  }
}
