package dev.annals.internal.harmonise.tables;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.store.files.StoreLayout;
import java.nio.file.Path;
import java.util.List;
import org.jooq.impl.DSL;

/** The dictionary's tables. {@code docs/store.md} describes their columns. */
public final class DictionarySchema {
  static final String NAME = "dictionary";

  private static final List<String> TABLES =
      List.of(
          "store (format_version integer)",
          "parts (register varchar, \"year\" integer, file varchar, id varchar, \"rows\" bigint,"
              + " bytes bigint, modified bigint, duplicates varchar, provenance varchar)",
          "sources (register varchar, \"year\" integer, source_file varchar, path varchar, period"
              + " varchar, bytes bigint, \"rows\" bigint, rows_kept bigint, options varchar)",
          "variables (register varchar, \"position\" double, uniname varchar, uniclass varchar,"
              + " chosen boolean, proposed varchar, class_mode varchar, unique_classes varchar,"
              + " coverage double, label varchar, source_label varchar, built_as varchar)",
          "recodes (register varchar, uniname varchar, years varchar, \"from\" varchar, \"to\""
              + " varchar)",
          "labels (register varchar, uniname varchar, years varchar, \"value\" varchar, label"
              + " varchar)",
          "derivations (register varchar, \"position\" double, name varchar, expression varchar)",
          "built (register varchar, state varchar)",
          "columns (register varchar, \"year\" integer, name varchar, uniname varchar, class"
              + " varchar, type varchar, label varchar, built_as varchar)",
          "measurements (register varchar, question varchar, answer varchar)");

  private DictionarySchema() {}

  /** Whether the database has the tables. Refuses those of a later release. */
  static boolean exists(DuckDbSession session, Path database) {
    if (!has(session, "store")) {
      return false;
    }
    StoreLayout.checkVersion(
        (int) session.number("select max(format_version) from dictionary.store"), database);
    return true;
  }

  private static boolean has(DuckDbSession session, String table) {
    return session.number(
            "select count(*) from duckdb_tables() where database_name = current_database() and"
                + " schema_name = {0} and table_name = {1}",
            inline(NAME), inline(table))
        > 0;
  }

  /** The tables that have rows for each register. */
  static List<String> registerTables() {
    return TABLES.stream().skip(1).map(table -> table.substring(0, table.indexOf(' '))).toList();
  }

  public static void create(DuckDbSession session) {
    session.execute("create schema if not exists {0}", DSL.name(NAME));
    TABLES.forEach(table -> session.execute("create table dictionary." + table));
    session.execute(
        "insert into dictionary.store values ({0})", inline(StoreLayout.FORMAT_VERSION));
  }
}
