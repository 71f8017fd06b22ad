package dev.annals.internal.source.read.arrow;

import dev.annals.internal.source.read.rows.ByteCursor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.commons.codec.digest.XXHash32;

/**
 * Decompresses one LZ4 frame, which is Feather's usual compression. Arrow links each block to the
 * one before, which lz4-java does not read, and Commons Compress reads only a byte at a time.
 */
final class Lz4FrameStream extends InputStream {
  private static final int MAGIC = 0x184d2204;
  private static final int VERSION_AND_DICTIONARY = 0xc1;
  private static final int VERSION_1 = 0x40;
  private static final int HAS_BLOCK_CHECKSUMS = 0x10;
  private static final int HAS_SIZE = 0x08;
  private static final int HAS_CHECKSUM = 0x04;
  private static final int HISTORY = 1 << 16;
  private static final int SHORTEST_MATCH = 4;
  private static final int MORE = 15;

  private final ByteCursor in;
  private final int flags;
  private final int longestBlock;
  private final XXHash32 checksum = new XXHash32();

  /** The end of the earlier blocks, which a match may copy from, and then the present block. */
  private final byte[] plain;

  private int position;
  private int end;
  private boolean ended;

  Lz4FrameStream(ByteCursor in, long length) throws IOException {
    this.in = in;
    int magic = in.i32();
    flags = in.u8();
    longestBlock = 1 << (8 + 2 * ((in.u8() >> 4) & 7));
    if (magic != MAGIC || (flags & VERSION_AND_DICTIONARY) != VERSION_1) {
      throw ArrowMessages.damaged();
    }
    in.skip((flags & HAS_SIZE) == 0 ? 1 : 1 + Long.BYTES);
    plain = new byte[(int) Math.min(length, HISTORY + longestBlock)];
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? Byte.toUnsignedInt(plain[position++]) : -1;
  }

  @Override
  public int read(byte[] into, int at, int wanted) throws IOException {
    if (wanted > 0 && !hasMore()) {
      return -1;
    }
    int count = Math.min(wanted, end - position);
    System.arraycopy(plain, position, into, at, count);
    position += count;
    return count;
  }

  private boolean hasMore() throws IOException {
    while (position == end && !ended) {
      readBlock();
    }
    return position < end;
  }

  /** A block begins with its size, whose highest bit says that it is not compressed. */
  private void readBlock() throws IOException {
    int header = in.i32();
    int size = header & Integer.MAX_VALUE;
    ended = header == 0;
    if (size > longestBlock
        || (ended && (flags & HAS_CHECKSUM) != 0 && in.u32() != checksum.getValue())) {
      throw ArrowMessages.damaged();
    }
    int kept = Math.min(HISTORY, end);
    System.arraycopy(plain, end - kept, plain, 0, kept);
    position = kept;
    end = kept;
    byte[] block = in.bytes(size);
    if (header < 0) {
      System.arraycopy(block, 0, plain, end, size);
      end += size;
    } else {
      expand(ByteBuffer.wrap(block).order(ByteOrder.LITTLE_ENDIAN));
    }
    in.skip(ended || (flags & HAS_BLOCK_CHECKSUMS) == 0 ? 0 : Integer.BYTES);
    if ((flags & HAS_CHECKSUM) != 0) {
      checksum.update(plain, position, end - position);
    }
  }

  /**
   * Each sequence is some literal bytes and then, unless it is the last, a copy of earlier ones.
   */
  private void expand(ByteBuffer block) {
    while (block.hasRemaining()) {
      int token = Byte.toUnsignedInt(block.get());
      int literals = length(token >> 4, block);
      block.get(plain, end, literals);
      end += literals;
      if (block.hasRemaining()) {
        int distance = block.getChar();
        copyMatch(distance, SHORTEST_MATCH + length(token & MORE, block));
      }
    }
  }

  /** A match may overlap what it writes, and so repeat itself. */
  private void copyMatch(int distance, int length) {
    if (distance == 0) {
      throw ArrowMessages.damaged();
    }
    int from = end - distance;
    for (int stop = end + length; end < stop; ) {
      int count = Math.min(end - from, stop - end);
      System.arraycopy(plain, from, plain, end, count);
      end += count;
    }
  }

  private static int length(int first, ByteBuffer block) {
    int length = first;
    for (int more = first == MORE ? 0xff : 0; more == 0xff; length += more) {
      more = Byte.toUnsignedInt(block.get());
    }
    return length;
  }
}
