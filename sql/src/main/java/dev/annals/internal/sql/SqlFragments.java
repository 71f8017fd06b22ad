package dev.annals.internal.sql;

import static org.jooq.impl.DSL.inline;

import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Builds the small pieces of DuckDB's SQL that Annals' queries share. */
public final class SqlFragments {
  private static final DSLContext DUCKDB = DSL.using(SQLDialect.DUCKDB);

  private SqlFragments() {}

  /** Fills a fixed SQL template, in which {@code {0}} and {@code {1}} stand for the parts. */
  public static Field<Object> expr(String template, QueryPart... parts) {
    return DSL.field(template, parts);
  }

  /** Returns a quoted reference to a column. */
  public static Field<Object> column(String name) {
    return DSL.field(DSL.name(name));
  }

  /** Returns the condition that the whole text matches a regular expression. */
  public static Condition matches(Field<?> text, String regex) {
    return DSL.condition("regexp_full_match({0}, {1})", text, inline(regex));
  }

  /** Returns an expression that is the value where the condition holds, and NULL elsewhere. */
  public static Field<Object> onlyIf(Condition holds, Field<?> value) {
    return expr("case when {0} then {1} end", holds, value);
  }

  /** Returns a DuckDB list, such as {@code [1, 2]}. */
  public static Field<Object> list(Collection<? extends QueryPart> items) {
    return expr("[{0}]", DSL.list(items));
  }

  /**
   * Returns a function of a cell that DuckDB works out once for each entry of the column's Parquet
   * dictionary, which it does not do for a cast that stands outside a lambda. The function must not
   * fail on any cell, and DuckDB folds none of its constants.
   */
  public static Field<Object> perDictionaryEntry(Field<?> cell, UnaryOperator<Field<?>> function) {
    return expr("[{0} for annals_cell in [{1}]][1]", function.apply(expr("annals_cell")), cell);
  }

  /** Returns fields with their aliases, as they stand after SELECT. */
  public static QueryPart selectList(List<? extends Field<?>> fields) {
    return DSL.raw(render(DSL.select(fields)).substring("select ".length()));
  }

  /** Joins clauses with blanks and not commas, as the WHENs of a CASE need. */
  public static QueryPart sequence(List<? extends QueryPart> clauses) {
    return DSL.raw(clauses.stream().map(SqlFragments::render).collect(Collectors.joining(" ")));
  }

  /** Reads exactly this Parquet file, and takes no column from folders such as year=2018. */
  public static Table<?> parquet(String file) {
    return DSL.table("read_parquet({0}, hive_partitioning = false)", exactPath(file));
  }

  /** Reads a Parquet file with a last column {@code file_row_number}, which counts from 0. */
  public static Table<?> numberedParquet(String file) {
    return DSL.table(
        "read_parquet({0}, hive_partitioning = false, file_row_number = true)", exactPath(file));
  }

  /** Escapes a path, in which DuckDB would take {@code *}, {@code ?} and {@code [} as a glob. */
  public static Field<String> exactPath(String file) {
    return inline(file.replaceAll("[*?\\[]", "[$0]"));
  }

  /** Returns a query of the rows of all these queries, one after another. */
  public static QueryPart unionAll(List<? extends QueryPart> queries) {
    // The unions form a balanced tree, since DuckDB limits how deeply a statement nests.
    if (queries.size() == 1) {
      return queries.get(0);
    }
    int half = queries.size() / 2;
    return DSL.sql(
        "({0}) union all ({1})",
        unionAll(queries.subList(0, half)), unionAll(queries.subList(half, queries.size())));
  }

  /** Returns the text of a statement, with its values quoted in place. */
  public static String render(QueryPart part) {
    return DUCKDB.renderInlined(part);
  }
}
