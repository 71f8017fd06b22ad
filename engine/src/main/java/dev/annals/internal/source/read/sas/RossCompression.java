package dev.annals.internal.source.read.sas;

/**
 * COMPRESS=BINARY, or Ross data compression. Sixteen control bits, highest first, say of each item
 * that follows whether it is a plain byte or a command. A command repeats a byte, or an earlier
 * stretch of the row.
 */
final class RossCompression {
  private static final int SHORT_RUN = 0;
  private static final int LONG_RUN = 1;
  private static final int LONG_MATCH = 2;

  private RossCompression() {}

  static boolean expand(byte[] in, int from, int end, byte[] out, int outStart, int outEnd) {
    int to = outStart;
    int control = 0;
    for (int bit = 0; from < end; bit >>= 1) {
      if (bit == 0) {
        if (end - from < 3) {
          return end - from == 2 && to == outEnd;
        }
        control = ((in[from] & 0xFF) << 8) | (in[from + 1] & 0xFF);
        from += 2;
        bit = 1 << 15;
      }
      if ((control & bit) == 0) {
        if (to == outEnd) {
          return false;
        }
        out[to++] = in[from++];
        continue;
      }
      int command = (in[from] >> 4) & 0xF;
      int size = command == LONG_RUN || command == LONG_MATCH ? 3 : 2;
      if (size > end - from) {
        return false;
      }
      int low = in[from] & 0xF;
      int twelveBits = low + ((in[from + 1] & 0xFF) << 4);
      byte last = in[from + size - 1];
      from += size;
      int count =
          switch (command) {
            case SHORT_RUN -> low + 3;
            case LONG_RUN -> twelveBits + 19;
            case LONG_MATCH -> (last & 0xFF) + 16;
            default -> command;
          };
      int distance = command <= LONG_RUN ? 0 : twelveBits + 3;
      if (count > outEnd - to || distance > to - outStart) {
        return false;
      }
      for (int stop = to + count; to < stop; to++) {
        out[to] = distance == 0 ? last : out[to - distance];
      }
    }
    return to == outEnd;
  }
}
