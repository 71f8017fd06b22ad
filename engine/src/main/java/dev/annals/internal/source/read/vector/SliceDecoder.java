package dev.annals.internal.source.read.vector;

import dev.annals.internal.sql.SqlFragments;
import java.io.IOException;
import java.util.List;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBWritableVector;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/** A binary file's rows, in slices that are decoded independently. */
public interface SliceDecoder {
  /** The name in SQL of the vector at this position. */
  static Field<Object> column(int index) {
    return SqlFragments.column("c" + index);
  }

  /** The type of each vector. */
  List<DuckDBColumnType> types();

  /** A cursor at the first row of a slice. */
  Cursor open(int slice) throws IOException;

  /** The rows of one slice. */
  @FunctionalInterface
  interface Cursor {
    /** Fills the chunk, whose cells all start as NULL. Returns its rows, and 0 at the end. */
    int fill(Chunk chunk) throws IOException;
  }

  /** Room for some rows of the columns that a query wants. */
  interface Chunk {
    int capacity();

    /** Returns a column's vector, or null if the query does not want the column. */
    @Nullable DuckDBWritableVector vector(int column);
  }
}
