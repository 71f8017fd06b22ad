package dev.annals.internal.use.export;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.Session;
import dev.annals.internal.base.duckdb.Streaming;
import dev.annals.internal.sql.Sql;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.LongStream;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;
import org.jooq.QueryPart;

/** The current row of a streamed query whose columns are doubles and texts. */
final class Cursor {

  /** Writes one row. */
  @FunctionalInterface
  interface Visitor {
    void visit(Cursor row) throws IOException;
  }

  private DuckDBReadableVector[] vectors = {};
  private long inChunk;
  private long position;

  private Cursor() {}

  /** Visits each row in order, and returns their number. */
  static long forEach(Session session, QueryPart query, Visitor visitor) throws IOException {
    String sql = Sql.render(query);
    Cursor cursor = new Cursor();
    try (Streaming streaming = new Streaming(session.another())) {
      try (DuckDBPreparedStatement statement =
              (DuckDBPreparedStatement) streaming.connection().prepareStatement(sql);
          DuckDBChunkedResult result = statement.query()) {
        while (result.nextChunk()) {
          cursor.visit(result.chunk(), visitor);
        }
      }
      streaming.checkComplete(sql);
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
    return cursor.position;
  }

  /** Counts from 1. */
  long position() {
    return position;
  }

  /** NaN if it is missing. */
  double number(int column) {
    return vectors[column].getDouble(inChunk, Double.NaN);
  }

  /** Empty if it is missing. */
  String text(int column) {
    return Objects.requireNonNullElse(vectors[column].getString(inChunk), "");
  }

  private void visit(DuckDBDataChunkReader chunk, Visitor visitor) throws IOException {
    vectors =
        LongStream.range(0, chunk.columnCount())
            .mapToObj(chunk::vector)
            .toArray(DuckDBReadableVector[]::new);
    long rows = chunk.rowCount();
    for (inChunk = 0; inChunk < rows; inChunk++) {
      position++;
      visitor.visit(this);
    }
  }
}
