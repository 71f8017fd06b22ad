package dev.annals.stages;

import java.util.List;

/** DuckDB's parser, which the planner is handed so that it opens no database itself. */
@FunctionalInterface
public interface SqlParser {
  /** What DuckDB's function {@code json_serialize_sql} gives for each statement, in order. */
  List<String> serialize(List<String> statements);
}
