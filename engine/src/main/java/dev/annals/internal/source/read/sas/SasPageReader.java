package dev.annals.internal.source.read.sas;

import dev.annals.internal.source.read.rows.RandomAccessBytes;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Reads pages for one thread, several at a time where they are small. */
final class SasPageReader {
  private static final int BLOCK_BYTES = 256 << 10;

  private final RandomAccessBytes file;
  private final SasHeader header;
  private final ByteBuffer block;
  private long first;
  private int count;

  SasPageReader(RandomAccessBytes file, SasHeader header) {
    this.file = file;
    this.header = header;
    long pages = Math.min(header.pageCount(), Math.max(1, BLOCK_BYTES / header.pageSize()));
    this.block = ByteBuffer.allocate((int) pages * header.pageSize());
  }

  /** The page with this index, from 0. It is valid until the next call. */
  SasPage get(long index) throws IOException {
    if (index < first || index >= first + count) {
      first = index;
      count = (int) Math.min(block.capacity() / header.pageSize(), header.pageCount() - index);
      file.read(header.pageStart(index), block.array(), 0, count * header.pageSize());
    }
    int start = (int) (index - first) * header.pageSize();
    return new SasPage(header, index, block.slice(start, header.pageSize()).order(header.order()));
  }
}
