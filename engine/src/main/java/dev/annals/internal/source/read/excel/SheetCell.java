package dev.annals.internal.source.read.excel;

/**
 * A cell that holds something. Rows and columns count from 0.
 *
 * @param text its value in its plain spelling. A formula is its last result.
 * @param digits how many its format pads a whole number to
 */
public record SheetCell(int row, int column, Type type, String text, int digits) {

  /** The type that the workbook gives a cell. */
  public enum Type {
    TEXT,
    WHOLE,
    NUMBER,
    LOGICAL,
    MOMENT,
    /** An error value, such as {@code #N/A}. */
    ERROR,
    /** A formula that was never calculated. Its text is empty. */
    UNCALCULATED
  }
}
