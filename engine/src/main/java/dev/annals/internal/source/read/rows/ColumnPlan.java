package dev.annals.internal.source.read.rows;

/**
 * How one column is written.
 *
 * @param letters whether a second column keeps the letters of its special missing values
 */
record ColumnPlan(RowColumn column, ColumnStorage storage, boolean letters) {

  /** As the metadata suggests. */
  static ColumnPlan guess(RowColumn column) {
    return new ColumnPlan(column, column.storages().get(0), false);
  }
}
