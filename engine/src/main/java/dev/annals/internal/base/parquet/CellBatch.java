package dev.annals.internal.base.parquet;

import dev.annals.internal.base.io.ByteWords;
import java.util.Arrays;

/**
 * The cells of one column in some consecutive rows, on their way from a decoder to Parquet or to
 * DuckDB. A decoder clears it, and adds a value or a missing cell for each row in order.
 */
public final class CellBatch {
  /** The most rows in a batch. */
  public static final int CAPACITY = 2048;

  /**
   * The values, without gaps for missing cells: a whole number, the bits of a double, or where a
   * text ends in {@link #texts}.
   */
  final long[] values = new long[CAPACITY];

  /** Parquet's plain encoding of the texts: each one's length in four bytes, and then its UTF-8. */
  final PageBuffer texts = new PageBuffer();

  final int[] missingRows = new int[CAPACITY];
  int count;
  int missing;

  public CellBatch clear() {
    count = 0;
    missing = 0;
    texts.size = 0;
    return this;
  }

  public int rows() {
    return count + missing;
  }

  public void addMissing() {
    missingRows[missing] = rows();
    missing++;
  }

  /** Adds an integer, a truth as 0 or 1, or a date or time as {@link ColumnStorage} counts it. */
  public void addWhole(long number) {
    values[count++] = number;
  }

  /** Adds a double, or a float. */
  public void addReal(double number) {
    values[count++] = Double.doubleToRawLongBits(number);
  }

  /** Adds a text that is known to be UTF-8. */
  public void addText(byte[] utf8, int start, int length) {
    texts.add(length, Integer.BYTES);
    texts.add(utf8, start, length);
    values[count++] = texts.size;
  }

  /** Adds a text if all its bytes are ASCII, and returns whether they are. */
  public boolean addIfAscii(byte[] bytes, int start, int length) {
    texts.reserve(Integer.BYTES + (long) length);
    byte[] to = texts.bytes;
    int at = texts.size + Integer.BYTES;
    ByteWords.set(to, texts.size, length);
    long all = 0;
    int done = 0;
    for (; length - done > Long.BYTES; done += Long.BYTES) {
      long word = ByteWords.get(bytes, start + done);
      ByteWords.set(to, at + done, word);
      all |= word;
    }
    long last = ByteWords.get(bytes, start + done, length - done);
    ByteWords.set(to, at + done, last);
    if (((all | last) & ByteWords.HIGH_BITS) != 0) {
      return false;
    }
    texts.size = at + length;
    values[count++] = texts.size;
    return true;
  }

  /** Receives a value's row within the batch, and its place among the values. */
  @FunctionalInterface
  public interface ValueVisitor {
    void visit(int row, int index);
  }

  /** Visits the cells that are not missing. */
  public void forEachValue(ValueVisitor visitor) {
    for (int row = 0, skipped = 0; row < rows(); row++) {
      if (skipped < missing && missingRows[skipped] == row) {
        skipped++;
      } else {
        visitor.visit(row, row - skipped);
      }
    }
  }

  public long whole(int index) {
    return values[index];
  }

  public double real(int index) {
    return Double.longBitsToDouble(values[index]);
  }

  public byte[] text(int index) {
    return Arrays.copyOfRange(texts.bytes, textStart(index), (int) values[index]);
  }

  int textStart(int index) {
    return Integer.BYTES + (index == 0 ? 0 : (int) values[index - 1]);
  }
}
