package dev.annals.internal.source.read.r;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.function.IntFunction;

/** Writes version 2 of R's serialization, for files that are too large or too odd to keep. */
final class RStreamWriter {
  private final OutputStream out;

  RStreamWriter(OutputStream out) throws IOException {
    this.out = out;
    out.write("X\n".getBytes(UTF_8));
    integers(2, 0x40000, 0x20300);
  }

  void integers(int... values) throws IOException {
    for (int value : values) {
      out.write(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
    }
  }

  /** Writes a frame of the columns text, and level: a factor of the same cells in reverse order. */
  void frame(int rows, IntFunction<byte[]> text) throws IOException {
    integers(0x313, 2);
    strings(rows, text);
    integers(0x30d, rows);
    for (int row = 0; row < rows; row++) {
      integers(rows - row);
    }
    tag("levels");
    strings(rows, text);
    attribute("class", "factor");
    integers(254);
    attribute("names", "text", "level");
    attribute("class", "data.frame");
    integers(254);
  }

  private void attribute(String name, String... values) throws IOException {
    tag(name);
    strings(values.length, i -> values[i].getBytes(UTF_8));
  }

  private void tag(String name) throws IOException {
    integers(0x402, 1, 9, name.length());
    out.write(name.getBytes(UTF_8));
  }

  private void strings(int count, IntFunction<byte[]> text) throws IOException {
    integers(16, count);
    for (int i = 0; i < count; i++) {
      byte[] bytes = text.apply(i);
      integers(9, bytes.length);
      out.write(bytes);
    }
  }
}
