package dev.annals.internal.base.duckdb;

import static dev.annals.internal.base.message.MarkedText.value;
import static dev.annals.internal.base.message.UserNotice.failure;

import dev.annals.internal.base.io.WindowsPaths;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.UserNotice;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * DuckDB refused a statement. The message is the cause alone, without the statement. It is marked
 * as a value, since it may quote a cell, unless it tells of memory or of a file's path.
 */
public final class DatabaseException extends NoticeException {
  private static final long serialVersionUID = 1L;

  private static final String OUT_OF_MEMORY = "out-of-memory";
  private static final String WRITE_FAILED = "write-failed";
  private static final Pattern ERROR_TYPE = Pattern.compile("^[A-Za-z ]+ Error: ");
  private static final Pattern FILE_ERROR = Pattern.compile("^IO Error: [^\"]*\"([^\"]+)\"");

  public DatabaseException(SQLException cause) {
    super(noticeOf(String.valueOf(cause.getMessage()), WindowsPaths.IN_USE), cause);
  }

  /** Whether the machine lacks memory or disk space, so that no file or query is at fault. */
  public boolean isLack() {
    return notice().kind().equals(OUT_OF_MEMORY) || isFailedWrite();
  }

  public boolean isFailedWrite() {
    return notice().kind().equals(WRITE_FAILED);
  }

  static UserNotice noticeOf(String driverMessage, boolean onWindows) {
    String message =
        driverMessage
            .replaceFirst("(?s)^.*unsuccessful or closed pending query result\\s*Error: ", "")
            .replaceFirst("(?s)\\s*\\n(LINE \\d+:|Stack Trace:).*", "")
            .strip();
    if (message.startsWith("Out of Memory Error")) {
      String readOnly =
          message.contains("no temporary directory")
              ? ", and Annals spills only into a store that you can write to"
              : "";
      return failure(
          OUT_OF_MEMORY,
          "the work does not fit in memory"
              + readOnly
              + ". Allow more with --memory. DuckDB says: ",
          message.replaceFirst("(?s)\\n.*", ""));
    }
    if (message.startsWith("IO Error: Could not write")) {
      return failure(WRITE_FAILED, message);
    }
    Matcher file = FILE_ERROR.matcher(message);
    if (onWindows && file.find() && file.group(1).length() > WindowsPaths.LONGEST) {
      return DuckDbPaths.tooLong(file.group(1).length(), WindowsPaths.LONGEST).about(file.group(1));
    }
    Matcher type = ERROR_TYPE.matcher(message);
    int causeStart = type.find() ? type.end() : 0;
    return failure(
        "database-error", message.substring(0, causeStart), value(message.substring(causeStart)));
  }
}
