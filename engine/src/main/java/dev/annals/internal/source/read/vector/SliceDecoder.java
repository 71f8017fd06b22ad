package dev.annals.internal.source.read.vector;

import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.sql.SqlFragments;
import java.io.IOException;
import java.util.List;
import org.jooq.Field;

/**
 * A file's rows, in slices that are decoded independently. Their cells go straight into Parquet
 * pages, or through {@link VectorScans} to DuckDB.
 */
public interface SliceDecoder {
  /** The name in SQL of the column at this position. */
  static Field<Object> column(int index) {
    return SqlFragments.column("c" + index);
  }

  List<ColumnStorage> storages();

  /** How much of the file each slice covers. There is at least one. */
  List<Long> sliceBytes();

  /** A cursor at the first row of a slice. */
  Cursor open(int slice) throws IOException;

  /** The rows of one slice. */
  @FunctionalInterface
  interface Cursor {
    /**
     * Decodes a batch of at most so many rows, a column at a time.
     *
     * @return its rows, and 0 at the end
     * @throws CellMisfit at the end at the latest, if the slice's cells must not be used
     */
    int next(int most, ColumnSink sink) throws IOException;
  }

  /** Receives the columns of a batch. One that is not put is missing in all its rows. */
  interface ColumnSink {
    /** Whether the column is needed. One that is not may still be put. */
    boolean wants(int column);

    /** Copies the cells, so that the batch can be filled again. */
    void put(int column, CellBatch cells);
  }
}
