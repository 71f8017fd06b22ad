package dev.annals.internal.use.query;

import dev.annals.internal.base.duckdb.StreamingConnection;
import dev.annals.internal.sql.SqlFragments;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.Cursor;
import org.jooq.Record;
import org.jooq.SQLDialect;
import org.jooq.Select;
import org.jooq.exception.DataAccessException;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The rows of a selection, on a connection of their own that ends with them. */
final class RecordStream implements AutoCloseable {
  private final StreamingConnection streaming;
  private final String query;
  private final Cursor<Record> cursor;
  private final Set<RecordStream> open;

  /** Closing the stream closes the connection, and takes the stream out of {@code open}. */
  RecordStream(StreamingConnection streaming, Select<Record> select, Set<RecordStream> open) {
    this.streaming = streaming;
    this.query = SqlFragments.render(select);
    this.open = open;
    try {
      cursor = DSL.using(streaming.connection(), SQLDialect.DUCKDB).fetchLazy(select);
    } catch (RuntimeException e) {
      streaming.close();
      throw e;
    }
    open.add(this);
  }

  Stream<Record> stream() {
    return Stream.iterate(next(), Objects::nonNull, previous -> next()).onClose(this::close);
  }

  @Override
  public void close() {
    open.remove(this);
    streaming.close();
  }

  private @Nullable Record next() {
    Record row = fetch();
    if (row == null) {
      try {
        streaming.checkComplete(query);
      } finally {
        close();
      }
    }
    return row;
  }

  /** A query that fails between two fetches says only that its result is invalid. */
  private @Nullable Record fetch() {
    try {
      return cursor.fetchNext();
    } catch (DataAccessException e) {
      streaming.checkComplete(query);
      throw e;
    }
  }
}
