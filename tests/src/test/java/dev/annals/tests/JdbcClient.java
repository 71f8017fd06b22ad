package dev.annals.tests;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.duckdb.DuckDBConnection;

/**
 * Runs SQL with nothing but the JDBC driver, as another program would. Starting DuckDB takes ten
 * times as long as attaching a file, so all tests share one instance and attach their databases.
 */
final class JdbcClient {
  private static DuckDBConnection shared;

  private JdbcClient() {}

  /**
   * Returns each row as its cells joined by "|".
   *
   * @param database a database's file, or "" for none
   */
  static List<String> rows(String database, String sql) {
    try (Connection connection = connect()) {
      return database.isEmpty() ? run(connection, sql) : runAttached(connection, database, sql);
    } catch (SQLException e) {
      throw new AssertionError(sql, e);
    }
  }

  private static synchronized Connection connect() throws SQLException {
    if (shared == null) {
      shared = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:;threads=1");
      run(shared, "set enable_external_file_cache = false");
    }
    return shared.duplicate();
  }

  private static synchronized List<String> runAttached(
      Connection connection, String database, String sql) throws SQLException {
    try {
      run(connection, "attach '" + database.replace("'", "''") + "' as registers");
    } catch (SQLException openInThisProcess) {
      try (Connection direct = DriverManager.getConnection("jdbc:duckdb:" + database)) {
        return run(direct, sql);
      }
    }
    try (Connection attached = connect()) {
      run(attached, "use registers");
      return run(attached, sql);
    } finally {
      run(connection, "detach registers");
    }
  }

  private static List<String> run(Connection connection, String sql) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      List<String> lines = new ArrayList<>();
      ResultSet rows = statement.execute() ? statement.getResultSet() : null;
      while (rows != null && rows.next()) {
        StringJoiner line = new StringJoiner("|");
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          line.add(rows.getString(i));
        }
        lines.add(line.toString());
      }
      return lines;
    }
  }
}
