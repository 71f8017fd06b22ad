package dev.annals.internal.source.read.fixed;

import java.util.Arrays;

/** Where a line of UTF-8 has more than one byte to a character. */
final class WideCharacters {
  /** For each byte that is not its character's first, in order, the position of that character. */
  private int[] positions = new int[4];

  private int count;

  WideCharacters(byte[] bytes, int start, int end) {
    for (int at = start + 1; at < end; at++) {
      if (bytes[at] < (byte) 0xC0) {
        positions = count < positions.length ? positions : Arrays.copyOf(positions, 2 * count);
        positions[count] = at - start - count - 1;
        count++;
      }
    }
  }

  /** How many more bytes than characters the line has. */
  int extraBytes() {
    return count;
  }

  /** The bytes before the character at a position. Beyond the line's end, each takes one. */
  int offset(int position) {
    int low = 0;
    for (int high = count; low < high; ) {
      int middle = (low + high) >>> 1;
      if (positions[middle] < position) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return position + low;
  }
}
