package dev.annals.internal.harmonise.tables;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.store.files.StoreLayout;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.SQL;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The dictionary's tables as one database has them. {@code docs/store.md} describes their columns.
 * A database of an earlier release may lack tables and columns, which {@link #migrate} adds.
 */
public final class DictionarySchema {
  static final String NAME = "dictionary";

  /** The definitions of each table's columns. A new column goes last, since rows are appended. */
  private static final Map<String, String> TABLES = tables();

  private record TableRow(String table, @Nullable String register) {}

  private final DuckDbSession session;

  /** The number of columns in each table that the database has. */
  private final Map<String, Integer> widths;

  DictionarySchema(DuckDbSession session) {
    this.session = session;
    widths =
        session
            .list(
                DSL.sql(
                    "select table_name, column_count from duckdb_tables() where database_name ="
                        + " current_database() and schema_name = {0}",
                    inline(NAME)),
                row -> Map.entry(row.getString(1), row.getInt(2)))
            .stream()
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** Adds the tables and columns that the database lacks, and records the format version. */
  public static void migrate(DuckDbSession session) {
    DictionarySchema found = new DictionarySchema(session);
    if (found.widths.isEmpty()) {
      session.execute("create schema if not exists {0}", DSL.name(NAME));
    }

    TABLES.forEach(found::complete);
    if (found.version() < StoreLayout.FORMAT_VERSION) {
      session.execute("delete from dictionary.store");
      session.execute(
          "insert into dictionary.store values ({0})", inline(StoreLayout.FORMAT_VERSION));
    }
  }

  boolean has(String table) {
    return widths.containsKey(table);
  }

  /** Returns the format version of the tables, or 0 if there are none. */
  int version() {
    return has("store")
        ? (int) session.number("select max(format_version) from dictionary.store")
        : 0;
  }

  /**
   * Returns the registers that have rows in each table of choices, and leaves out the empty tables.
   * Most are empty, and one query for all takes a fraction of the time of one for each.
   */
  Map<String, Set<@Nullable String>> registersWithChoices() {
    List<SQL> scans =
        ChoiceKinds.ALL.stream()
            .map(ChoiceKind::table)
            .filter(this::has)
            .map(
                table ->
                    DSL.sql("select {0}, register from {1}", inline(table), DSL.name(NAME, table)))
            .toList();
    if (scans.isEmpty()) {
      return Map.of();
    }
    return session
        .list(
            DSL.sql("select distinct * from ({0}) order by register", SqlFragments.unionAll(scans)),
            row -> new TableRow(row.getString(1), row.getString(2)))
        .stream()
        .collect(
            groupingBy(
                TableRow::table, mapping(TableRow::register, toCollection(LinkedHashSet::new))));
  }

  /** Returns the tables in which a register's rows are replaced whenever it is written. */
  static List<String> registerTables() {
    return TABLES.keySet().stream()
        .filter(table -> !table.equals("store") && !table.equals(EditHistory.TABLE))
        .toList();
  }

  private void complete(String table, String columns) {
    if (has(table)) {
      Stream.of(columns.split(", "))
          .skip(widths.getOrDefault(table, 0))
          .forEach(
              column ->
                  session.execute(
                      "alter table {0} add column if not exists " + column, DSL.name(NAME, table)));
    } else {
      session.execute("create table {0} (" + columns + ")", DSL.name(NAME, table));
    }
  }

  private static Map<String, String> tables() {
    Map<String, String> tables = new LinkedHashMap<>();
    tables.put("store", "format_version integer");
    tables.put(
        "parts",
        "register varchar, \"year\" integer, file varchar, id varchar, \"rows\" bigint, bytes"
            + " bigint, modified bigint, duplicates varchar, provenance varchar");
    tables.put(
        "sources",
        "register varchar, \"year\" integer, source_file varchar, path varchar, period varchar,"
            + " bytes bigint, \"rows\" bigint, rows_kept bigint, options varchar");
    tables.put(
        "variables",
        "register varchar, \"position\" double, uniname varchar, uniclass varchar, chosen boolean,"
            + " proposed varchar, class_mode varchar, unique_classes varchar, coverage double,"
            + " label varchar, source_label varchar, built_as varchar");
    tables.put(
        "columns",
        "register varchar, \"year\" integer, name varchar, uniname varchar, class varchar, type"
            + " varchar, label varchar, built_as varchar");
    tables.put(EditHistory.TABLE, "register varchar, step bigint, state varchar");
    tables.put("built", "register varchar, state varchar");
    tables.put("measurements", "register varchar, question varchar, answer varchar");
    for (ChoiceKind<?> kind : ChoiceKinds.ALL) {
      String first = "register varchar, " + (kind.isOrdered() ? "\"position\" double, " : "");
      tables.put(
          kind.table(),
          kind.columns().stream()
              .map(column -> '"' + column.name() + "\" varchar")
              .collect(joining(", ", first, "")));
    }
    return tables;
  }
}
