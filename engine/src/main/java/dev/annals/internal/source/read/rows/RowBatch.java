package dev.annals.internal.source.read.rows;

import dev.annals.internal.base.io.ByteWords;
import dev.annals.internal.base.parquet.CellBatch;

/** Some decompressed rows side by side, few enough to stay in the processor's cache. */
public final class RowBatch {
  private static final int BYTES = 256 << 10;

  private static final int MIN_ROWS = 16;
  private static final int MAX_BYTES = 16 << 20;

  public final byte[] bytes;
  public final double[] numbers;
  public final int rowLength;
  public final int capacity;
  public int size;

  /** {@code bytesPerRow} exceeds the row's length where rows refer to text that is stored apart. */
  public RowBatch(int rowLength, long bytesPerRow) {
    this.rowLength = rowLength;
    long held = Math.max(rowLength, bytesPerRow);
    long fewest = Math.max(1, Math.min(MIN_ROWS, MAX_BYTES / held));
    capacity = (int) Math.max(fewest, Math.min(CellBatch.CAPACITY, BYTES / held));
    bytes = new byte[capacity * rowLength + Long.BYTES];
    numbers = new double[capacity];
  }

  public int start(int row, RowColumn column) {
    return row * rowLength + column.offset();
  }

  /** A cell of up to 8 bytes, as the highest bytes of a long. */
  public long highBits(int row, RowColumn column, boolean bigEndian) {
    long word = ByteWords.get(bytes, start(row, column));
    long bits = word << (Long.SIZE - Byte.SIZE * column.width());
    return bigEndian ? Long.reverseBytes(word & ByteWords.lowest(column.width())) : bits;
  }

  /** Sets 8 bytes, lowest first. */
  public void put(int at, long littleEndian) {
    ByteWords.set(bytes, at, littleEndian);
  }
}
