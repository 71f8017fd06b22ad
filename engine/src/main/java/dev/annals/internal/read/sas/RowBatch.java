package dev.annals.internal.read.sas;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Some decompressed rows side by side, few enough to stay in the processor's cache. */
final class RowBatch {
  private static final int BYTES = 256 << 10;
  private static final int MAX_ROWS = 2048;
  private static final int MIN_ROWS = 16;
  private static final int MAX_BYTES = 16 << 20;
  private static final VarHandle LITTLE =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle BIG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final int TAG_SHIFT = 40;

  final byte[] bytes;
  final int rowLength;
  final int capacity;
  int size;

  private final boolean bigEndian;

  RowBatch(SasFile file) {
    rowLength = file.rowLength();
    int fewest = Math.max(1, Math.min(MIN_ROWS, MAX_BYTES / rowLength));
    capacity = Math.max(fewest, Math.min(MAX_ROWS, BYTES / rowLength));
    bytes = new byte[capacity * rowLength + Long.BYTES];
    bigEndian = file.header().order() == ByteOrder.BIG_ENDIAN;
  }

  int start(int row, SasColumn column) {
    return row * rowLength + column.offset();
  }

  /** The bits of a number. One shorter than 8 bytes is a double without its lowest bytes. */
  long bits(int row, SasColumn column) {
    int at = start(row, column);
    int lacking = Long.SIZE - Byte.SIZE * column.width();
    return bigEndian
        ? (long) BIG.get(bytes, at) >>> lacking << lacking
        : (long) LITTLE.get(bytes, at) << lacking;
  }

  /**
   * The letter of a missing value, or 0 for the ordinary one. Its third byte is the complement of
   * either the letter or its place in the order {@code _ . A B … Z}.
   */
  static char missingLetter(long bits) {
    int tag = (int) (~bits >>> TAG_SHIFT) & 0xFF;
    if (tag == 0 || tag == '_') {
      return '_';
    }
    int letter = tag >= 'A' ? tag : tag - 2 + 'A';
    return letter >= 'A' && letter <= 'Z' ? (char) letter : 0;
  }
}
