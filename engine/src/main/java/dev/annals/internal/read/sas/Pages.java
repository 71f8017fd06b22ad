package dev.annals.internal.read.sas;

import dev.annals.internal.report.BadInput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Reads pages for one thread, several at a time where they are small. */
final class Pages {
  private static final int BLOCK_BYTES = 256 << 10;

  private final FileChannel file;
  private final Header header;
  private final ByteBuffer block;
  private long first;
  private int count;

  Pages(FileChannel file, Header header) {
    this.file = file;
    this.header = header;
    long pages = Math.min(header.pageCount(), Math.max(1, BLOCK_BYTES / header.pageSize()));
    this.block = ByteBuffer.allocate((int) pages * header.pageSize());
  }

  /** The page with this index, from 0. It is valid until the next call. */
  Page get(long index) throws IOException {
    if (index < first || index >= first + count) {
      first = index;
      count = (int) Math.min(block.capacity() / header.pageSize(), header.pageCount() - index);
      readFully(file, block.clear().limit(count * header.pageSize()), header.pageStart(index));
    }
    int start = (int) (index - first) * header.pageSize();
    return new Page(header, index, block.slice(start, header.pageSize()).order(header.order()));
  }

  static void readFully(FileChannel file, ByteBuffer buffer, long position) throws IOException {
    while (buffer.hasRemaining()) {
      if (file.read(buffer, position + buffer.position()) < 0) {
        throw new BadInput("the file is cut short. Copy it again");
      }
    }
  }
}
