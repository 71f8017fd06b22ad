package dev.annals.internal.source.read.spss;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * The rows of a .zsav: bytecodes in blocks that are deflated one by one, and listed at the end of
 * the file.
 */
final class ZlibBlocks {
  /** SPSS writes blocks of 4 MB. */
  private static final int MAX_BLOCK = 16 << 20;

  private record Block(long start, int length, long storedAt, int storedLength) {}

  private final RandomAccessBytes file;
  private final NavigableMap<Long, Block> blocks = new TreeMap<>();
  private long size;

  private ZlibBlocks(RandomAccessBytes file) {
    this.file = file;
  }

  /** Reads the list of blocks. The cursor must be at the end of the dictionary. */
  static ZlibBlocks read(RandomAccessBytes file, ByteCursor in) throws IOException {
    ZlibBlocks zlib = new ZlibBlocks(file);
    long trailer = in.skip(Long.BYTES).i64();
    long storedAt = in.skip(Long.BYTES).position();
    for (long left = in.seek(trailer).skip(2 * Long.BYTES + Integer.BYTES).u32();
        left > 0;
        left--) {
      long listedAt = in.skip(Long.BYTES).i64();
      long length = in.u32();
      long storedLength = in.u32();
      if (listedAt != storedAt || length > MAX_BLOCK || storedLength > MAX_BLOCK) {
        throw UnreadableSource.damaged("its list of compressed blocks is impossible");
      }
      zlib.blocks.put(zlib.size, new Block(zlib.size, (int) length, storedAt, (int) storedLength));
      zlib.size += length;
      storedAt += storedLength;
    }
    return zlib;
  }

  /** Returns the inflated blocks end to end, for use by one thread. */
  RandomAccessBytes inflated() {
    return new RandomAccessBytes() {
      private Block block = new Block(0, 0, 0, 0);
      private byte[] bytes = new byte[0];

      @Override
      public long size() {
        return size;
      }

      @Override
      public void read(long position, byte[] into, int at, int length) throws IOException {
        for (int done = 0; done < length; ) {
          long within = position + done - block.start();
          if (within < 0 || within >= block.length()) {
            block = requireNonNull(blocks.floorEntry(position + done)).getValue();
            bytes = inflate(block);
            continue;
          }
          int count = Math.min(length - done, block.length() - (int) within);
          System.arraycopy(bytes, (int) within, into, at + done, count);
          done += count;
        }
      }
    };
  }

  private byte[] inflate(Block block) throws IOException {
    byte[] stored =
        new ByteCursor(file, ByteOrder.nativeOrder())
            .seek(block.storedAt())
            .bytes(block.storedLength());
    byte[] bytes = new byte[block.length() + 1];
    Inflater inflater = new Inflater();
    try {
      inflater.setInput(stored);
      if (inflater.inflate(bytes) == block.length() && inflater.finished()) {
        return bytes;
      }
      throw new DataFormatException();
    } catch (DataFormatException e) {
      throw UnreadableSource.damaged(
          "the compressed block at byte " + Phrases.number(block.storedAt()) + " does not expand");
    } finally {
      inflater.end();
    }
  }
}
