package dev.annals.internal.source.read.sas;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One page: a header, pointers to subheaders, packed rows, free space, a bit per row that marks it
 * deleted, and the subheaders themselves. In a compressed file each row is a subheader.
 */
final class SasPage {
  /** Pointer flag: the subheader or row is cut off or deleted. */
  static final int IGNORED = 1;

  /** Pointer flag: the row grew and was stored here, away from its place in the row order. */
  static final int MOVED = 2;

  static final int COMPRESSED = 4;

  /** Pointer flag: a copy of a moved row that nothing refers to any more. */
  static final int STALE = 8;

  /**
   * These flags mark a moved row's place. Offset and length are then its page and pointer, from 1.
   */
  static final int FORWARD = IGNORED | MOVED;

  private static final int HAS_DELETED = 0x0080;
  private static final int DATA = 0x0100;
  private static final int MIXED = 0x0200;
  private static final int AMENDMENT = 0x0400;
  private static final int ROW_INDEX = 0x8000;
  private static final int PADDING = 4;

  private final SasHeader header;
  private final long index;
  private final ByteBuffer bytes;
  private final int word;
  private final int type;
  private final int blocks;
  private final int pointers;

  SasPage(SasHeader header, long index, ByteBuffer bytes) {
    this.header = header;
    this.index = index;
    this.bytes = bytes;
    word = header.word();
    type = bytes.getChar(4 * word);
    blocks = bytes.getChar(4 * word + 2);
    pointers = (type & (ROW_INDEX | DATA)) != 0 ? 0 : bytes.getChar(4 * word + 4);
    if (pointer(pointers) > bytes.limit()) {
      throw damaged("its pointers do not fit in it");
    }
  }

  byte[] array() {
    return bytes.array();
  }

  boolean isAmendment() {
    return (type & AMENDMENT) != 0;
  }

  int pointers() {
    return pointers;
  }

  int flags(int pointer) {
    return bytes.get(pointer(pointer) + 2 * word);
  }

  long offset(int pointer) {
    return header.word(bytes, pointer(pointer));
  }

  long length(int pointer) {
    return header.word(bytes, pointer(pointer) + word);
  }

  /** Where in {@link #array()} a subheader starts. */
  int start(int pointer) {
    long offset = offset(pointer);
    long length = length(pointer);
    if (offset < 0 || length < 0 || offset > bytes.limit() || length > bytes.limit() - offset) {
      throw damaged("a pointer leads out of it");
    }
    return bytes.arrayOffset() + (int) offset;
  }

  /** A copy of a subheader. */
  ByteBuffer subheader(int pointer) {
    int start = start(pointer);
    return ByteBuffer.wrap(Arrays.copyOfRange(array(), start, start + (int) length(pointer)))
        .order(header.order());
  }

  /** The number of packed rows on the page, deleted ones included. */
  int packedRows() {
    return (type & ROW_INDEX) == 0 && (type & (DATA | MIXED)) != 0
        ? Math.max(0, blocks - pointers)
        : 0;
  }

  /** Where in {@link #array()} the packed rows start. */
  int packedStart(int rowLength) {
    int start = pointer(pointers);
    long rowBytes = (long) packedRows() * rowLength;
    if (start % Long.BYTES != 0 && start + PADDING <= bytes.limit() && isPadded(start, rowBytes)) {
      start += PADDING;
    }
    if (start + rowBytes > bytes.limit()) {
      throw damaged("its rows do not fit in it");
    }
    return bytes.arrayOffset() + start;
  }

  /** Whether the page has deleted rows. Only then can its deletion marks be trusted. */
  boolean hasDeleted() {
    return (type & HAS_DELETED) != 0;
  }

  /** Whether a packed row is deleted. The rows end at {@code packedEnd} in {@link #array()}. */
  boolean isDeleted(int row, int packedEnd) {

    long at = packedEnd - bytes.arrayOffset() + freeBytes() + row / Byte.SIZE;
    if (at < 0 || at >= bytes.limit()) {
      throw damaged("its marks of deleted rows lie outside it");
    }
    return (bytes.get((int) at) & (0x80 >> (row % Byte.SIZE))) != 0;
  }

  UnreadableSource damaged(String how) {
    return new UnreadableSource("page " + Phrases.number(index + 1) + " is damaged: " + how);
  }

  private int pointer(int number) {
    return 4 * word + Long.BYTES + number * 3 * word;
  }

  private long freeBytes() {
    return header.word(bytes, 3 * word);
  }

  /**
   * SAS starts the rows at a multiple of 8 and leaves anything in the gap. Some other writers leave
   * no gap: then the bytes there are no filler, and the page's own sums have no room for one.
   */
  private boolean isPadded(int start, long rowBytes) {
    int gap = bytes.getInt(start);
    long firstSubheader =
        IntStream.range(0, pointers)
            .filter(p -> length(p) > 0)
            .mapToLong(this::offset)
            .min()
            .orElse(bytes.limit());
    return gap == 0
        || gap == 0x20202020
        || firstSubheader - start - rowBytes - freeBytes() >= PADDING;
  }
}
