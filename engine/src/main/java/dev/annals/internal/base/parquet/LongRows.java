package dev.annals.internal.base.parquet;

/**
 * Sizes the row groups of very long rows. DuckDB takes 2,048 rows at a time, however long they are,
 * and holds several copies of them. Only the end of a row group makes it take fewer.
 */
public final class LongRows {
  static final int VECTOR_ROWS = 2048;

  private static final long VECTOR_BYTES = 16L << 20;

  /** Rows that are long for their many columns stay together, or the footer would grow too much. */
  private static final long COLUMN_BYTES = 64L << 10;

  private LongRows() {}

  /** Whether rows of this size need row groups of fewer rows than DuckDB takes at a time. */
  public static boolean are(int columns, long bytesPerRow) {
    return bytesPerRow > mostBytes(columns) / VECTOR_ROWS;
  }

  /** Returns the usual rows of a row group, or fewer if they are long. */
  public static int groupRows(int usual, int columns, long bytesPerRow) {
    return are(columns, bytesPerRow)
        ? (int) Math.max(1, Math.min(usual, mostBytes(columns) / 2 / bytesPerRow))
        : usual;
  }

  /** The most bytes that DuckDB should take at a time. */
  static long mostBytes(int columns) {
    return Math.max(VECTOR_BYTES, columns * COLUMN_BYTES);
  }
}
