package dev.annals.internal.use.export;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.views.RegisterViews;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.Name;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** A DuckDB file that needs nothing beside it: the register as a table, and what explains it. */
final class ExportedDatabase {
  private final ExportDataset rows;
  private final RegisterDictionary dictionary;
  private final DuckDbSession session;
  private final String catalog = "export_" + UUID.randomUUID();

  ExportedDatabase(ExportDataset rows, RegisterDictionary dictionary) {
    this.rows = rows;
    this.dictionary = dictionary;
    this.session = rows.session();
  }

  /**
   * Writes the database.
   *
   * @param invalid the query of its invalid cells; null if they could belong to rows that are not
   *     exported
   * @return the number of rows
   */
  long write(Path file, @Nullable QueryPart invalid) {
    Name table = DSL.name(catalog, "main", dictionary.register());
    session.execute("attach {0} as {1}", DSL.inline(file.toString()), DSL.name(catalog));
    try {
      session.execute("create table {0} as {1}", table, rows.select());
      if (invalid != null) {
        session.execute("create schema {0}", DSL.name(catalog, RegisterViews.INVALID));
        session.execute(
            "create table {0} as {1}",
            DSL.name(catalog, RegisterViews.INVALID, dictionary.register()), invalid);
      }
      addDictionary(table);
      return session.number("select count(*) from {0}", table);
    } finally {
      session.execute("detach {0}", DSL.name(catalog));
    }
  }

  private void addDictionary(Name table) {
    session.execute("create schema {0}", DSL.name(catalog, "dictionary"));
    List<String> names = rows.columns().stream().map(ExportColumn::name).toList();
    table(
        "variables",
        "register varchar, uniname varchar, uniclass varchar, label varchar",
        names.stream()
            .flatMap(name -> dictionary.variable(name).stream())
            .map(v -> row(v.uniname(), v.uniclass().text(), v.label()))
            .toList());
    table(
        "labels",
        "register varchar, uniname varchar, years varchar, \"value\" varchar, label varchar",
        dictionary.labels().stream()
            .filter(l -> names.contains(l.uniname()))
            .map(l -> row(l.uniname(), l.years().text(), l.value(), l.label()))
            .toList());
    for (ExportColumn column : rows.columns()) {
      if (column.label() != null) {
        session.execute(
            "comment on column {0} is {1}",
            table.append(column.name()), DSL.inline(column.label()));
      }
    }
  }

  private QueryPart row(@Nullable String... cells) {
    return DSL.sql(
        "({0}, {1})",
        DSL.inline(dictionary.register()), DSL.list(Stream.of(cells).map(DSL::inline).toList()));
  }

  private void table(String name, String definition, List<QueryPart> content) {
    Name table = DSL.name(catalog, "dictionary", name);
    session.execute("create table {0} (" + definition + ")", table);
    if (!content.isEmpty()) {
      session.execute("insert into {0} values {1}", table, DSL.list(content));
    }
  }
}
