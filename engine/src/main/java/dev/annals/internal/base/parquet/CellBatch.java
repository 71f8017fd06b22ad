package dev.annals.internal.base.parquet;

import dev.annals.internal.base.io.ByteWords;
import java.util.Arrays;

/**
 * The cells of one column in some consecutive rows, on their way from a decoder to Parquet or to
 * DuckDB. A decoder clears it, and adds the rows in order: one by one, or all at once.
 *
 * <p>The loops that add all rows count missing cells by arithmetic, since a processor cannot
 * predict a branch on them.
 */
public final class CellBatch {
  /** The most rows in a batch. */
  public static final int CAPACITY = 2048;

  /** A text of up to so many bytes fits a word together with its length. */
  static final int LONGEST_SHORT = Long.BYTES - 1;

  private static final int LENGTH_SHIFT = Byte.SIZE * LONGEST_SHORT;
  private static final long INFINITY = Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);

  /**
   * The values, without gaps for missing cells: a whole number, the bits of a double, or where a
   * text ends in {@link #texts}.
   */
  final long[] values = new long[CAPACITY];

  final int[] missingRows = new int[CAPACITY];
  int count;
  int missing;

  /**
   * Where all the texts are short, each one's {@link #shortKey}, which is all that a dictionary
   * needs.
   */
  final long[] shortKeys = new long[CAPACITY];

  boolean isShort;
  private final PageBuffer texts = new PageBuffer();

  /** A short text as a word, with its length in the last byte. */
  static long shortKey(byte[] bytes, int start, int length) {
    return ByteWords.get(bytes, start, length) | (long) length << LENGTH_SHIFT;
  }

  public CellBatch clear() {
    count = 0;
    missing = 0;
    texts.size = 0;
    isShort = false;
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

  /**
   * Adds all the rows, of which those with a NaN are missing.
   *
   * @return every bit that is set in any of the NaNs
   */
  public long addReals(double[] numbers, int rows) {
    int found = 0;
    long nanBits = 0;
    for (int row = 0; row < rows; row++) {
      long bits = Double.doubleToRawLongBits(numbers[row]);
      long isNan = (INFINITY - (bits & Long.MAX_VALUE)) >> (Long.SIZE - 1);
      values[found] = bits;
      missingRows[row - found] = row;
      nanBits |= bits & isNan;
      found += 1 + (int) isNan;
    }
    setRows(rows, found);
    return nanBits;
  }

  /** Adds all the rows as text, and returns true, only if all their bytes are ASCII. */
  public boolean addIfAscii(CellSpans cells) {
    long all = addShort(cells);
    isShort = all >= 0;
    if (!isShort) {
      all = addLong(cells);
    }
    if ((all & ByteWords.HIGH_BITS) != 0) {
      clear();
      return false;
    }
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

  /** The number of cells that are not missing. */
  public int count() {
    return count;
  }

  /** Replaces one of the values. */
  public void setWhole(int index, long number) {
    values[index] = number;
  }

  public long whole(int index) {
    return values[index];
  }

  public double real(int index) {
    return Double.longBitsToDouble(values[index]);
  }

  public byte[] text(int index) {
    return Arrays.copyOfRange(texts().bytes, textStart(index), (int) values[index]);
  }

  /** Parquet's plain encoding of the texts: each one's length in four bytes, and then its UTF-8. */
  PageBuffer texts() {
    if (isShort && texts.size == 0) {
      spellOut();
    }
    return texts;
  }

  /** About the bytes of the texts. It may leave out short ones. */
  int longTextBytes() {
    return texts.size;
  }

  /** Where a text begins in {@link #texts}, once that has been called. */
  int textStart(int index) {
    return Integer.BYTES + (index == 0 ? 0 : (int) values[index - 1]);
  }

  private void spellOut() {
    texts.reserve((long) (Integer.BYTES + LONGEST_SHORT) * count);
    int at = 0;
    for (int i = 0; i < count; i++) {
      long length = shortKeys[i] >>> LENGTH_SHIFT;
      ByteWords.set(texts.bytes, at, length);
      ByteWords.set(texts.bytes, at + Integer.BYTES, shortKeys[i]);
      at += Integer.BYTES + (int) length;
      values[i] = at;
    }
    texts.size = at;
  }

  /** Returns every bit that is set in any key, or -1 at a text that is not short. */
  private long addShort(CellSpans cells) {
    byte[] bytes = cells.bytes;
    long[] spans = cells.spans;
    int found = 0;
    long all = 0;
    for (int row = 0, rows = cells.size; row < rows; row++) {
      int length = CellSpans.length(spans[row]);
      if (length > LONGEST_SHORT) {
        return -1;
      }
      long key = shortKey(bytes, CellSpans.start(spans[row]), length);
      shortKeys[found] = key;
      missingRows[row - found] = row;
      all |= key;
      found += -length >>> (Integer.SIZE - 1);
    }
    setRows(cells.size, found);
    return all;
  }

  /** Returns every bit that is set in any word of the texts. */
  private long addLong(CellSpans cells) {
    byte[] bytes = cells.bytes;
    long[] spans = cells.spans;
    int rows = cells.size;
    long needed = 0;
    for (int row = 0; row < rows; row++) {
      needed += Integer.BYTES + (spans[row] >>> Integer.SIZE);
    }
    texts.reserve(needed);
    byte[] to = texts.bytes;
    int found = 0;
    int at = 0;
    long all = 0;
    for (int row = 0; row < rows; row++) {
      int start = CellSpans.start(spans[row]);
      int length = CellSpans.length(spans[row]);
      ByteWords.set(to, at, length);
      all |= copy(bytes, start, length, to, at + Integer.BYTES);
      int isPresent = -length >>> (Integer.SIZE - 1);
      at += length + Integer.BYTES * isPresent;
      values[found] = at;
      missingRows[row - found] = row;
      found += isPresent;
    }
    texts.size = at;
    setRows(rows, found);
    return all;
  }

  /** Copies whole words, and returns every bit that is set in any. */
  private static long copy(byte[] from, int start, int length, byte[] to, int at) {
    if (length <= Long.BYTES) {
      long word = ByteWords.get(from, start, length);
      ByteWords.set(to, at, word);
      return word;
    }
    long first = ByteWords.get(from, start);
    long last = ByteWords.get(from, start + length - Long.BYTES);
    ByteWords.set(to, at, first);
    ByteWords.set(to, at + length - Long.BYTES, last);
    long all = first | last;
    for (int done = Long.BYTES; done < length - Long.BYTES; done += Long.BYTES) {
      long word = ByteWords.get(from, start + done);
      ByteWords.set(to, at + done, word);
      all |= word;
    }
    return all;
  }

  private void setRows(int rows, int found) {
    count = found;
    missing = rows - found;
  }
}
