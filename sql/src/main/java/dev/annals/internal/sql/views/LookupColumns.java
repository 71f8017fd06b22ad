package dev.annals.internal.sql.views;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.condition;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.dictionary.LookupTable;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Name;
import org.jooq.Query;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * The columns that lookups add to a register's rows.
 *
 * <p>A join would change the order of the rows, and be worked out for queries that do not use it.
 * So each table becomes two ENUM types of the database: a cast to the first finds a key's position
 * by its hash, and the second holds the value at that position.
 */
final class LookupColumns {
  /** A value stands after its position, since the members of an ENUM must differ. */
  private static final int POSITION_DIGITS = 10;

  private final RegisterDictionary dictionary;

  LookupColumns(RegisterDictionary dictionary) {
    this.dictionary = dictionary;
  }

  /** The statements that make the types. Each ends in a blank, since an ENUM needs a member. */
  List<Query> types() {
    List<Query> statements = new ArrayList<>();
    for (LookupTable table : dictionary.lookups().tables()) {
      if (!table.lookup().givesLabels()) {
        Name key = DSL.name(LookupTable.KEY);
        QueryPart pairs = DSL.sql("({0}) union all (select '', null)", table.pairs());
        statements.add(
            DSL.query(
                "create type {0} as enum (select {1} from ({2}) order by {1})",
                type(table, "keys"), key, pairs));
        statements.add(
            DSL.query(
                "create type {0} as enum (select lpad(cast(row_number() over (order by {1}) as"
                    + " varchar), {2}, '0') || coalesce({3}, '') from ({4}) order by {1})",
                type(table, "values"),
                key,
                inline(POSITION_DIGITS),
                DSL.name(LookupTable.VALUE),
                pairs));
      }
    }
    return statements;
  }

  /** Returns the rows with every lookup's column, from the types. */
  QueryPart addTo(QueryPart rows) {
    return addTo(rows, name -> true, this::fromTypes);
  }

  /** Returns the rows with some lookups' columns, for a database that may not have the types. */
  QueryPart joinTo(QueryPart rows, Predicate<String> wanted) {
    return addTo(rows, wanted, table -> table.joined(cell(table)));
  }

  private QueryPart addTo(
      QueryPart rows, Predicate<String> wanted, Function<LookupTable, Field<?>> value) {
    List<Field<?>> columns = new ArrayList<>();
    dictionary
        .lookups()
        .byTarget()
        .forEach(
            (name, tables) -> {
              if (wanted.test(name)) {
                columns.add(inTheirYears(tables, value).as(DSL.name(name)));
              }
            });
    return columns.isEmpty()
        ? rows
        : DSL.sql("select *, {0} from ({1})", SqlFragments.selectList(columns), rows);
  }

  private Field<?> inTheirYears(List<LookupTable> tables, Function<LookupTable, Field<?>> value) {
    List<QueryPart> whens = new ArrayList<>();
    for (LookupTable table : tables) {
      whens.add(DSL.sql("when {0} then {1}", isIn(table.lookup().years()), value.apply(table)));
    }
    return expr("case {0} end", SqlFragments.sequence(whens));
  }

  private static Condition isIn(YearSet years) {
    Field<Object> year = SqlFragments.column(Part.YEAR);
    List<Condition> conditions = new ArrayList<>();
    years
        .spans()
        .forEach(
            span ->
                conditions.add(
                    condition(
                        "{0} between {1} and {2}",
                        year, inline(span.first()), inline(span.last()))));
    if (years.contains(null)) {
      conditions.add(year.isNull());
    }
    return years.equals(YearSet.ALL) ? condition("true") : DSL.or(conditions);
  }

  private Field<?> fromTypes(LookupTable table) {
    Field<?> value =
        table
            .valueClass()
            .type()
            .cast(expr("nullif(substr(member, {0}), '')", inline(POSITION_DIGITS + 1)));
    return expr(
        "list_extract([{0} for member in enum_range(cast(null as {1}))], enum_code(try_cast({2} as"
            + " {3}))::bigint + 1)",
        value, type(table, "values"), table.keyOf(cell(table)), type(table, "keys"));
  }

  private static Field<?> cell(LookupTable table) {
    return SqlFragments.column(table.variable().uniname());
  }

  private Name type(LookupTable table, String side) {
    int number =
        dictionary.lookups().tables().stream()
            .map(LookupTable::lookup)
            .toList()
            .indexOf(table.lookup());
    return DSL.name(
        RegisterViews.PARTS,
        RegisterViews.typePrefix(dictionary.register()) + "lookup " + (number + 1) + "/" + side);
  }
}
