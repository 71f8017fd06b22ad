package dev.annals.internal.source.read;

import dev.annals.internal.source.read.vector.SliceDecoder;
import dev.annals.internal.source.read.vector.VectorScans;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Field;
import org.jooq.Table;

/**
 * Consecutive rows of a source.
 *
 * @param rows a table that each column's {@link SourceColumn#value()} is an expression over
 * @param bytes how much of the file it covers
 * @param groupRows the most rows to gather in a row group
 * @param parallel whether DuckDB should spread it over its own threads
 */
public record RowSlice(Table<?> rows, long bytes, int groupRows, boolean parallel) {
  static final long WORTH_SPREADING = 4L << 20;

  /** A whole file that one of DuckDB's own readers scans. */
  public static RowSlice whole(Table<?> rows, long bytes, int groupRows) {
    return new RowSlice(rows, bytes, groupRows, bytes > WORTH_SPREADING);
  }

  /** A decoder's slices. They have about so many rows, and each should be one row group. */
  public static List<RowSlice> of(VectorScans.Offer decoder, int sliceRows) {
    List<RowSlice> slices = new ArrayList<>();
    for (long bytes : decoder.sliceBytes()) {
      slices.add(new RowSlice(decoder.slice(slices.size()), bytes, 2 * sliceRows, false));
    }
    return slices;
  }

  public RowSlice serial() {
    return new RowSlice(rows, bytes, groupRows, false);
  }

  /** The name of a column of {@link #rows}, by position, so that no name in a file can clash. */
  public static Field<Object> column(int index) {
    return SliceDecoder.column(index);
  }
}
