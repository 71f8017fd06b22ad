package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.condition;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.classes.UniclassParser;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * A lookup with its variable and its copy: a Parquet file of distinct pairs, both as text. Keys are
 * compared in the variable's class, so that 0101 finds 101 among numbers.
 */
public record LookupTable(Lookup lookup, Variable variable, PartFile file) {
  public static final String KEY = "lookup_key";
  public static final String VALUE = "lookup_value";

  /** The most codes of one part that {@link #lackingCodes} lists. */
  public static final int LISTED_CODES = 1000;

  /** The class in which keys and cells are compared. */
  public Uniclass keyClass() {
    Uniclass own = variable.uniclass();
    if (own instanceof Uniclass.Code) {
      return own;
    }
    return own instanceof Uniclass.Factor ? PlainClass.CHARACTER : own.type().uniclass();
  }

  public Uniclass valueClass() {
    return UniclassParser.parse(lookup.uniclass()).orElseThrow();
  }

  /** Returns a value of the variable as the text by which it is looked up. */
  public Field<?> keyOf(Field<?> value) {
    Field<?> text = StoredType.VARCHAR.cast(value);
    return keyClass() == PlainClass.CHARACTER ? expr("nullif(trim({0}), '')", text) : text;
  }

  /**
   * Returns a query of each key that has one value, with that value, both as DuckDB prints them.
   */
  public QueryPart pairs() {
    Field<?> value = StoredCell.text(SqlFragments.column(VALUE)).as(valueClass());
    return DSL.sql(
        "select k as {0}, min(v) as {1} from (select {2} as k, cast({3} as varchar) as v from {4})"
            + " where k is not null group by k having count(distinct coalesce(v, '')) = 1",
        DSL.name(KEY), DSL.name(VALUE), keyOf(key()), value, file.rows());
  }

  /** Returns the table's value for a cell by a join, for a query whose rows need no order. */
  public Field<?> joined(Field<?> cell) {
    return valueClass()
        .type()
        .cast(
            expr(
                "(select {0} from ({1}) where {2} = {3})",
                DSL.name(VALUE), pairs(), DSL.name(KEY), keyOf(cell)));
  }

  /** Asks for some of the keys that have several values. */
  public DataQuestion ambiguousKeys() {
    return ask(
        expr(
            "(select string_agg('x' || hex(k), ',') from (select {0} as k from {1} where k is not"
                + " null group by k having count(distinct coalesce({2}, '')) > 1 order by k limit"
                + " {3}))",
            keyOf(key()), file.rows(), DSL.name(VALUE), inline(LISTED_CODES)));
  }

  /** Asks for each key and then its value, as labels spell them. */
  DataQuestion labels() {
    StoredCell code = new StoredCell(key(), keyClass().type());
    return ask(
        expr(
            "(select string_agg('x' || hex(k) || ',x' || hex(v), ',' order by sort) from (select"
                + " {0} as k, min({1}) as sort, min({2}) as v from {3} where k is not null and {2}"
                + " is not null group by k having count(distinct {2}) = 1))",
            code.as(PlainClass.CHARACTER), key(), DSL.name(VALUE), file.rows()));
  }

  /** Asks how many of a column's cells hold a code that the table lacks. */
  DataQuestion lackingCells(ColumnConversion column) {
    return column.occurrence().count(lacks(column));
  }

  /** Asks for the first of the codes that a column holds and the table lacks. */
  DataQuestion lackingCodes(ColumnConversion column) {
    return column
        .occurrence()
        .ask(
            expr(
                "array_to_string(list_sort(list(distinct 'x' || hex({0})) filter ({1}))[:{2}],"
                    + " ',')",
                new StoredCell(column.value(), variable.uniclass().type()).as(PlainClass.CHARACTER),
                lacks(column),
                inline(LISTED_CODES)));
  }

  private Condition lacks(ColumnConversion column) {
    return condition(
        "{0} is not null and {0} not in (select {1} from ({2}))",
        keyOf(column.value()), DSL.name(KEY), pairs());
  }

  private Field<?> key() {
    return StoredCell.text(SqlFragments.column(KEY)).as(keyClass());
  }

  /** The count makes a subquery an aggregate, which has one answer however many rows there are. */
  private DataQuestion ask(Field<?> subquery) {
    return new DataQuestion(
        file,
        lookup.table(),
        SqlFragments.render(expr("case when count(*) > 0 then {0} end", subquery)));
  }
}
