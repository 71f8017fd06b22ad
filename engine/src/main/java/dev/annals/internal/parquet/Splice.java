package dev.annals.internal.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/**
 * Extends a Parquet file in place with the row groups of others, without decoding them.
 *
 * <p>This is how a file is written in order on all cores: DuckDB writes its slices side by side,
 * and they are joined here. It also lets the footer say what is known only after the last row.
 */
public final class Splice implements AutoCloseable {
  private final FileMetaData metadata;
  private final FileChannel out;

  /** Takes the file over. It is not valid Parquet again until {@link #finish}. */
  public Splice(Path file) throws IOException {
    Footer footer = Footer.read(file);
    metadata = footer.metadata();
    out =
        FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)
            .truncate(footer.start())
            .position(footer.start());
  }

  /** Moves the rows of a file with the same columns to the end of this one, and deletes it. */
  public void absorb(Path file) throws IOException {
    Footer footer = Footer.read(file);
    if (!footer.metadata().getSchema().equals(metadata.getSchema())) {
      throw new IllegalArgumentException(
          "the columns of " + file + " differ from those that it joins");
    }
    long first = Footer.MAGIC.length();
    long shift = out.position() - first;
    try (FileChannel in = FileChannel.open(file)) {
      for (long at = first; at < footer.start(); ) {
        at += in.transferTo(at, footer.start() - at, out);
      }
    }
    for (RowGroup group : footer.metadata().getRow_groups()) {
      metadata.addToRow_groups(shifted(group, shift));
    }
    metadata.setNum_rows(metadata.getNum_rows() + footer.rows());
    Files.delete(file);
  }

  public long rows() {
    return metadata.getNum_rows();
  }

  /** Sets a value in the footer. */
  public void put(String key, String value) {
    if (metadata.isSetKey_value_metadata()) {
      metadata.getKey_value_metadata().removeIf(pair -> pair.getKey().equals(key));
    }
    metadata.addToKey_value_metadata(new KeyValue(key).setValue(value));
  }

  /** Adds the checksums of the rows that it has now. */
  public void seal() throws IOException {
    put(Seal.KEY, Seal.of(out, metadata));
  }

  /** Writes the footer. */
  public void finish() throws IOException {
    long start = out.position();
    OutputStream stream = new BufferedOutputStream(Channels.newOutputStream(out));
    Util.writeFileMetaData(metadata, stream);
    stream.flush();
    int length = Math.toIntExact(out.position() - start);
    stream.write(
        ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).putInt(length).array());
    stream.write(Footer.MAGIC.getBytes(UTF_8));
    stream.flush();
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  /** Parts are written without page indexes and Bloom filters, so these are all the offsets. */
  private static RowGroup shifted(RowGroup group, long shift) {
    group.unsetOrdinal();
    if (group.isSetFile_offset()) {
      group.setFile_offset(group.getFile_offset() + shift);
    }
    for (ColumnChunk chunk : group.getColumns()) {
      ColumnMetaData column = chunk.getMeta_data();
      column.setData_page_offset(column.getData_page_offset() + shift);
      if (column.isSetDictionary_page_offset()) {
        column.setDictionary_page_offset(column.getDictionary_page_offset() + shift);
      }
      if (chunk.getFile_offset() != 0) {
        chunk.setFile_offset(chunk.getFile_offset() + shift);
      }
    }
    return group;
  }
}
