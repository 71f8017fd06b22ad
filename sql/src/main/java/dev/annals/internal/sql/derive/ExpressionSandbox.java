package dev.annals.internal.sql.derive;

import dev.annals.internal.sql.classes.StoredType;
import dev.annals.stages.SqlParser;
import java.util.List;
import java.util.Optional;
import org.jooq.Field;

/** A DuckDB that holds no table or macro, and can open no file. */
public interface ExpressionSandbox extends SqlParser, AutoCloseable {
  /**
   * The type of each column of a query, which is not run.
   *
   * @throws RefusedExpression if DuckDB cannot make sense of it
   */
  List<StoredType> types(String query);

  /** The text of a constant expression, unless it is NULL. */
  Optional<String> text(Field<?> constant);

  /** What DuckDB's {@code json_serialize_plan} gives for a query. */
  String plan(String query);

  @Override
  void close();
}
