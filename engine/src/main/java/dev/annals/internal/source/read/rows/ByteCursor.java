package dev.annals.internal.source.read.rows;

import dev.annals.internal.base.message.UnreadableSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * Reads fields one after another, for one thread. No length is believed beyond the end of the file.
 */
public final class ByteCursor {
  private static final int WINDOW = 1 << 16;
  private static final int MAX_FIELD = 64 << 20;

  private final RandomAccessBytes file;
  private final ByteBuffer window;
  private long windowStart;

  public ByteCursor(RandomAccessBytes file, ByteOrder order) {
    this(file, order, WINDOW);
  }

  /** Reads ahead by {@code windowBytes} at a time. */
  public ByteCursor(RandomAccessBytes file, ByteOrder order, int windowBytes) {
    this.file = file;
    window = ByteBuffer.allocate(windowBytes).limit(0).order(order);
  }

  public ByteOrder order() {
    return window.order();
  }

  public void order(ByteOrder order) {
    window.order(order);
  }

  public long position() {
    return windowStart + window.position();
  }

  public long remaining() {
    return file.size() - position();
  }

  public ByteCursor seek(long position) {
    if (position < 0 || position > file.size()) {
      throw UnreadableSource.cutShort();
    }
    if (position >= windowStart && position <= windowStart + window.limit()) {
      window.position((int) (position - windowStart));
    } else {
      windowStart = position;
      window.limit(0);
    }
    return this;
  }

  public ByteCursor skip(long count) {
    return seek(count < 0 || count > remaining() ? -1 : position() + count);
  }

  public int u8() throws IOException {
    return Byte.toUnsignedInt(need(1).get());
  }

  public int u16() throws IOException {
    return need(Short.BYTES).getChar();
  }

  public int i32() throws IOException {
    return need(Integer.BYTES).getInt();
  }

  public long u32() throws IOException {
    return Integer.toUnsignedLong(i32());
  }

  public long i64() throws IOException {
    return need(Long.BYTES).getLong();
  }

  /** An unsigned number of 1, 2, 4 or 8 bytes. */
  public long number(int size) throws IOException {
    return switch (size) {
      case 1 -> u8();
      case 2 -> u16();
      case 4 -> u32();
      default -> i64();
    };
  }

  public double f64() throws IOException {
    return need(Double.BYTES).getDouble();
  }

  public byte[] bytes(long count) throws IOException {
    if (count < 0 || count > remaining()) {
      throw UnreadableSource.cutShort();
    }
    if (count > MAX_FIELD) {
      throw UnreadableSource.beyondLimit(
          "it has a text or a table of labels longer", MAX_FIELD, "byte");
    }
    byte[] bytes = new byte[(int) count];
    read(bytes, bytes.length);
    return bytes;
  }

  /** Fills the start of an array. */
  public void read(byte[] into, int count) throws IOException {
    if (count <= window.capacity()) {
      need(count).get(into, 0, count);
    } else {
      file.read(position(), into, 0, count);
      skip(count);
    }
  }

  /** Reads text in which each byte is one character. */
  public String raw(long count) throws IOException {
    return new String(bytes(count), StandardCharsets.ISO_8859_1);
  }

  /** Moves past the text, if it comes next. */
  public boolean take(String text) throws IOException {
    long start = position();
    boolean found = text.length() <= remaining() && raw(text.length()).equals(text);
    if (!found) {
      seek(start);
    }
    return found;
  }

  /** Returns the buffer, with at least {@code count} bytes left in it. */
  public ByteBuffer need(int count) throws IOException {
    return window.remaining() >= count ? window : refill(count);
  }

  private ByteBuffer refill(int count) throws IOException {
    int length = (int) Math.min(window.capacity(), remaining());
    if (length < count) {
      throw UnreadableSource.cutShort();
    }
    windowStart = position();
    file.read(windowStart, window.array(), 0, length);
    return window.position(0).limit(length);
  }
}
