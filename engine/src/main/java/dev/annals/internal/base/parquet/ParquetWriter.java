package dev.annals.internal.base.parquet;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.sql.SqlFragments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Writes the rows of a query to a Parquet file, in order. */
public final class ParquetWriter {
  private static final long GROUP_BYTES = 96L << 20;
  private static final int BYTES_PER_CELL = 16;
  private static final int MIN_GROUP_ROWS = 2048;
  static final int MAX_GROUP_ROWS = 122_880;

  /** The most that a row group of Annals' own pages holds, before compression. */
  static final long MOST_ENCODED_BYTES = 64L << 20;

  /** Zstandard at level 1 is as quick as Snappy here, and its files are a third smaller. */
  static final int ZSTD_LEVEL = 1;

  /** DuckDB sets each column's dictionary aside in full, which for thousands of columns adds up. */
  private static final int ROWS_PER_DICTIONARY_ENTRY = 10;

  private ParquetWriter() {}

  /** About how many bytes DuckDB needs to hold a row that is stored in so many. */
  public static long heldBytes(int columns, long bytesPerRow) {
    return bytesPerRow + (long) columns * BYTES_PER_CELL;
  }

  /** How many rows make a row group that a thread can hold in a bounded amount of memory. */
  public static int groupRows(int columns, long bytesPerRow) {
    long rows = GROUP_BYTES / (heldBytes(columns, bytesPerRow) + 1);
    return (int) Math.max(MIN_GROUP_ROWS, Math.min(MAX_GROUP_ROWS, rows));
  }

  /** How many rows make a decoder's slice. Of long rows it has fewer than DuckDB's least group. */
  public static int sliceRows(int columns, long bytesPerRow) {
    long fitting = MOST_ENCODED_BYTES * 3 / 4 / (bytesPerRow + 1);
    return (int) Math.max(1, Math.min(groupRows(columns, bytesPerRow), fitting));
  }

  /**
   * Writes these columns of a table. If they need {@link ColumnBands}, the session must be a serial
   * one, whose row groups do not vary.
   */
  public static void write(
      DuckDbSession session,
      List<? extends Field<?>> columns,
      QueryPart table,
      Path file,
      int groupRows)
      throws IOException {
    if (!ColumnBands.areNeeded(columns.size())) {
      write(
          session,
          DSL.sql("select {0} from {1}", SqlFragments.selectList(columns), table),
          file,
          groupRows);
      return;
    }
    List<Path> bands = new ArrayList<>();
    try {
      for (List<? extends Field<?>> band : ColumnBands.of(columns)) {
        bands.add(file.resolveSibling(file.getFileName() + "." + bands.size()));
        write(session, band, table, bands.get(bands.size() - 1), groupRows);
      }
      ColumnBands.join(bands, file);
    } finally {
      for (Path band : bands) {
        Files.deleteIfExists(band);
      }
    }
  }

  public static void write(DuckDbSession session, QueryPart rows, Path file, int groupRows) {
    session.execute(
        "copy ({0}) to {1} (format parquet, compression zstd, compression_level {4}, row_group_size"
            + " {2}, dictionary_size_limit {3}, write_bloom_filter false, use_tmp_file false)",
        rows,
        inline(file.toString()),
        inline(groupRows),
        inline(Math.min(groupRows, MAX_GROUP_ROWS) / ROWS_PER_DICTIONARY_ENTRY),
        inline(ZSTD_LEVEL));
  }
}
