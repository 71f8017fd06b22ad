package dev.annals.internal.use.query;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.annals.internal.base.duckdb.DuckDbSession;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** A HikariCP pool of connections to the database of one session. It starts when first used. */
final class ConnectionPool implements AutoCloseable {
  private static final int MIN_CONNECTIONS = 16;

  private final DuckDbSession session;
  private final Map<Object, HikariDataSource> pools = new HashMap<>();
  private final Runnable check;
  private boolean closed;

  /** Closing the pool closes the session. The check runs before each connection is handed out. */
  ConnectionPool(DuckDbSession session, Runnable check) {
    this.check = check;
    this.session = session;
  }

  DataSource dataSource() {
    return dataSource(this, "");
  }

  /**
   * The owner's own pool. Each of its connections first runs {@code setup}, unless that is empty.
   */
  synchronized DataSource dataSource(Object owner, String setup) {
    if (closed) {
      throw new IllegalStateException("it is closed");
    }
    return pools.computeIfAbsent(owner, key -> start(setup));
  }

  private HikariDataSource start(String setup) {
    HikariConfig config = new HikariConfig();
    config.setDataSource(new DuplicatingDataSource(session.connection()));
    config.setReadOnly(session.connection().isReadOnly());
    config.setConnectionInitSql(setup.isEmpty() ? null : setup);
    config.setMinimumIdle(0);
    config.setMaximumPoolSize(
        Math.max(MIN_CONNECTIONS, 2 * Runtime.getRuntime().availableProcessors()));
    return new HikariDataSource(config) {
      @Override
      public Connection getConnection() throws SQLException {
        check.run();
        return super.getConnection();
      }
    };
  }

  /** Closes the owner's pool, and no other. */
  synchronized void close(Object owner) {
    Optional.ofNullable(pools.remove(owner)).ifPresent(HikariDataSource::close);
  }

  @Override
  public synchronized void close() {
    closed = true;
    try (session) {
      pools.values().forEach(HikariDataSource::close);
    }
  }

  /** Duplicates an open connection, since no URL leads to its database in memory. */
  private record DuplicatingDataSource(DuckDBConnection first) implements DataSource {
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
