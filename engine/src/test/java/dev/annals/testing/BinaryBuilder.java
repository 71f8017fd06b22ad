package dev.annals.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteOrder;
import java.util.stream.LongStream;

/** Builds a binary file, field by field. */
public final class BinaryBuilder {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final ByteOrder order;

  public BinaryBuilder(ByteOrder order) {
    this.order = order;
  }

  public int size() {
    return bytes.size();
  }

  public byte[] array() {
    return bytes.toByteArray();
  }

  public BinaryBuilder put(byte[] some) {
    bytes.writeBytes(some);
    return this;
  }

  public BinaryBuilder put(String ascii) {
    return put(ascii.getBytes(ISO_8859_1));
  }

  /** Appends the lowest bytes of a number. */
  public BinaryBuilder number(long value, int size) {
    for (int i = 0; i < size; i++) {
      bytes.write(
          (int) (value >> (Byte.SIZE * (order == ByteOrder.BIG_ENDIAN ? size - 1 - i : i))));
    }
    return this;
  }

  public BinaryBuilder ints(long... values) {
    LongStream.of(values).forEach(value -> number(value, Integer.BYTES));
    return this;
  }

  public BinaryBuilder real(double value) {
    return number(Double.doubleToRawLongBits(value), Double.BYTES);
  }

  /** Appends text that is cut or filled to a width. */
  public BinaryBuilder field(byte[] text, int width, char filler) {
    bytes.write(text, 0, Math.min(width, text.length));
    return put(String.valueOf(filler).repeat(Math.max(0, width - text.length)));
  }

  public BinaryBuilder blank(String text, int width) {
    return field(text.getBytes(UTF_8), width, ' ');
  }

  public BinaryBuilder zeros(int count) {
    return put(new byte[count]);
  }

  public BinaryBuilder alignTo(int multiple, char filler) {
    return field(new byte[0], Math.floorMod(-size(), multiple), filler);
  }
}
