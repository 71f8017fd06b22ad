package dev.annals.internal.query;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.annals.internal.duckdb.Session;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** A HikariCP pool of connections to the database of one session. It starts when first used. */
final class Pool implements AutoCloseable {
  private static final int MIN_CONNECTIONS = 16;

  private final Session session;
  private @Nullable HikariDataSource pool;
  private final Runnable check;
  private boolean closed;

  /** Takes the session over. The check runs before each connection is handed out. */
  Pool(Session session, Runnable check) {
    this.check = check;
    this.session = session;
  }

  synchronized DataSource dataSource() {
    if (closed) {
      throw new IllegalStateException("it is closed");
    }
    if (pool == null) {
      HikariConfig config = new HikariConfig();
      config.setDataSource(new Siblings(session.connection()));
      config.setReadOnly(session.connection().isReadOnly());

      config.setMinimumIdle(0);
      config.setMaximumPoolSize(
          Math.max(MIN_CONNECTIONS, 2 * Runtime.getRuntime().availableProcessors()));
      pool =
          new HikariDataSource(config) {
            @Override
            public Connection getConnection() throws SQLException {
              check.run();
              return super.getConnection();
            }
          };
    }
    return pool;
  }

  @Override
  public synchronized void close() {
    closed = true;
    try (session) {
      if (pool != null) {
        pool.close();
      }
    }
  }

  /** New connections to the database of an open one, which for one in memory no URL can give. */
  private record Siblings(DuckDBConnection first) implements DataSource {
    @Override
    public Connection getConnection() throws SQLException {
      return first.duplicate();
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
      return getConnection();
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
      return null;
    }

    @Override
    public void setLogWriter(PrintWriter out) {}

    @Override
    public void setLoginTimeout(int seconds) {}

    @Override
    public int getLoginTimeout() {
      return 0;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
      throw new SQLFeatureNotSupportedException();
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
      throw new SQLException("it wraps nothing");
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
      return false;
    }
  }
}
