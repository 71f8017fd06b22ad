package dev.annals.internal.base.duckdb;

import dev.annals.internal.sql.SqlFragments;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.QueryProgress;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** One connection, for one thread at a time. */
public final class DuckDbSession implements AutoCloseable {
  /** Makes a value of the current row. */
  @FunctionalInterface
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final DuckDBConnection connection;

  private final Semaphore cores;
  private final int coresPerStatement;
  private volatile @Nullable DuckDBPreparedStatement running;

  DuckDbSession(DuckDBConnection connection) {
    this(connection, new Semaphore(0), 0);
  }

  private DuckDbSession(DuckDBConnection connection, Semaphore cores, int coresPerStatement) {
    this.connection = connection;
    this.cores = cores;
    this.coresPerStatement = coresPerStatement;
  }

  /** Another connection to the same database, with its own temporary tables. */
  public DuckDbSession another() {
    return taking(cores, coresPerStatement);
  }

  /** Returns another connection, whose statements each wait for that many of the shared cores. */
  public DuckDbSession taking(Semaphore shared, int count) {
    try {
      return new DuckDbSession(connection.duplicate(), shared, count);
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

  public void execute(QueryPart statement) {
    run(statement, PreparedStatement::execute);
  }

  public <T> List<T> list(QueryPart query, RowReader<T> reader) {
    return run(
        query,
        prepared -> {
          try (ResultSet rows = prepared.executeQuery()) {
            List<T> values = new ArrayList<>();
            while (rows.next()) {
              values.add(reader.read(rows));
            }
            return values;
          }
        });
  }

  /** Lets other threads ask how far its statements have come. */
  public void trackProgress() {
    execute(
        "set enable_progress_bar = true; set enable_progress_bar_print = false; set"
            + " progress_bar_time = 0");
  }

  /** How much of the running statement is done, from 0 to 1. */
  public double progress() {
    DuckDBPreparedStatement statement = running;
    try {
      QueryProgress progress = statement == null ? null : statement.getQueryProgress();
      return progress == null ? 0 : Math.max(0, progress.getPercentage() / 100);
    } catch (SQLException ended) {
      return 0;
    }
  }

  private interface StatementAction<T> {
    T apply(PreparedStatement prepared) throws SQLException;
  }

  // Prepared, because Statement.execute can hide the cause of a failure.
  private <T> T run(QueryPart statement, StatementAction<T> action) {
    String sql = SqlFragments.render(statement);
    cores.acquireUninterruptibly(coresPerStatement);
    try (PreparedStatement prepared = connection.prepareStatement(sql)) {
      running = prepared.unwrap(DuckDBPreparedStatement.class);
      return action.apply(prepared);
    } catch (SQLException e) {
      throw new DatabaseException(e);
    } finally {
      running = null;
      cores.release(coresPerStatement);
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
