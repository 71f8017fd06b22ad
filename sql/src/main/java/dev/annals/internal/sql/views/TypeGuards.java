package dev.annals.internal.sql.views;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.stream.Collectors.joining;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Name;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * Conditions that fail a query if a store's file has other types than its part had, which a view
 * would cast without a word. DuckDB settles them while it plans, so no row is tested.
 */
final class TypeGuards {
  /**
   * Types that some versions of DuckDB read from Parquet as another: 1.5.1 gives TIME_NS as TIME.
   */
  private static final Pattern READ_DIFFERENTLY =
      Pattern.compile("\\b(ENUM|TIME_NS|GEOMETRY|VARIANT)\\b");

  /** DuckDB's error gives this name if a file lacks a column. */
  private static final Name FILE = DSL.name("changed part");

  private TypeGuards() {}

  /** Returns the guard of a query that reads the part's file alone. */
  static Condition ofPart(Part part) {
    List<PartColumn> checked = checked(part.columns());
    if (part.runs().isEmpty() || checked.isEmpty()) {
      return DSL.noCondition();
    }
    return DSL.condition(
        "case when {0} then true else {1} end", hasTypes(row(checked), checked), changed(part));
  }

  /**
   * Returns the guard of a scan of several files. The scan shows only the widest type of each
   * column, so each file is also named in a subquery, which DuckDB binds and never runs.
   */
  static Condition ofScan(List<Part> parts, List<PartColumn> united) {
    List<QueryPart> whens = new ArrayList<>();
    for (Part part : parts) {
      List<PartColumn> checked = checked(part.columns());
      // Unless it is qualified, a column that the file has lost is taken from the scan.
      List<Name> names = checked.stream().map(c -> FILE.append(DSL.name(c.name()))).toList();
      Field<?> row =
          expr("(select row({0}) from {1} {2})", DSL.list(names), part.file().rows(), FILE);
      if (!checked.isEmpty()) {
        whens.add(DSL.sql("when not {0} then {1}", hasTypes(row, checked), changed(part)));
      }
    }
    List<PartColumn> checked = checked(united);
    Field<?> changed =
        expr("error('A file has changed since this view was made. Run annals build -o STORE')");
    return checked.isEmpty()
        ? DSL.noCondition()
        : DSL.condition(
            "case {0} when {1} then true else {2} end",
            SqlFragments.sequence(whens), hasTypes(row(checked), checked), changed);
  }

  private static List<PartColumn> checked(List<PartColumn> columns) {
    return columns.stream().filter(c -> !READ_DIFFERENTLY.matcher(c.type().name()).find()).toList();
  }

  private static Field<?> row(List<PartColumn> columns) {
    return expr("row({0})", DSL.list(columns.stream().map(c -> DSL.name(c.name())).toList()));
  }

  private static QueryPart hasTypes(Field<?> row, List<PartColumn> columns) {
    String types = columns.stream().map(c -> c.type().name()).collect(joining(", ", "(", ")"));
    return DSL.sql("ends_with(typeof({0}), {1})", row, inline(types));
  }

  private static Field<?> changed(Part part) {
    String remedy = " has changed since this view was made. Run annals build -o STORE";
    return expr("error({0})", inline(part.file().path() + remedy));
  }
}
