package dev.annals.internal.source.read.spss;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.rows.ByteCursor;
import java.io.IOException;
import java.nio.ByteOrder;

/**
 * The header of an SPSS system file, which is its first 176 bytes.
 *
 * @param rows negative if the file does not say
 * @param bias what is added to a small whole number to make its bytecode
 */
record SpssHeader(ByteOrder order, Compression compression, long rows, double bias) {
  private static final int LAYOUT_CODE = 64;
  private static final int LENGTH = 176;

  enum Compression {
    NONE,
    BYTECODES,
    ZLIB
  }

  /** Reads the header, and gives the cursor the byte order in which the layout code is small. */
  static SpssHeader read(ByteCursor in) throws IOException {
    in.order(in.seek(LAYOUT_CODE).u8() == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    long compression = in.seek(LAYOUT_CODE + 8).u32();
    if (compression >= Compression.values().length) {
      throw UnreadableSource.damaged("it has an unknown kind of compression");
    }
    SpssHeader header =
        new SpssHeader(
            in.order(), Compression.values()[(int) compression], in.skip(4).i32(), in.f64());
    in.seek(LENGTH);
    return header;
  }
}
