package dev.annals.internal.use.export;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/** The bytes of a binary file: numbers in one byte order, and text in UTF-8. */
final class BinaryOutput implements Closeable {
  private static final int BUFFER = 1 << 20;

  private final FileChannel channel;
  private final ByteBuffer buffer;

  BinaryOutput(Path file, ByteOrder order) throws IOException {
    buffer = ByteBuffer.allocate(BUFFER).order(order);
    channel =
        FileChannel.open(
            file,
            StandardOpenOption.CREATE,
            StandardOpenOption.TRUNCATE_EXISTING,
            StandardOpenOption.WRITE);
  }

  /** The buffer, with room for a few bytes. */
  ByteBuffer room(int bytes) throws IOException {
    if (buffer.remaining() < bytes) {
      flush();
    }
    return buffer;
  }

  void tag(String tag) throws IOException {
    bytes(Utf8Text.bytes(tag));
  }

  void int16(int number) throws IOException {
    room(Short.BYTES).putShort((short) number);
  }

  void int32(int number) throws IOException {
    room(Integer.BYTES).putInt(number);
  }

  void int64(long number) throws IOException {
    room(Long.BYTES).putLong(number);
  }

  void float64(double number) throws IOException {
    room(Double.BYTES).putDouble(number);
  }

  /** A text that fits the width, and zeros after it. */
  void padded(String text, int width) throws IOException {
    filled(text, width, (byte) 0);
  }

  /** A text that fits the width, and blanks after it. */
  void spaced(String text, int width) throws IOException {
    filled(text, width, (byte) ' ');
  }

  private void filled(String text, int width, byte filler) throws IOException {
    int start = room(width).position();
    buffer.put(Utf8Text.bytes(text));
    Arrays.fill(buffer.array(), buffer.position(), start + width, filler);
    buffer.position(start + width);
  }

  void bytes(byte[] bytes) throws IOException {
    for (int at = 0; at < bytes.length; at += BUFFER) {
      int length = Math.min(BUFFER, bytes.length - at);
      room(length).put(bytes, at, length);
    }
  }

  void append(Path file) throws IOException {
    flush();
    Files.copy(file, Channels.newOutputStream(channel));
  }

  long position() throws IOException {
    return channel.position() + buffer.position();
  }

  void seek(long position) throws IOException {
    flush();
    channel.position(position);
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      flush();
    }
  }

  private void flush() throws IOException {
    buffer.flip();
    while (buffer.hasRemaining()) {
      channel.write(buffer);
    }
    buffer.clear();
  }
}
