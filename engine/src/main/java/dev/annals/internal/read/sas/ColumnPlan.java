package dev.annals.internal.read.sas;

/**
 * How one SAS column is written.
 *
 * @param letters whether a second column keeps the letters of its special missing values
 */
record ColumnPlan(SasColumn column, Storage storage, boolean letters) {

  /** As the metadata suggests. */
  static ColumnPlan guess(SasColumn column) {
    return new ColumnPlan(column, column.storage(), false);
  }
}
