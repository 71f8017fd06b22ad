package dev.annals.internal.parquet;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.duckdb.Session;
import java.nio.file.Path;
import org.jooq.QueryPart;

/** Writes the rows of a query to a Parquet file, in order. */
public final class ParquetWriter {
  private static final long GROUP_BYTES = 96L << 20;
  private static final int BYTES_PER_CELL = 16;
  private static final int MIN_GROUP_ROWS = 2048;
  private static final int MAX_GROUP_ROWS = 122_880;

  /** DuckDB sets each column's dictionary aside in full, which for thousands of columns adds up. */
  private static final int ROWS_PER_DICTIONARY_ENTRY = 10;

  private ParquetWriter() {}

  /** How many rows make a row group that a thread can hold in a bounded amount of memory. */
  public static int groupRows(int columns, long bytesPerRow) {
    long rows = GROUP_BYTES / (bytesPerRow + (long) columns * BYTES_PER_CELL + 1);
    return (int) Math.max(MIN_GROUP_ROWS, Math.min(MAX_GROUP_ROWS, rows));
  }

  /** Zstandard at level 1 is as quick as Snappy here, and its files are a third smaller. */
  public static void write(Session session, QueryPart rows, Path file, int groupRows) {
    session.execute(
        "copy ({0}) to {1} (format parquet, compression zstd, compression_level 1, row_group_size"
            + " {2}, dictionary_size_limit {3}, write_bloom_filter false, use_tmp_file false)",
        rows,
        inline(file.toString()),
        inline(groupRows),
        inline(Math.min(groupRows, MAX_GROUP_ROWS) / ROWS_PER_DICTIONARY_ENTRY));
  }
}
