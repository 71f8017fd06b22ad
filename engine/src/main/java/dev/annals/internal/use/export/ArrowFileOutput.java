package dev.annals.internal.use.export;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowBlock;
import org.apache.arrow.vector.ipc.message.ArrowDictionaryBatch;
import org.apache.arrow.vector.ipc.message.ArrowFooter;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * An Arrow file: its messages, and a footer that lists them. Arrow's own writer views its buffers
 * as ByteBuffers, which needs a JVM flag that a library cannot ask of its users. This one copies
 * them.
 */
final class ArrowFileOutput extends WriteChannel {
  private static final String MAGIC = "ARROW1";
  private static final int CONTINUATION = -1;

  private final byte[] copied = new byte[1 << 16];
  private final Schema schema;
  private final List<ArrowBlock> dictionaries = new ArrayList<>();
  private final List<ArrowBlock> batches = new ArrayList<>();

  /** In the schema, a dictionary's field has the type of its values. */
  ArrowFileOutput(Path file, Schema schema) throws IOException {
    super(FileChannel.open(file, CREATE, TRUNCATE_EXISTING, WRITE));
    this.schema = schema;
  }

  void begin() throws IOException {
    write(Utf8Text.bytes(MAGIC));
    align();
    MessageSerializer.serialize(this, schema);
  }

  void addDictionary(long id, VectorSchemaRoot values) throws IOException {
    try (ArrowDictionaryBatch batch =
        new ArrowDictionaryBatch(id, new VectorUnloader(values).getRecordBatch(), false)) {
      dictionaries.add(MessageSerializer.serialize(this, batch));
    }
  }

  void addBatch(VectorSchemaRoot rows) throws IOException {
    try (ArrowRecordBatch batch = new VectorUnloader(rows).getRecordBatch()) {
      batches.add(MessageSerializer.serialize(this, batch));
    }
  }

  /** A message of no bytes ends the stream. */
  void end() throws IOException {
    writeIntLittleEndian(CONTINUATION);
    writeIntLittleEndian(0);
    writeIntLittleEndian(
        Math.toIntExact(write(new ArrowFooter(schema, dictionaries, batches), false)));
    write(Utf8Text.bytes(MAGIC));
  }

  @Override
  public void write(ArrowBuf buffer) throws IOException {
    for (long at = buffer.readerIndex(); at < buffer.writerIndex(); at += copied.length) {
      int length = (int) Math.min(copied.length, buffer.writerIndex() - at);
      buffer.getBytes(at, copied, 0, length);
      write(ByteBuffer.wrap(copied, 0, length));
    }
  }
}
