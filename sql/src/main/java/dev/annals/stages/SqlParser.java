package dev.annals.stages;

import java.util.List;

/** Gives {@link StagePlanner} the use of DuckDB's parser, so that it opens no database itself. */
@FunctionalInterface
public interface SqlParser {
  /** Returns the result of DuckDB's {@code json_serialize_sql} for each statement, in order. */
  List<String> serialize(List<String> statements);
}
