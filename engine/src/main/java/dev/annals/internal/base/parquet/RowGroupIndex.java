package dev.annals.internal.base.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/** The row groups of a Parquet file by their first rows, to copy stretches of it as bytes. */
public final class RowGroupIndex {
  /** The footer's values that begin so describe the file's rows as a whole. */
  private static final String OWN_KEYS = "annals";

  private final Path file;
  private final ParquetFooter footer;
  private final NavigableMap<Long, RowGroup> byFirstRow = new TreeMap<>();

  public RowGroupIndex(Path file) throws IOException {
    this.file = file;
    this.footer = ParquetFooter.read(file);
    long row = 0;
    for (RowGroup group : footer.metadata().getRow_groups()) {
      if (group.getNum_rows() > 0) {
        byFirstRow.put(row, group);
        row += group.getNum_rows();
      }
    }
  }

  public ParquetFooter footer() {
    return footer;
  }

  /** Whether a row group begins at this row, or the file ends there. */
  public boolean isBoundary(long row) {
    return row == footer.rows() || byFirstRow.containsKey(row);
  }

  /** Writes the rows between two boundaries as a new file, without decoding them. */
  public void copy(long firstRow, long endRow, Path target) throws IOException {
    if (!isBoundary(firstRow) || !isBoundary(endRow)) {
      throw new IllegalArgumentException("the rows to copy end within a row group of " + file);
    }
    List<RowGroup> groups =
        byFirstRow.subMap(firstRow, endRow).values().stream().map(RowGroup::deepCopy).toList();
    LongSummaryStatistics bytes = new LongSummaryStatistics();
    for (RowGroup group : groups) {
      for (ColumnChunk chunk : group.getColumns()) {
        long start = ParquetFooter.start(chunk.getMeta_data());
        bytes.accept(start);
        bytes.accept(start + chunk.getMeta_data().getTotal_compressed_size());
      }
    }
    try (FileChannel out =
        FileChannel.open(target, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      out.write(ByteBuffer.wrap(ParquetFooter.MAGIC.getBytes(StandardCharsets.UTF_8)));
      long shift = out.position() - bytes.getMin();
      groups.forEach(group -> ParquetSplicer.shift(group, shift));
      ParquetSplicer.transfer(file, bytes.getMin(), bytes.getMax(), out);
      ParquetFooter.write(footerOf(groups, endRow - firstRow), out);
    }
  }

  private FileMetaData footerOf(List<RowGroup> groups, long rows) {
    FileMetaData whole = footer.metadata();
    FileMetaData copy =
        new FileMetaData(whole.getVersion(), whole.getSchema(), rows, groups)
            .setCreated_by(whole.getCreated_by())
            .setColumn_orders(whole.getColumn_orders());
    if (whole.isSetKey_value_metadata()) {
      whole.getKey_value_metadata().stream()
          .filter(pair -> !pair.getKey().startsWith(OWN_KEYS))
          .forEach(copy::addToKey_value_metadata);
    }
    return copy;
  }
}
