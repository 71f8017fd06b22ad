package dev.annals.internal.base.duckdb;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.derive.ExpressionSandbox;
import dev.annals.internal.sql.derive.RefusedExpression;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** A database in memory, in which users' expressions are read and checked. */
public final class DuckDbSandbox implements ExpressionSandbox {
  /** At DuckDB's own limit of 1,000, an expression overflows the stack of a Java thread. */
  private static final int MAX_DEPTH = 200;

  /** The database holds no data and has no threads, so one serves the whole process. */
  private static @Nullable DuckDbSession database;

  private final DuckDbSession session = connect();

  private static synchronized DuckDbSession connect() {
    if (database == null) {
      DuckDbSession started = DuckDbOpener.inMemory(null);
      started.execute("set threads = 1");
      started.execute("set autoload_known_extensions = false");
      started.execute("set enable_external_access = false");
      database = started;
    }
    DuckDbSession connection = database.another();
    connection.execute("set max_expression_depth = {0}", inline(MAX_DEPTH));
    return connection;
  }

  @Override
  public List<String> serialize(List<String> statements) {
    return ask(
        DSL.sql(
            "select json_serialize_sql(unnest({0}))",
            SqlFragments.list(statements.stream().map(DSL::inline).toList())),
        row -> row.getString(1));
  }

  @Override
  public List<StoredType> types(String query) {
    return ask(DSL.raw("describe " + query), row -> new StoredType(row.getString(2)));
  }

  /** Returns the name and type of each column of a query, without running it. */
  public List<Map.Entry<String, StoredType>> columns(String query) {
    return ask(
        DSL.raw("describe " + query),
        row -> Map.entry(row.getString(1), new StoredType(row.getString(2))));
  }

  /** Makes an empty table that only this sandbox sees. */
  public void declare(String table, List<Map.Entry<String, StoredType>> columns) {
    session.execute(
        "create temporary table {0} as {1} limit 0",
        DSL.name(table),
        DSL.select(
            columns.stream()
                .map(one -> one.getValue().nothing().as(DSL.name(one.getKey())))
                .toList()));
  }

  @Override
  public Optional<String> text(Field<?> constant) {
    return ask(
            DSL.select(StoredType.VARCHAR.cast(constant)),
            row -> Optional.ofNullable(row.getString(1)))
        .get(0);
  }

  @Override
  public String plan(String query) {
    return ask(
            DSL.sql("select json_serialize_plan({0}, optimize := false)", inline(query)),
            row -> row.getString(1))
        .get(0);
  }

  @Override
  public void close() {
    session.close();
  }

  /** Returns the first line of DuckDB's message. The other lines list a function's overloads. */
  public static String cause(DatabaseException failure) {
    return String.valueOf(failure.getMessage())
        .replaceFirst("^[A-Za-z ]+ Error: ", "")
        .replaceFirst("(?s)\\s*\\n.*", "");
  }

  private <T> List<T> ask(QueryPart query, DuckDbSession.RowReader<T> reader) {
    try {
      return session.list(query, reader);
    } catch (DatabaseException e) {
      throw new RefusedExpression(cause(e));
    }
  }
}
