package dev.annals.internal.source.read.rows;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Some decompressed rows side by side, few enough to stay in the processor's cache. */
public final class RowBatch {
  private static final int BYTES = 256 << 10;
  private static final int MAX_ROWS = 2048;
  private static final int MIN_ROWS = 16;
  private static final int MAX_BYTES = 16 << 20;
  private static final VarHandle LITTLE =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle BIG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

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
    capacity = (int) Math.max(fewest, Math.min(MAX_ROWS, BYTES / held));
    bytes = new byte[capacity * rowLength + Long.BYTES];
    numbers = new double[capacity];
  }

  public int start(int row, RowColumn column) {
    return row * rowLength + column.offset();
  }

  /** A cell of up to 8 bytes, as the highest bytes of a long. */
  public long highBits(int row, RowColumn column, boolean bigEndian) {
    int at = start(row, column);
    int lacking = Long.SIZE - Byte.SIZE * column.width();
    return bigEndian
        ? (long) BIG.get(bytes, at) >>> lacking << lacking
        : (long) LITTLE.get(bytes, at) << lacking;
  }

  /** Sets 8 bytes, lowest first. */
  public void put(int at, long littleEndian) {
    LITTLE.set(bytes, at, littleEndian);
  }
}
