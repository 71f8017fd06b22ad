package dev.annals.internal.base.duckdb;

import dev.annals.AnnalsException;
import java.net.URL;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Opens DuckDB databases. None of them ever downloads an extension. */
public final class DuckDbOpener {

  private static final String URL = "jdbc:duckdb:";
  private static final Pattern HOLDER =
      Pattern.compile("(?:lock is held in|already open in)\\s+(.*?\\(PID \\d+\\))", Pattern.DOTALL);
  private static final String OPEN_IN_THIS_PROCESS = "different configuration";

  private DuckDbOpener() {}

  /**
   * A database of its own in memory.
   *
   * @param spill where it may write what does not fit in memory, or null for nowhere
   */
  public static DuckDbSession inMemory(@Nullable Path spill) {
    Properties settings = new Properties();
    settings.setProperty("temp_directory", spill == null ? "" : spill.toString());
    try {
      return connect(URL, false, settings);
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
  }

  /**
   * The driver ends a path at a semicolon, and DuckDB misplaces the log of one with a question
   * mark.
   */
  public static void checkPath(Path file) {
    if (file.toString().contains(";") || file.toString().contains("?")) {
      throw new AnnalsException(
          "DuckDB cannot keep a database in a folder with ; or ? in its path. Choose another, or"
              + " rename it");
    }
  }

  public static DuckDbSession forWriting(Path file) {
    checkPath(file);
    try {
      return connect(URL + file, false, new Properties());
    } catch (SQLException e) {
      throw refusal(e);
    }
  }

  public static DuckDbSession forReading(Path file) {
    checkPath(file);
    try {
      return connect(URL + file, true, new Properties());
    } catch (SQLException e) {
      // Within one process, DuckDB shares a file only among connections of the same mode.
      if (String.valueOf(e.getMessage()).contains(OPEN_IN_THIS_PROCESS)) {
        return forWriting(file);
      }
      throw refusal(e);
    }
  }

  private static DuckDbSession connect(String url, boolean readOnly, Properties settings)
      throws SQLException {
    settings.setProperty("duckdb_api", "jdbc");
    DuckDBConnection connection = DuckDBConnection.newConnection(url, readOnly, null, settings);
    try (Statement statement = connection.createStatement()) {
      statement.execute("set autoinstall_known_extensions = false");
      // Training FSST on each text column of the dictionary doubles the time of a checkpoint.
      statement.execute("set disabled_compression_methods = 'fsst'");
    }
    return new DuckDbSession(connection);
  }

  private static AnnalsException refusal(SQLException failure) {
    String message = String.valueOf(failure.getMessage());
    Matcher holder = HOLDER.matcher(message);
    if (holder.find()) {
      return new AnnalsException(
          "the database is open in " + holder.group(1) + ". Close it there", failure);
    }
    if (message.contains(OPEN_IN_THIS_PROCESS)) {
      return new AnnalsException(
          "the database is open elsewhere in this program. Close that connection", failure);
    }
    if (message.contains("Could not set lock")) {
      return new AnnalsException(
          "the database is open in another program. Close it there", failure);
    }
    return new DatabaseException(failure);
  }
}
