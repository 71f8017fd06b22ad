package dev.annals.internal.use.export;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Compresses the slots of SPSS's rows. Each slot has a code of one byte. After every eight codes
 * come those of their slots that no code stands for.
 */
final class SpssBytecodeWriter {
  /** What is added to a small whole number to make its code. */
  static final int BIAS = 100;

  private static final int HIGHEST_NUMBER_CODE = 251;
  private static final int VERBATIM = 253;
  private static final int BLANKS = 254;
  private static final int MISSING = 255;
  private static final int CODES = 8;

  private final BinaryOutput out;
  private final ByteBuffer block =
      ByteBuffer.allocate(CODES + CODES * Long.BYTES)
          .order(ByteOrder.LITTLE_ENDIAN)
          .position(CODES);
  private int codes;

  SpssBytecodeWriter(BinaryOutput out) {
    this.out = out;
  }

  /** Adds a number. NaN is missing. */
  void number(double value) throws IOException {
    if (Double.isNaN(value)) {
      code(MISSING);
    } else if (value == Math.rint(value) && value > -BIAS && value + BIAS <= HIGHEST_NUMBER_CODE) {
      code((int) value + BIAS);
    } else {
      block.putDouble(value);
      code(VERBATIM);
    }
  }

  /** Adds the slots of a segment: the text's bytes from {@code from} on that fit it, and blanks. */
  void segment(byte[] text, int from, int width) throws IOException {
    int end = Math.min(text.length, from + width);
    for (int at = from; at < from + width; at += Long.BYTES) {
      if (at >= end) {
        code(BLANKS);
      } else {
        for (int i = at; i < at + Long.BYTES; i++) {
          block.put(i < end ? text[i] : (byte) ' ');
        }
        code(VERBATIM);
      }
    }
  }

  /** Writes the block that is begun. The code 0 stands for no slot. */
  void flush() throws IOException {
    if (codes > 0) {
      Arrays.fill(block.array(), codes, CODES, (byte) 0);
      out.room(block.position()).put(block.array(), 0, block.position());
      block.position(CODES);
      codes = 0;
    }
  }

  private void code(int code) throws IOException {
    block.put(codes++, (byte) code);
    if (codes == CODES) {
      flush();
    }
  }
}
