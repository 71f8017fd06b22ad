package dev.annals.internal.base.parquet;

import dev.annals.internal.base.io.ByteWords;
import java.util.Arrays;

/** The bytes of a page as it grows, with the encodings that Parquet has for them. */
final class PageBuffer {
  /** Values are bit-packed in groups of so many. */
  static final int GROUP = 8;

  byte[] bytes = new byte[0];
  int size;

  /** Makes room for so many more bytes, and for whole words to be set at their end. */
  void reserve(long more) {
    long needed = size + more + 2 * Long.BYTES;
    if (needed > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.toIntExact(Math.max(needed, 2L * bytes.length)));
    }
  }

  void add(byte[] from, int start, int length) {
    reserve(length);
    System.arraycopy(from, start, bytes, size, length);
    size += length;
  }

  /** Adds the first bytes of a word. */
  void add(long word, int length) {
    reserve(length);
    ByteWords.set(bytes, size, word);
    size += length;
  }

  /** Adds numbers in the plain encoding, given as a {@link CellBatch} holds them. */
  void addPlain(ColumnStorage storage, long[] numbers, int from, int to) {
    int width = storage.width();
    boolean narrowed = storage == ColumnStorage.FLOAT;
    reserve((long) width * (to - from));
    int at = size;
    for (int i = from; i < to; i++, at += width) {
      long bits = numbers[i];
      ByteWords.set(
          bytes,
          at,
          narrowed ? Float.floatToRawIntBits((float) Double.longBitsToDouble(bits)) : bits);
    }
    size = at;
  }

  /** Adds a run of one value of up to 16 bits, in the hybrid of run lengths and bit-packing. */
  void addRepeated(int value, int count, int bitWidth) {
    addVarying(count << 1);
    add(value, (bitWidth + Byte.SIZE - 1) / Byte.SIZE);
  }

  /** Adds what precedes so many bit-packed values in that hybrid. */
  void startPacked(int count) {
    addVarying(groups(count) << 1 | 1);
  }

  /** Packs values of up to 16 bits, lowest bit first. The array has room to fill the last group. */
  void addPacked(char[] values, int count, int bitWidth) {
    int end = groups(count) * GROUP;
    Arrays.fill(values, count, end, (char) 0);
    reserve((long) groups(count) * bitWidth);
    int half = GROUP / 2 * bitWidth;
    int at = size;
    for (int i = 0; i < end; i += GROUP, at += bitWidth) {
      long first = four(values, i, bitWidth);
      long second = four(values, i + GROUP / 2, bitWidth);
      ByteWords.set(bytes, at, first | second << 1 << (half - 1));
      ByteWords.set(bytes, at + Long.BYTES, second >>> (Long.SIZE - half));
    }
    size = at;
  }

  static int groups(int count) {
    return (count + GROUP - 1) / GROUP;
  }

  private static long four(char[] values, int at, int bitWidth) {
    long low = values[at] | (long) values[at + 1] << bitWidth;
    long high = values[at + 2] | (long) values[at + 3] << bitWidth;
    return low | high << (2 * bitWidth);
  }

  /** Seven bits to a byte, whose highest bit says that another follows. */
  private void addVarying(int number) {
    for (; number > 0x7F; number >>>= 7) {
      add((number & 0x7F) | 0x80, 1);
    }
    add(number, 1);
  }
}
