package dev.annals.internal.base.parquet;

/**
 * Where one column's cells lie among a file's bytes, for the rows of a batch. A <i>span</i> is a
 * cell's start and length in one long. A missing cell has no length.
 */
public final class CellSpans {
  public final long[] spans;
  public byte[] bytes = {};
  public int size;

  public CellSpans(int capacity) {
    spans = new long[capacity];
  }

  /** Begins a batch, whose spans the caller sets. */
  public CellSpans within(byte[] batchBytes, int rows) {
    bytes = batchBytes;
    size = rows;
    return this;
  }

  public static long of(int start, int length) {
    return (long) length << Integer.SIZE | start;
  }

  public static int start(long span) {
    return (int) span;
  }

  public static int length(long span) {
    return (int) (span >>> Integer.SIZE);
  }
}
