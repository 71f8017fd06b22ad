package dev.annals.internal.source.read.sas;

import java.util.Arrays;

/**
 * COMPRESS=CHAR. Each command is a byte: its high half says what to do, and its low half adds to
 * the count. Commands 0 to 7 take the count's low eight bits from the next byte.
 */
final class RunLengthCompression {
  private static final int COPY = -1;
  private static final int REPEAT_NEXT = -2;
  private static final int UNKNOWN = -3;

  /** For each command, the byte that it repeats, or a constant that says what it does instead. */
  private static final int[] ACTION = {
    COPY,
    COPY,
    COPY,
    UNKNOWN,
    REPEAT_NEXT,
    '@',
    ' ',
    0,
    COPY,
    COPY,
    COPY,
    COPY,
    REPEAT_NEXT,
    '@',
    ' ',
    0
  };

  /** For each command, the fewest bytes that it writes. */
  private static final int[] BASE = {64, 4160, 96, 0, 18, 17, 17, 17, 1, 17, 33, 49, 3, 2, 2, 2};

  /** The one low command that has no second byte. */
  private static final int COPY_96 = 2;

  private static final int FIRST_SHORT = 8;

  private RunLengthCompression() {}

  static boolean expand(byte[] in, int from, int end, byte[] out, int to, int outEnd) {
    while (from < end) {
      int command = (in[from] >> 4) & 0xF;
      int count = in[from++] & 0xF;
      if (command < FIRST_SHORT && command != COPY_96) {
        if (from == end) {
          return false;
        }
        count = (count << 8) | (in[from++] & 0xFF);
      }
      count += BASE[command];
      int action = ACTION[command];
      int needs = action == COPY ? count : action == REPEAT_NEXT ? 1 : 0;
      if (action == UNKNOWN || count > outEnd - to || needs > end - from) {
        return false;
      }
      if (action == COPY) {
        System.arraycopy(in, from, out, to, count);
      } else {
        Arrays.fill(out, to, to + count, action == REPEAT_NEXT ? in[from] : (byte) action);
      }
      from += needs;
      to += count;
    }
    return to == outEnd;
  }
}
