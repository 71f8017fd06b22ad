package dev.annals.internal.sql.derive;

import dev.annals.internal.sql.classes.StoredType;
import dev.annals.stages.SqlParser;
import java.util.List;
import java.util.Optional;
import org.jooq.Field;

/** A DuckDB for checking users' expressions. It has no table or macro, and opens no file. */
public interface ExpressionSandbox extends SqlParser, AutoCloseable {
  /**
   * Returns the type of each column of a query, without running it.
   *
   * @throws RefusedExpression if DuckDB refuses the query
   */
  List<StoredType> types(String query);

  /** Returns the value of a constant expression as text, or empty if it is NULL. */
  Optional<String> text(Field<?> constant);

  /** Returns the result of DuckDB's {@code json_serialize_plan} for a query. */
  String plan(String query);

  @Override
  void close();
}
