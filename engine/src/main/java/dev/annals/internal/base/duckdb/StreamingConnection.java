package dev.annals.internal.base.duckdb;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.UserNotice;
import java.sql.Connection;

/**
 * A connection whose one result is read as it is consumed.
 *
 * <p>When a streamed query fails after its first rows, the driver just ends the result. So it runs
 * in a transaction, which the failure aborts, and {@link #checkComplete} tells the two ends apart.
 */
public final class StreamingConnection implements AutoCloseable {
  /** DuckDB's default for the rows that it makes ahead of their reader. */
  private static final long USUAL_BUFFER = 1_000_000;

  /** Of a text, DuckDB counts only its 16-byte handle towards that buffer. */
  private static final long COUNTED_BYTES = 16;

  private static final long BYTES_AHEAD = 8L << 20;

  private final DuckDbSession session;

  /**
   * Starts a transaction in the session, and closes the session when it is itself closed.
   *
   * @param bytesPerRow about how large the longest rows are, or 0 if that is not known
   */
  public StreamingConnection(DuckDbSession session, long bytesPerRow) {
    this.session = session;
    session.execute("set session jdbc_stream_results = true");
    long buffer = COUNTED_BYTES * (1 + BYTES_AHEAD / Math.max(1, bytesPerRow));
    if (buffer < USUAL_BUFFER) {
      session.execute("set session streaming_buffer_size = {0}", inline(buffer + "B"));
    }
    session.execute("begin");
  }

  public Connection connection() {
    return session.connection();
  }

  /** Call this when the query's rows have ended. If it failed, it is run again for the cause. */
  public void checkComplete(String query) {
    try {
      session.number("select 1");
    } catch (DatabaseException aborted) {
      session.execute("rollback");
      throw new NoticeException(
          UserNotice.failure("query-failed", "the query failed after its first rows", cause(query)),
          aborted);
    }
  }

  @Override
  public void close() {
    session.close();
  }

  private MarkedText cause(String query) {
    try {
      session.execute("select max(hash(q)) from query({0}) as q", inline(query));
      return MarkedText.of();
    } catch (DatabaseException e) {
      return MarkedText.of(": ", e.notice().marked());
    }
  }
}
