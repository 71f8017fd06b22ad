package dev.annals.internal.source.read.sas;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The file header, which says how to find the pages and read their numbers.
 *
 * @param word the bytes in an offset or a count: 8 in files from 64-bit Unix, else 4
 * @param padding the bytes that align the doubles: 0 or 4
 * @param encoding SAS's number for the character set
 * @param length the bytes before the first page
 */
record SasHeader(
    int word,
    int padding,
    ByteOrder order,
    int encoding,
    int length,
    int pageSize,
    long pageCount) {
  private static final int WORD_FLAG = 32;
  private static final int ALIGNMENT_FLAG = 35;
  private static final int BYTE_ORDER = 37;
  private static final int ENCODING = 70;
  private static final int HEADER_LENGTH = 196;
  private static final int PAGE_SIZE = 200;
  private static final int PAGE_COUNT = 204;
  private static final int BYTES_READ = 224;
  private static final byte EIGHT_BYTES = 0x33;
  private static final int MIN_PAGE_SIZE = 256;
  private static final int MAX_PAGE_SIZE = 64 << 20;

  static SasHeader read(RandomAccessBytes file) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(BYTES_READ);
    file.read(0, bytes.array(), 0, BYTES_READ);
    bytes.order(bytes.get(BYTE_ORDER) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    int word = bytes.get(WORD_FLAG) == EIGHT_BYTES ? Long.BYTES : Integer.BYTES;
    int padding = bytes.get(ALIGNMENT_FLAG) == EIGHT_BYTES ? 4 : 0;
    SasHeader header =
        new SasHeader(
            word,
            padding,
            bytes.order(),
            Byte.toUnsignedInt(bytes.get(ENCODING)),
            bytes.getInt(HEADER_LENGTH + padding),
            bytes.getInt(PAGE_SIZE + padding),
            word(bytes, PAGE_COUNT + padding, word));
    header.check(file.size());
    return header;
  }

  /** Reads an offset or a count, which is 4 or 8 bytes long by the kind of file. */
  long word(ByteBuffer bytes, int at) {
    return word(bytes, at, word);
  }

  long pageStart(long page) {
    return length + page * pageSize;
  }

  private static long word(ByteBuffer bytes, int at, int size) {
    return size == Long.BYTES ? bytes.getLong(at) : Integer.toUnsignedLong(bytes.getInt(at));
  }

  private void check(long fileSize) {
    if (length < BYTES_READ
        || pageSize < MIN_PAGE_SIZE
        || pageSize > MAX_PAGE_SIZE
        || pageCount < 1) {
      throw new UnreadableSource(
          "the SAS header is damaged: it gives no usable page size or page count");
    }
    long present = Math.max(0, fileSize - length) / pageSize;
    if (present < pageCount) {
      throw UnreadableSource.cutShort(present, pageCount, "page");
    }
  }
}
