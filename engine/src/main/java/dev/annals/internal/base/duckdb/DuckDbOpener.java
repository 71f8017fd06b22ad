package dev.annals.internal.base.duckdb;

import static java.util.Objects.requireNonNull;
import static org.jooq.impl.DSL.inline;

import dev.annals.AnnalsException;
import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.io.WindowsPaths;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.UserNotice;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * Opens DuckDB databases. Each keeps to the usual {@link MemoryBudget}, and none ever downloads an
 * extension.
 */
public final class DuckDbOpener {
  private static final String URL = "jdbc:duckdb:";
  private static final Pattern HOLDER =
      Pattern.compile("(?:lock is held in|already open in)\\s+(.*?\\(PID \\d+\\))", Pattern.DOTALL);
  private static final String OPEN_IN_THIS_PROCESS = "different configuration";

  private DuckDbOpener() {}

  /**
   * Opens a new database in memory.
   *
   * @param spill where it may write what does not fit in memory, or null for nowhere
   */
  public static DuckDbSession inMemory(@Nullable Path spill) {
    Properties settings = new Properties();
    settings.setProperty("temp_directory", spill == null ? "" : spill.toString());
    MemoryBudget budget = MemoryBudget.usual();
    settings.setProperty("memory_limit", budget.databaseBytes() + "B");
    settings.setProperty("threads", Integer.toString(budget.threads()));
    try {
      return connect(URL, false, settings);
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
  }

  /** Refuses, before any work is done, a database in whose folder DuckDB cannot write a store. */
  public static void checkPath(Path file) {
    DuckDbPaths.checkStore(requireNonNull(file.toAbsolutePath().getParent()));
    DuckDbPaths.checkDatabase(file);
  }

  public static DuckDbSession forWriting(Path file) {
    return open(file, false);
  }

  public static DuckDbSession forReading(Path file) {
    return open(file, true);
  }

  /**
   * Opens a database for queries that may not fit in memory. By default all its readers would spill
   * to the same files.
   *
   * @param spill where it may write what does not fit in memory, or null for nowhere
   */
  public static DuckDbSession forQueries(Path file, @Nullable Path spill) {
    DuckDbSession session = forReading(file);
    try {
      session.execute("set temp_directory = {0}", inline(spill == null ? "" : spill.toString()));
    } catch (DatabaseException alreadySpilling) {
      // Another connection of this process shares the database, whose folder is then fixed.
    }
    return session;
  }

  private static DuckDbSession open(Path file, boolean readOnly) {
    DuckDbPaths.checkDatabase(file);
    try {
      // As settings of the connection, these would shut out other connections of this process.
      DuckDbSession session = connectOnceFree(file, readOnly);
      MemoryBudget budget = MemoryBudget.usual();
      budget.limit(session, budget.threads());
      return session;
    } catch (SQLException e) {
      // Within one process, DuckDB shares a file only among connections of the same mode.
      if (readOnly && String.valueOf(e.getMessage()).contains(OPEN_IN_THIS_PROCESS)) {
        return forWriting(file);
      }
      throw refusal(e);
    }
  }

  /**
   * On Windows, waits out a brief lock such as a virus scanner's. Windows gives the cause of a
   * failure in the user's language, so the file itself is asked whether it is locked.
   */
  private static DuckDbSession connectOnceFree(Path file, boolean readOnly) throws SQLException {
    try {
      return connect(URL + file, readOnly, new Properties());
    } catch (SQLException e) {
      if (!WindowsPaths.IN_USE || !String.valueOf(e.getMessage()).contains("Cannot open file")) {
        throw e;
      }
      try {
        DurableFiles.requireClosed(file);
      } catch (AccessDeniedException | NoSuchFileException otherCause) {
        throw e;
      } catch (IOException stillLocked) {
        throw heldElsewhere(e);
      }
      return connect(URL + file, readOnly, new Properties());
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
      // The system caches files already. DuckDB's cache of many small columns would fill its
      // memory.
      statement.execute("set enable_external_file_cache = false");
    }
    return new DuckDbSession(connection);
  }

  private static AnnalsException refusal(SQLException failure) {
    String message = String.valueOf(failure.getMessage());
    if (message.contains(OPEN_IN_THIS_PROCESS)) {
      return inUse("elsewhere in this program. Close that connection", failure);
    }
    return message.contains("Could not set lock") || HOLDER.matcher(message).find()
        ? heldElsewhere(failure)
        : new DatabaseException(failure);
  }

  private static AnnalsException heldElsewhere(SQLException failure) {
    Matcher holder = HOLDER.matcher(String.valueOf(failure.getMessage()));
    return inUse(
        "in " + (holder.find() ? holder.group(1) : "another program") + ". Close it there",
        failure);
  }

  private static AnnalsException inUse(String where, SQLException cause) {
    return new NoticeException(
        UserNotice.failure("database-in-use", "the database is open ", where), cause);
  }
}
