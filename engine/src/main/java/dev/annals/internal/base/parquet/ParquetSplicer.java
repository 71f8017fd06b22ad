package dev.annals.internal.base.parquet;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;

/**
 * Extends a Parquet file in place with the row groups of others, without decoding them.
 *
 * <p>This is how a file is written in order on all cores: DuckDB writes its slices side by side,
 * and they are joined here. It also lets the footer say what is known only after the last row.
 */
public final class ParquetSplicer implements AutoCloseable {
  private final FileMetaData metadata;
  private final FileChannel out;

  /** Takes the file over. It is not valid Parquet again until {@link #finish}. */
  public ParquetSplicer(Path file) throws IOException {
    ParquetFooter footer = ParquetFooter.read(file);
    metadata = footer.metadata();
    out =
        FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)
            .truncate(footer.start())
            .position(footer.start());
  }

  /** Moves the rows of a file with the same columns to the end of this one, and deletes it. */
  public void absorb(Path file) throws IOException {
    ParquetFooter footer = ParquetFooter.read(file);
    if (!footer.metadata().getSchema().equals(metadata.getSchema())) {
      throw new IllegalArgumentException(
          "the columns of " + file + " differ from those that it joins");
    }
    long first = ParquetFooter.MAGIC.length();
    long shift = out.position() - first;
    transfer(file, first, footer.start(), out);
    for (RowGroup group : footer.metadata().getRow_groups()) {
      shift(group, shift);
      metadata.addToRow_groups(group);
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
    put(ColumnChecksums.KEY, ColumnChecksums.of(out, metadata));
  }

  /** Writes the footer. */
  public void finish() throws IOException {
    ParquetFooter.write(metadata, out);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  static void transfer(Path file, long from, long to, FileChannel out) throws IOException {
    try (FileChannel in = FileChannel.open(file)) {
      for (long at = from; at < to; ) {
        at += in.transferTo(at, to - at, out);
      }
    }
  }

  /** Parts are written without page indexes and Bloom filters, so these are all the offsets. */
  static void shift(RowGroup group, long shift) {
    group.unsetOrdinal();
    if (group.isSetFile_offset()) {
      group.setFile_offset(group.getFile_offset() + shift);
    }
    for (ColumnChunk chunk : group.getColumns()) {
      shift(chunk.getMeta_data(), shift);
      if (chunk.getFile_offset() != 0) {
        chunk.setFile_offset(chunk.getFile_offset() + shift);
      }
    }
  }

  static void shift(ColumnMetaData column, long shift) {
    column.setData_page_offset(column.getData_page_offset() + shift);
    if (column.isSetDictionary_page_offset()) {
      column.setDictionary_page_offset(column.getDictionary_page_offset() + shift);
    }
  }
}
