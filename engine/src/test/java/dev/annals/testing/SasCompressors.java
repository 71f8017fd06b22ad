package dev.annals.testing;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** SAS's two row compressions, using every command of each. */
public final class SasCompressors {
  private SasCompressors() {}

  public static byte[] runLength(byte[] row) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int at = 0; at < row.length; ) {
      int count = run(row, at, 4000);
      if (count >= 3) {
        int known = "@ \0".indexOf(row[at]);
        if (count <= 17) {
          out.write(known < 0 ? 0xC0 + count - 3 : 0xD0 + 0x10 * known + count - 2);
        } else {
          twoBytes(out, known < 0 ? 0x4000 + count - 18 : 0x5000 + 0x1000 * known + count - 17);
        }
        out.write(row, at, known < 0 ? 1 : 0);
      } else {
        count = 1;
        while (at + count < row.length && count < 8000 && run(row, at + count, 3) < 3) {
          count++;
        }
        if (count <= 64) {
          out.write(0x80 + count - 1);
        } else {
          twoBytes(out, count - 64);
        }
        out.write(row, at, count);
      }
      at += count;
    }
    return out.toByteArray();
  }

  public static byte[] ross(byte[] row) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int at = 0; at < row.length; ) {
      ByteArrayOutputStream items = new ByteArrayOutputStream();
      int control = 0;
      for (int bit = 15; bit >= 0 && at < row.length; bit--) {
        int covered = command(row, at, items);
        control |= covered > 1 ? 1 << bit : 0;
        at += covered;
      }
      twoBytes(out, control);
      out.writeBytes(items.toByteArray());
    }
    return out.toByteArray();
  }

  /** Writes one item, and returns how many bytes of the row it stands for. */
  private static int command(byte[] row, int at, ByteArrayOutputStream out) {
    int run = run(row, at, 4114);
    if (run >= 3) {
      if (run <= 18) {
        out.write(run - 3);
      } else {
        split(out, 1, run - 19);
      }
      out.write(row[at]);
      return run;
    }
    for (int back = 3; back <= Math.min(at, 4098); back++) {
      int most = Math.min(Math.min(271, back), row.length - at);
      int differs = Arrays.mismatch(row, at, at + most, row, at - back, at - back + most);
      int length = differs < 0 ? most : differs;
      if (length >= 3) {
        split(out, length <= 15 ? length : 2, back - 3);
        if (length > 15) {
          out.write(length - 16);
        }
        return length;
      }
    }
    out.write(row[at]);
    return 1;
  }

  private static void split(ByteArrayOutputStream out, int command, int twelveBits) {
    out.write(command << 4 | (twelveBits & 0xF));
    out.write(twelveBits >> 4);
  }

  private static void twoBytes(ByteArrayOutputStream out, int value) {
    out.write(value >> 8);
    out.write(value);
  }

  private static int run(byte[] row, int at, int most) {
    int length = 1;
    while (length < most && at + length < row.length && row[at + length] == row[at]) {
      length++;
    }
    return length;
  }
}
