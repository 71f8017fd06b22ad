package dev.annals.internal.base.duckdb;

import static dev.annals.internal.base.message.UserNotice.failure;

import dev.annals.internal.base.io.WindowsPaths;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.UserNotice;
import java.nio.file.Path;

/** Refuses the paths at which DuckDB cannot keep a database. */
final class DuckDbPaths {
  /** On Windows this leaves 109 characters for the paths of parts and of scratch files. */
  private static final int LONGEST_STORE = 150;

  private DuckDbPaths() {}

  /**
   * The driver ends a path at a semicolon, and DuckDB misplaces the log of a database whose path
   * has a question mark.
   */
  static void checkDatabase(Path file) {
    if (file.toString().contains(";") || file.toString().contains("?")) {
      throw new NoticeException(
          failure(
              "unusable-path",
              "DuckDB cannot keep a database in a folder with ; or ? in its path. Choose another,"
                  + " or rename it"));
    }
    checkLength(file, WindowsPaths.LONGEST - ".wal".length());
  }

  static void checkStore(Path folder) {
    checkLength(folder, LONGEST_STORE);
  }

  static UserNotice tooLong(int length, int allowed) {
    return failure(
        "path-too-long",
        "the path has " + length + " characters, and on Windows DuckDB leaves room for " + allowed,
        ". Use a folder with a shorter path");
  }

  private static void checkLength(Path path, int allowed) {
    int length = path.toAbsolutePath().toString().length();
    if (WindowsPaths.IN_USE && length > allowed) {
      throw new NoticeException(tooLong(length, allowed));
    }
  }
}
