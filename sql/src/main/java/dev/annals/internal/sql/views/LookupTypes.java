package dev.annals.internal.sql.views;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.dictionary.LookupTable;
import java.util.List;
import org.jooq.Field;
import org.jooq.Name;
import org.jooq.Query;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * A lookup's table as three ENUM types of the database.
 *
 * <p>A join would change the order of the rows, and be worked out for queries that do not use it. A
 * cast to the type {@code keys} finds a key's position by its hash. The type {@code values} has a
 * member for each position. DuckDB copies such a list item by item for every 2,048 rows, so the
 * type {@code slots} has the values again as one string, padded to one width.
 *
 * @param prefix what the types' names begin with
 */
record LookupTypes(LookupTable table, String prefix) {
  /** A value stands after its position, since the members of an ENUM must differ. */
  private static final int POSITION_DIGITS = 10;

  /**
   * The two members of {@code slots}: a word for their spelling with their width, and the string.
   * Only in ASCII does substr go straight to a position, so other values are spelled in hex. There
   * are no slots if a few long values would make them much larger than the values.
   */
  private static final String SLOTS =
      """
      create type {0} as enum (
        with pairs as (select {1} as k, coalesce({2}, '') as v from ({3})),
        spelling as (select bool_and(strlen(v) = length(v) and v = rtrim(v)) as is_plain from pairs),
        spelled as (select k, is_plain, case when is_plain then v else hex(v) end as v from pairs, spelling),
        size as (select max(strlen(v)) as width, width * count(*) <= 8 * sum(strlen(v)) + 1000000 as fits from spelled)
        select unnest([
          case when not any_value(fits) then 'none ' when any_value(is_plain) then 'text ' else 'hex  ' end || any_value(width),
          '#' || string_agg(case when fits then rpad(v, cast(width as integer), ' ') else '' end, '' order by k)])
        from spelled, size)\
      """;

  /** The statements that make the types. An ENUM needs a member, and no key is a blank. */
  List<Query> create() {
    Name key = DSL.name(LookupTable.KEY);
    Name value = DSL.name(LookupTable.VALUE);
    QueryPart pairs =
        DSL.sql("(from ({0}) where {1} <> '') union all (select ' ', null)", table.pairs(), value);
    return List.of(
        DSL.query(
            "create type {0} as enum (select {1} from ({2}) order by {1})",
            type("keys"), key, pairs),
        DSL.query(
            "create type {0} as enum (select lpad(cast(row_number() over (order by {1}) as"
                + " varchar), {2}, '0') || coalesce({3}, '') from ({4}) order by {1})",
            type("values"), key, inline(POSITION_DIGITS), value, pairs),
        DSL.query(SLOTS, type("slots"), key, value, pairs));
  }

  /** Returns the table's value for a cell, in a database that may be too old to have the slots. */
  Field<?> listed(Field<?> cell) {
    Field<?> value = typed(expr("nullif(substr(member, {0}), '')", inline(POSITION_DIGITS + 1)));
    return expr(
        "list_extract([{0} for member in enum_range(cast(null as {1}))], {2} + 1)",
        value, type("values"), position(table.keyOf(cell)));
  }

  /** Returns the same value from its slot. DuckDB chooses among the spellings while it plans. */
  Field<?> slotted(Field<?> cell) {
    Field<?> key =
        table.keyClass() == PlainClass.CHARACTER
            ? expr("trim(cast({0} as varchar))", cell)
            : table.keyOf(cell);
    Field<?> head = expr("enum_first(cast(null as {0}))", type("slots"));
    Field<?> slot =
        expr(
            "rtrim(substr(enum_last(cast(null as {0})), {1} * {2} + 2, {2}))",
            type("slots"), position(key), expr("cast(substr({0}, 6) as bigint)", head));
    return expr(
        "case when starts_with({0}, 'text') then {1} when starts_with({0}, 'hex') then {2} else {3}"
            + " end",
        head, typed(slot), typed(expr("decode(unhex({0}))", slot)), listed(cell));
  }

  private Field<?> position(Field<?> key) {
    return expr("cast(enum_code(try_cast({0} as {1})) as bigint)", key, type("keys"));
  }

  private Field<?> typed(Field<?> text) {
    return table.valueClass().type().cast(text);
  }

  private Name type(String side) {
    return DSL.name(RegisterViews.PARTS, prefix + side);
  }
}
