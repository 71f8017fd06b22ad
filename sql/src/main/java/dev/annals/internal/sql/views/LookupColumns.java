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
import org.jooq.Query;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** The columns that lookups add to a register's rows. */
final class LookupColumns {
  private final RegisterDictionary dictionary;

  LookupColumns(RegisterDictionary dictionary) {
    this.dictionary = dictionary;
  }

  /** The statements that make the {@link LookupTypes}. */
  List<Query> types() {
    return dictionary.lookups().tables().stream()
        .filter(table -> !table.lookup().givesLabels())
        .flatMap(table -> typesOf(table).create().stream())
        .toList();
  }

  /** Returns the rows with every lookup's column, for a view that is made along with the types. */
  QueryPart addToView(QueryPart rows) {
    return addTo(rows, name -> true, table -> typesOf(table).slotted(cell(table)));
  }

  /** Returns the same rows from the types that a store of any release has. */
  QueryPart addTo(QueryPart rows) {
    return addTo(rows, name -> true, table -> typesOf(table).listed(cell(table)));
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

  private static Field<?> cell(LookupTable table) {
    return SqlFragments.column(table.variable().uniname());
  }

  private LookupTypes typesOf(LookupTable table) {
    int number =
        dictionary.lookups().tables().stream()
            .map(LookupTable::lookup)
            .toList()
            .indexOf(table.lookup());
    return new LookupTypes(
        table, RegisterViews.typePrefix(dictionary.register()) + "lookup " + (number + 1) + "/");
  }
}
