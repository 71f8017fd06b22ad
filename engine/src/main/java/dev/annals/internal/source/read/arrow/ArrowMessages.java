package dev.annals.internal.source.read.arrow;

import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * The schema of an Arrow file or stream, and where its batches of rows and its dictionaries lie.
 */
final class ArrowMessages {
  private static final String MAGIC = "ARROW1";

  /**
   * A batch of rows.
   *
   * @param dictionaries those that hold for it, by their id
   */
  record RowsMessage(
      long position,
      long bytes,
      long firstRow,
      int rows,
      Map<Long, DictionaryPiece> dictionaries) {}

  /** The last message of a dictionary, and the messages that it adds to. */
  static final class DictionaryPiece {
    final long position;
    final @Nullable DictionaryPiece earlier;

    DictionaryPiece(long position, @Nullable DictionaryPiece earlier) {
      this.position = position;
      this.earlier = earlier;
    }
  }

  final List<Field> fields = new ArrayList<>();
  final Map<String, String> entries = new HashMap<>();
  final List<RowsMessage> batches = new ArrayList<>();
  long rows;

  private final ByteCursor in;
  private Map<Long, DictionaryPiece> dictionaries = Map.of();

  ArrowMessages(RandomAccessBytes file) throws IOException {
    in = new ByteCursor(file, ByteOrder.LITTLE_ENDIAN);
    if (in.take("FEA1")) {
      throw new UnreadableSource(
          "this is version 1 of Feather, which Annals does not read. Read it with Arrow's"
              + " read_feather in R or Python, and write it again with write_feather");
    }
    if (in.take(MAGIC)) {
      readFooter(file.size());
    } else {
      readStream();
    }
  }

  static UnreadableSource damaged() {
    return UnreadableSource.damaged("it does not follow Arrow's format");
  }

  /** Reads a message up to its body, or returns null at the mark that ends a stream. */
  static @Nullable Message message(ByteCursor in) throws IOException {
    int length = in.i32();
    length = length == -1 ? in.i32() : length;
    return length == 0 ? null : Message.getRootAsMessage(ByteBuffer.wrap(in.bytes(length)));
  }

  /** Returns the cells' layout in a message of rows or of a dictionary. */
  static RecordBatch batch(@Nullable Message message) {
    if (message != null && message.headerType() == MessageHeader.RecordBatch) {
      return (RecordBatch) message.header(new RecordBatch());
    }
    if (message != null && message.headerType() == MessageHeader.DictionaryBatch) {
      return ((DictionaryBatch) message.header(new DictionaryBatch())).data();
    }
    throw damaged();
  }

  private void readFooter(long size) throws IOException {
    long tail = size - MAGIC.length() - Integer.BYTES;
    int length = in.seek(tail).i32();
    if (!in.take(MAGIC)) {
      throw UnreadableSource.cutShort();
    }
    Footer footer = Footer.getRootAsFooter(ByteBuffer.wrap(in.seek(tail - length).bytes(length)));
    readSchema(footer.schema());
    for (int i = 0; i < footer.dictionariesLength(); i++) {
      readBlock(footer.dictionaries(i));
    }
    for (int i = 0; i < footer.recordBatchesLength(); i++) {
      readBlock(footer.recordBatches(i));
    }
  }

  private void readBlock(Block block) throws IOException {
    if (!readMessage(block.offset())) {
      throw damaged();
    }
  }

  /** A stream does not say how long it is, so one without its end mark counts as cut short. */
  private void readStream() throws IOException {
    Message first = message(in);
    if (first == null || first.headerType() != MessageHeader.Schema) {
      throw damaged();
    }
    readSchema((Schema) first.header(new Schema()));
    for (boolean more = true; more; ) {
      more = readMessage(in.position());
    }
    if (in.remaining() > 0) {
      throw new UnreadableSource("the file goes on after the end of its Arrow stream");
    }
  }

  private void readSchema(Schema schema) {
    if (schema.endianness() != Endianness.Little) {
      throw new UnreadableSource(
          "it was written on a big-endian machine, which Annals does not read");
    }
    fields.addAll(ArrowSchemaFields.of(schema));
    for (int i = 0; i < schema.customMetadataLength(); i++) {
      KeyValue entry = schema.customMetadata(i);
      if (TableMetadata.KEYS.contains(String.valueOf(entry.key()))) {
        entries.put(entry.key(), requireNonNullElse(entry.value(), ""));
      }
    }
  }

  private boolean readMessage(long position) throws IOException {
    Message message = message(in.seek(position));
    if (message == null) {
      return false;
    }
    in.skip(message.bodyLength());
    long length = batch(message).length();
    if (length < 0 || length > Integer.MAX_VALUE) {
      throw damaged();
    }
    if (message.headerType() == MessageHeader.DictionaryBatch) {
      DictionaryBatch piece = (DictionaryBatch) message.header(new DictionaryBatch());
      Map<Long, DictionaryPiece> now = new HashMap<>(dictionaries);
      now.put(
          piece.id(), new DictionaryPiece(position, piece.isDelta() ? now.get(piece.id()) : null));
      dictionaries = now;
    } else if (length > 0) {
      batches.add(
          new RowsMessage(position, in.position() - position, rows, (int) length, dictionaries));
      rows += length;
    }
    return true;
  }
}
