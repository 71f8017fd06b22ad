package dev.annals;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a query, read as they are consumed. Not for clients to implement. */
public interface QueryResult extends AutoCloseable {
  List<String> columns();

  /** The next row, or null after the last. Dates and times are {@code java.time} values. */
  @Nullable List<@Nullable Object> next();

  @Override
  void close();
}
