package dev.annals.internal.read;

import dev.annals.internal.sql.Sql;
import org.jooq.Field;
import org.jooq.Table;

/**
 * Consecutive rows of a source.
 *
 * @param rows a table that each column's {@link SourceColumn#value()} is an expression over
 * @param bytes how much of the file it covers
 * @param groupRows the most rows to gather in a row group
 */
public record Slice(Table<?> rows, long bytes, int groupRows) {

  /** The name of a column of {@link #rows}, by position, so that no name in a file can clash. */
  public static Field<Object> column(int index) {
    return Sql.column("c" + index);
  }
}
