package dev.annals.internal.sql.spark;

import static java.util.stream.Collectors.joining;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.dictionary.LookupTable;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Writes a register's lookups in Spark's SQL, as joins with views of their tables. */
final class SparkLookups {
  private final RegisterDictionary dictionary;
  private final List<String> views = new ArrayList<>();
  private final StringBuilder joins = new StringBuilder();

  SparkLookups(RegisterDictionary dictionary) {
    this.dictionary = dictionary;
  }

  /** Returns the query of the rows with the lookups' columns. */
  String addTo(String rows) {
    StringJoiner columns = new StringJoiner(",\n    ", "select r.*,\n    ", "");
    dictionary
        .lookups()
        .byTarget()
        .forEach(
            (name, tables) ->
                columns.add(
                    tables.stream().map(this::join).collect(joining(", ", "coalesce(", ") as "))
                        + SparkSql.name(name)));
    return views.isEmpty() ? rows : columns + "\n  from (" + rows + ") r" + joins;
  }

  /** The statements that the query of {@link #addTo} needs. */
  List<String> views() {
    return views;
  }

  /** Joins a table, and returns its value. A key with two values would repeat rows, so has none. */
  private String join(LookupTable table) {
    String alias = "t" + (views.size() / 2 + 1);
    String file = SparkSql.name("lookup_file_" + alias + "_" + dictionary.register());
    String view = SparkSql.name("lookup_" + alias + "_" + dictionary.register());
    views.add(
        "create or replace temporary view %s\nusing parquet options (path %s)"
            .formatted(file, SparkSql.literal(SparkPaths.exact(table.file().path()))));
    views.add(
        """
        create or replace temporary view %s as
        select k, min(v) as v from (select %s as k, %s as v, lookup_value from %s)
        group by k having count(distinct coalesce(lookup_value, '')) = 1\
        """
            .formatted(
                view,
                key(table, SparkCell.text(SparkSql.name(LookupTable.KEY)).as(table.keyClass())),
                SparkCell.text(SparkSql.name(LookupTable.VALUE)).as(table.valueClass()),
                file));
    String cell = key(table, "r." + SparkSql.name(table.variable().uniname()));
    joins.append(
        "\n  left join %s %s on %s = %s.k and (%s)"
            .formatted(view, alias, cell, alias, isIn(table.lookup().years())));
    return alias + ".v";
  }

  private static String key(LookupTable table, String value) {
    return table.keyClass() == PlainClass.CHARACTER ? SparkCell.text(value).trimmed() : value;
  }

  private static String isIn(YearSet years) {
    String year = "r." + SparkSql.name(Part.YEAR);
    StringJoiner conditions = new StringJoiner(" or ");
    years.spans().forEach(s -> conditions.add(year + " between " + s.first() + " and " + s.last()));
    if (years.contains(null)) {
      conditions.add(year + " is null");
    }
    return years.equals(YearSet.ALL) ? "true" : conditions.toString();
  }
}
