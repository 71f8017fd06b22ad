package dev.annals.internal.base.io;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Works on eight bytes at a time, as a <i>word</i>: a long whose lowest byte is the first. */
public final class ByteWords {
  /** A byte times this fills a word. */
  public static final long EACH_BYTE = 0x0101_0101_0101_0101L;

  public static final long HIGH_BITS = EACH_BYTE << 7;
  public static final long LOW_BITS = 0x7F * EACH_BYTE;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private ByteWords() {}

  /** The word at this place, which must lie within the array. */
  public static long get(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  /** Up to eight bytes, and zeros after them. */
  public static long get(byte[] bytes, int at, int length) {
    if (at <= bytes.length - Long.BYTES) {
      return get(bytes, at) & lowest(length);
    }
    long word = 0;
    for (int i = 0; i < length; i++) {
      word |= (bytes[at + i] & 0xFFL) << (Byte.SIZE * i);
    }
    return word;
  }

  public static void set(byte[] bytes, int at, long word) {
    WORDS.set(bytes, at, word);
  }

  /** A mask of the first 0 to 8 bytes. It shifts twice, as a shift by 64 would do nothing. */
  public static long lowest(int bytes) {
    return ~(-1L << (4 * bytes) << (4 * bytes));
  }

  /** The highest bit of each byte of the word that has this value. */
  public static long matching(long word, int value) {
    long differences = word ^ (value * EACH_BYTE);
    return ~(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS);
  }

  /** The place of the first byte of this value in a range, or else the range's end. */
  public static int find(int value, byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      long found = matching(get(bytes, at, Math.min(Long.BYTES, to - at)), value);
      if (found != 0) {
        return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
      }
    }
    return to;
  }

  public static boolean isAscii(byte[] bytes, int start, int length) {
    long all = 0;
    for (int done = 0; done < length; done += Long.BYTES) {
      all |= get(bytes, start + done, Math.min(Long.BYTES, length - done));
    }
    return (all & HIGH_BITS) == 0;
  }

  /** A hash of some bytes, whose highest bits are the best. */
  public static long hash(byte[] bytes, int start, int length) {
    long hash = length;
    for (int done = 0; done < length; done += Long.BYTES) {
      hash = mix(hash + get(bytes, start + done, Math.min(Long.BYTES, length - done)));
    }
    return hash;
  }

  /** Lets every bit of a word affect its highest bits. The factor is 2^64 over the golden ratio. */
  public static long mix(long word) {
    return (word ^ (word >>> Integer.SIZE)) * 0x9E37_79B9_7F4A_7C15L;
  }
}
