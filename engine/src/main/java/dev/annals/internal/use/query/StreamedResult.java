package dev.annals.internal.use.query;

import dev.annals.AnnalsException;
import dev.annals.QueryResult;
import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.duckdb.StreamingConnection;
import java.sql.Array;
import java.sql.Blob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;

/** The rows of a user's statement, as plain Java values. */
final class StreamedResult implements QueryResult {
  private static final Set<String> LOCAL_TIMESTAMPS =
      Set.of("TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS");

  private final StreamingConnection streaming;
  private final String sql;
  private final @Nullable ResultSet rows;
  private final List<String> columns = new ArrayList<>();
  private final List<String> types = new ArrayList<>();

  private StreamedResult(StreamingConnection streaming, String sql, @Nullable ResultSet rows)
      throws SQLException {
    this.streaming = streaming;
    this.sql = sql;
    this.rows = rows;
    for (int i = 1; rows != null && i <= rows.getMetaData().getColumnCount(); i++) {
      columns.add(rows.getMetaData().getColumnLabel(i));
      types.add(rows.getMetaData().getColumnTypeName(i));
    }
  }

  /** Runs the statement. Closing the result closes the session. */
  static QueryResult of(DuckDbSession session, String sql, long bytesPerRow) {
    StreamingConnection streaming = new StreamingConnection(session, bytesPerRow);
    try {
      PreparedStatement statement = streaming.connection().prepareStatement(sql);
      return new StreamedResult(
          streaming, sql, statement.execute() ? statement.getResultSet() : null);
    } catch (SQLException e) {
      streaming.close();
      throw new DatabaseException(e);
    }
  }

  @Override
  public List<String> columns() {
    return List.copyOf(columns);
  }

  @Override
  public @Nullable List<@Nullable Object> next() {
    try {
      if (rows == null || !rows.next()) {
        streaming.checkComplete(sql);
        return null;
      }
      List<@Nullable Object> row = new ArrayList<>();
      for (int i = 0; i < types.size(); i++) {
        row.add(cell(rows, i));
      }
      return row;
    } catch (SQLException e) {
      // A query that fails between two fetches says only that its result is invalid.
      streaming.checkComplete(sql);
      throw new DatabaseException(e);
    }
  }

  @Override
  public void close() {
    streaming.close();
  }

  private @Nullable Object cell(ResultSet row, int index) throws SQLException {
    String type = types.get(index);
    try {
      return LOCAL_TIMESTAMPS.contains(type)
          ? row.getObject(index + 1, LocalDateTime.class)
          : plain(row.getObject(index + 1));
    } catch (DateTimeException e) {
      throw new AnnalsException(
          "the column "
              + columns.get(index)
              + " has a time that Java lacks, such as 24:00:00. Cast it to varchar",
          e);
    }
  }

  private static @Nullable Object plain(@Nullable Object value) throws SQLException {
    if (value instanceof Array array) {
      List<@Nullable Object> items = new ArrayList<>();
      for (Object item : (Object[]) array.getArray()) {
        items.add(plain(item));
      }
      return items;
    }
    if (value instanceof DuckDBStruct struct) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      for (Map.Entry<String, Object> field : struct.getMap().entrySet()) {
        fields.put(field.getKey(), plain(field.getValue()));
      }
      return fields;
    }
    if (value instanceof Blob blob) {
      return HexFormat.of().formatHex(blob.getBytes(1, (int) blob.length()));
    }
    return value instanceof OffsetDateTime moment
        ? moment.withOffsetSameInstant(ZoneOffset.UTC)
        : value;
  }
}
