package dev.annals.internal.source.read.rows;

import dev.annals.internal.base.message.UnreadableSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Bytes that can be read at any place. */
public interface RandomAccessBytes {

  long size();

  /** Reads exactly the number of bytes asked for. */
  void read(long position, byte[] into, int at, int length) throws IOException;

  /** Returns the bytes of a file, which any number of threads may read at once. */
  static RandomAccessBytes of(FileChannel channel) throws IOException {
    return of(channel, channel.size());
  }

  /** Returns so many first bytes of a file. */
  static RandomAccessBytes of(FileChannel channel, long size) {
    return new RandomAccessBytes() {
      @Override
      public long size() {
        return size;
      }

      @Override
      public void read(long position, byte[] into, int at, int length) throws IOException {
        ByteBuffer buffer = ByteBuffer.wrap(into, at, length);
        while (buffer.hasRemaining()) {
          if (channel.read(buffer, position + buffer.position() - at) < 0) {
            throw UnreadableSource.cutShort();
          }
        }
      }
    };
  }
}
