package dev.annals.internal.base.duckdb;

import dev.annals.AnnalsException;
import java.sql.SQLException;

/** DuckDB refused a statement. The message is its cause alone. */
public final class DatabaseException extends AnnalsException {
  private static final long serialVersionUID = 1L;

  public DatabaseException(SQLException cause) {
    super(plain(cause), cause);
  }

  /** Whether the machine is at fault, and not a file or a query. */
  public boolean isLack() {
    return String.valueOf(getMessage())
        .matches("(?s)(Out of Memory Error|IO Error: Could not write).*");
  }

  private static String plain(SQLException cause) {
    return String.valueOf(cause.getMessage())
        .replaceFirst("(?s)^.*unsuccessful or closed pending query result\\s*Error: ", "")
        .replaceFirst("(?s)\\s*\\n(LINE \\d+:|Stack Trace:).*", "")
        .replaceFirst("(?s)^(Out of Memory Error: [^\\n]*)\\n.*", "$1. Allow more with --memory")
        .strip();
  }
}
