package dev.annals.internal.use.export;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.StreamingConnection;
import dev.annals.internal.sql.SqlFragments;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.LongStream;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;
import org.jooq.QueryPart;

/** The current row of a streamed query. */
final class ExportCursor {

  /** Writes one row. */
  @FunctionalInterface
  interface Visitor {
    void visit(ExportCursor row) throws IOException;
  }

  private DuckDBReadableVector[] vectors = {};
  private long inChunk;
  private long position;

  private ExportCursor() {}

  /** Visits each row in order, and returns their number. */
  static long forEach(ExportDataset rows, QueryPart query, Visitor visitor) throws IOException {
    String sql = SqlFragments.render(query);
    ExportCursor cursor = new ExportCursor();
    try (StreamingConnection streaming =
        new StreamingConnection(rows.session().another(), rows.bytesPerRow())) {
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

  /** The current row's number, from 1. */
  long position() {
    return position;
  }

  /** The column's number, or NaN if it is missing. */
  double number(int column) {
    return vectors[column].getDouble(inChunk, Double.NaN);
  }

  /** The column's text, or the empty text if it is missing. */
  String text(int column) {
    return Objects.requireNonNullElse(vectors[column].getString(inChunk), "");
  }

  /** The column's cells in the current chunk, of which this row's is at {@link #inChunk}. */
  DuckDBReadableVector vector(int column) {
    return vectors[column];
  }

  long inChunk() {
    return inChunk;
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
