package dev.annals.internal.source.read.arrow;

import dev.annals.internal.source.read.StreamCompression;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.compression.NoCompressionCodec;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Loads single columns of one message into Arrow's vectors, which last until it is closed.
 *
 * <p>Arrow's own readers load every column, and need the JVM flag {@code --add-opens}, since they
 * view their memory as a ByteBuffer. This copies through an array.
 */
final class ArrowBatchLoader implements AutoCloseable {
  static final long MAX_BYTES = 4L << 30;

  private static final long SPARE_BYTES = 16 << 20;
  private static final int SPARE_TIMES = 32;
  private static final int PIECE = 1 << 16;
  private static final long NOT_COMPRESSED = -1;

  private final RandomAccessBytes file;
  private final RecordBatch batch;
  private final long body;
  private final BufferAllocator allocator;
  private final List<FieldVector> vectors = new ArrayList<>();

  ArrowBatchLoader(RandomAccessBytes file, long position) throws IOException {
    this.file = file;
    ByteCursor in = new ByteCursor(file, ByteOrder.LITTLE_ENDIAN).seek(position);
    batch = ArrowMessages.batch(ArrowMessages.message(in));
    body = in.position();
    allocator = new RootAllocator(MAX_BYTES);
  }

  /** Loads a {@link ArrowLayout#plain plain} field, which follows fields of this layout. */
  FieldVector load(Field field, ArrowLayout before) throws IOException {
    ArrowLayout after = before.and(field);
    if (after.nodes() > batch.nodesLength()
        || after.views() > batch.variadicBufferCountsLength()
        || endOfBuffers(after) > batch.buffersLength()
        || batch.nodes(before.nodes()).length() != batch.length()) {
      throw ArrowMessages.damaged();
    }
    FieldVector vector = field.createVector(allocator);
    vectors.add(vector);
    List<ArrowBuf> buffers = new ArrayList<>();
    try {
      for (int i = endOfBuffers(before); i < endOfBuffers(after); i++) {
        read(batch.buffers(i), buffers);
      }
      try (ArrowRecordBatch column =
          new ArrowRecordBatch(
              (int) batch.length(),
              IntStream.range(before.nodes(), after.nodes()).mapToObj(this::node).toList(),
              buffers,
              NoCompressionCodec.DEFAULT_BODY_COMPRESSION,
              IntStream.range(before.views(), after.views())
                  .mapToObj(batch::variadicBufferCounts)
                  .toList(),
              false)) {
        fill(vector, field, column);
      }
      return vector;
    } finally {
      buffers.forEach(ArrowBuf::close);
    }
  }

  /** About how many bytes a row has in the columns that are loaded. */
  long bytesPerRow() {
    return allocator.getAllocatedMemory() / Math.max(1, batch.length());
  }

  @Override
  public void close() {
    vectors.forEach(FieldVector::close);
    allocator.close();
  }

  /** Arrow grows a vector to whatever length a batch claims, so it gets room only for null bits. */
  private void fill(FieldVector vector, Field field, ArrowRecordBatch column) {
    long bytes = column.getBuffers().stream().mapToLong(ArrowBuf::capacity).sum();
    allocator.setLimit(allocator.getAllocatedMemory() + SPARE_BYTES + SPARE_TIMES * bytes);
    try {
      new VectorLoader(new VectorSchemaRoot(List.of(field), List.of(vector), 0)).load(column);
    } catch (OutOfMemoryException e) {
      throw ArrowMessages.damaged();
    } finally {
      allocator.setLimit(MAX_BYTES);
    }
  }

  private ArrowFieldNode node(int index) {
    FieldNode node = batch.nodes(index);
    return new ArrowFieldNode(node.length(), node.nullCount());
  }

  private int endOfBuffers(ArrowLayout layout) {
    long end = layout.buffers();
    for (int i = 0; i < layout.views(); i++) {
      end += batch.variadicBufferCounts(i);
    }
    return Math.toIntExact(end);
  }

  /** Reads a buffer. In a compressed batch, each begins with its expanded length. */
  private void read(Buffer stored, List<ArrowBuf> into) throws IOException {
    ByteCursor in = new ByteCursor(file, ByteOrder.LITTLE_ENDIAN).seek(body).skip(stored.offset());
    if (stored.length() < 0 || stored.length() > in.remaining()) {
      throw ArrowMessages.damaged();
    }
    long end = in.position() + stored.length();
    long expanded = batch.compression() == null || stored.length() == 0 ? NOT_COMPRESSED : in.i64();
    long length = expanded == NOT_COMPRESSED ? end - in.position() : expanded;
    StreamCompression.checkExpansion(length, stored.length());
    ArrowBuf buffer = allocator.buffer(length);
    into.add(buffer);
    try (InputStream plain =
        expanded == NOT_COMPRESSED || length == 0
            ? new SpanStream(in, end)
            : decompressed(in, end, length)) {
      byte[] piece = new byte[(int) Math.min(PIECE, length)];
      for (long left = length; left > 0; left -= piece.length) {
        int count = (int) Math.min(piece.length, left);
        if (plain.readNBytes(piece, 0, count) < count) {
          throw ArrowMessages.damaged();
        }
        buffer.writeBytes(piece, 0, count);
      }
      // Reading to the end also checks any checksum.
      if (plain.read() >= 0) {
        throw ArrowMessages.damaged();
      }
    }
  }

  private InputStream decompressed(ByteCursor in, long end, long length) throws IOException {
    return batch.compression().codec() == CompressionType.ZSTD
        ? StreamCompression.ZSTANDARD.open(new SpanStream(in, end))
        : new Lz4FrameStream(in, length);
  }

  /** The bytes from a cursor up to a position. */
  private static final class SpanStream extends InputStream {
    private final ByteCursor in;
    private final long end;

    SpanStream(ByteCursor in, long end) {
      this.in = in;
      this.end = end;
    }

    @Override
    public int read() throws IOException {
      return in.position() < end ? in.u8() : -1;
    }

    @Override
    public int read(byte[] into, int at, int wanted) throws IOException {
      if (in.position() >= end) {
        return wanted == 0 ? 0 : -1;
      }
      ByteBuffer window = in.need(1);
      int count = (int) Math.min(Math.min(wanted, window.remaining()), end - in.position());
      window.get(into, at, count);
      return count;
    }
  }
}
