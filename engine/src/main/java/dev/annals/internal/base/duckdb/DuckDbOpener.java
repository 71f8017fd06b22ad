package dev.annals.internal.base.duckdb;

import static java.util.Objects.requireNonNull;

import dev.annals.AnnalsException;
import dev.annals.internal.base.io.WindowsPaths;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.UserNotice;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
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

  /**
   * A virus scanner holds a file on Windows for a moment, so opening it is tried for two seconds.
   */
  private static final int ATTEMPTS = 9;

  private static final Duration PAUSE = Duration.ofMillis(250);

  private DuckDbOpener() {}

  /**
   * Opens a new database in memory.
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

  private static DuckDbSession open(Path file, boolean readOnly) {
    DuckDbPaths.checkDatabase(file);
    for (int attempt = 1; ; attempt++) {
      try {
        return connect(URL + file, readOnly, new Properties());
      } catch (SQLException e) {
        String message = String.valueOf(e.getMessage());
        // Within one process, DuckDB shares a file only among connections of the same mode.
        if (readOnly && message.contains(OPEN_IN_THIS_PROCESS)) {
          return forWriting(file);
        }
        boolean held = isHeldOnWindows(file, message);
        if (!held || attempt == ATTEMPTS) {
          throw refusal(e, held);
        }
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
  }

  /**
   * Whether another program has the file open. Windows says so in the user's language, so this
   * rules out the other causes instead.
   */
  private static boolean isHeldOnWindows(Path file, String message) {
    if (!WindowsPaths.IN_USE || !message.contains("Cannot open file")) {
      return false;
    }
    try {
      FileChannel.open(file, StandardOpenOption.WRITE).close();
      return true;
    } catch (AccessDeniedException | NoSuchFileException otherCause) {
      return false;
    } catch (IOException sharingViolation) {
      return Files.exists(file);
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

  private static AnnalsException refusal(SQLException failure, boolean held) {
    String message = String.valueOf(failure.getMessage());
    Matcher holder = HOLDER.matcher(message);
    if (holder.find()) {
      return inUse("in " + holder.group(1) + ". Close it there", failure);
    }
    if (message.contains(OPEN_IN_THIS_PROCESS)) {
      return inUse("elsewhere in this program. Close that connection", failure);
    }
    return held || message.contains("Could not set lock")
        ? inUse("in another program. Close it there", failure)
        : new DatabaseException(failure);
  }

  private static AnnalsException inUse(String where, SQLException cause) {
    return new NoticeException(
        UserNotice.failure("database-in-use", "the database is open ", where), cause);
  }
}
