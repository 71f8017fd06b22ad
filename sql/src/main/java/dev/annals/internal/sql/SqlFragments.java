package dev.annals.internal.sql;

import static org.jooq.impl.DSL.inline;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The few pieces of DuckDB's SQL that every query here is made of. */
public final class SqlFragments {
  private static final DSLContext DUCKDB = DSL.using(SQLDialect.DUCKDB);

  private SqlFragments() {}

  /** An expression from a fixed template, whose {@code {0}}, {@code {1}} stand for the parts. */
  public static Field<Object> expr(String template, QueryPart... parts) {
    return DSL.field(template, parts);
  }

  /** The column of this name, quoted. */
  public static Field<Object> column(String name) {
    return DSL.field(DSL.name(name));
  }

  /** Whether the whole text matches the pattern. */
  public static Condition matches(Field<?> text, String regex) {
    return DSL.condition("regexp_full_match({0}, {1})", text, inline(regex));
  }

  /** The value where the condition holds, and NULL elsewhere. */
  public static Field<Object> onlyIf(Condition holds, Field<?> value) {
    return expr("case when {0} then {1} end", holds, value);
  }

  /** A list literal. */
  public static Field<Object> list(Collection<? extends QueryPart> items) {
    return expr("[{0}]", DSL.list(items));
  }

  /** Fields with their aliases, as they stand after SELECT. */
  public static QueryPart selectList(List<? extends Field<?>> fields) {
    return DSL.raw(render(DSL.select(fields)).substring("select ".length()));
  }

  /** Clauses that follow each other without commas, such as those of a CASE. */
  public static QueryPart sequence(List<? extends QueryPart> clauses) {
    return DSL.raw(clauses.stream().map(SqlFragments::render).collect(Collectors.joining(" ")));
  }

  /** The rows of exactly this Parquet file, with no column taken from its path. */
  public static Table<?> parquet(String file) {
    return DSL.table("read_parquet({0}, hive_partitioning = false)", exactPath(file));
  }

  /** As {@link #parquet}, with a last column {@code file_row_number} that counts from 0. */
  public static Table<?> numberedParquet(String file) {
    return DSL.table(
        "read_parquet({0}, hive_partitioning = false, file_row_number = true)", exactPath(file));
  }

  /** A path for DuckDB's readers, which would take {@code *}, {@code ?} and {@code [} as a glob. */
  public static Field<String> exactPath(String file) {
    return inline(file.replaceAll("[*?\\[]", "[$0]"));
  }

  /** The rows of all the queries, one after another. */
  public static QueryPart unionAll(List<? extends QueryPart> queries) {
    // Balanced, since DuckDB limits how deeply a statement nests.
    if (queries.size() == 1) {
      return queries.get(0);
    }
    int half = queries.size() / 2;
    return DSL.sql(
        "({0}) union all ({1})",
        unionAll(queries.subList(0, half)), unionAll(queries.subList(half, queries.size())));
  }

  /** The text of a statement, with its values quoted in place. */
  public static String render(QueryPart part) {
    return DUCKDB.renderInlined(part);
  }
}
