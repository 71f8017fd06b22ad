package dev.annals.internal.duckdb;

import dev.annals.internal.sql.Sql;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** One connection, for one thread at a time. */
public final class Session implements AutoCloseable {
  /** Makes a value of the current row. */
  @FunctionalInterface
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final DuckDBConnection connection;

  Session(DuckDBConnection connection) {
    this.connection = connection;
  }

  /** Another connection to the same database, with its own temporary tables. */
  public Session another() {
    try {
      return new Session(connection.duplicate());
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
  }

  public DuckDBConnection connection() {
    return connection;
  }

  public void execute(String template, QueryPart... parts) {
    execute(DSL.sql(template, parts));
  }

  // Prepared, because Statement.execute can hide the cause of a failure.
  public void execute(QueryPart statement) {
    try (PreparedStatement prepared = connection.prepareStatement(Sql.render(statement))) {
      prepared.execute();
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
  }

  public <T> List<T> list(QueryPart query, RowReader<T> reader) {
    try (PreparedStatement prepared = connection.prepareStatement(Sql.render(query));
        ResultSet rows = prepared.executeQuery()) {
      List<T> values = new ArrayList<>();
      while (rows.next()) {
        values.add(reader.read(rows));
      }
      return values;
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
  }

  /** The one number that a query gives. */
  public long number(String template, QueryPart... parts) {
    return list(DSL.sql(template, parts), row -> row.getLong(1)).get(0);
  }

  /** Adds rows of strings, integers, longs, doubles, booleans and nulls to a table. */
  public void append(String schema, String table, List<@Nullable Object[]> rows) {
    try (DuckDBAppender appender = connection.createAppender(schema, table)) {
      for (@Nullable Object[] row : rows) {
        appender.beginRow();
        for (Object value : row) {
          append(appender, value);
        }
        appender.endRow();
      }
      appender.flush();
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
  }

  private static void append(DuckDBAppender appender, @Nullable Object value) throws SQLException {
    if (value == null) {
      appender.appendNull();
    } else if (value instanceof Integer number) {
      appender.append(number);
    } else if (value instanceof Long number) {
      appender.append(number);
    } else if (value instanceof Double number) {
      appender.append(number);
    } else if (value instanceof Boolean flag) {
      appender.append(flag);
    } else {
      appender.append((String) value);
    }
  }
}
