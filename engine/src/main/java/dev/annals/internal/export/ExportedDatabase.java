package dev.annals.internal.export;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.duckdb.Session;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.views.RegisterViews;
import java.util.List;
import org.jooq.Name;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** A DuckDB file that needs nothing beside it: the register as a table, and what explains it. */
record ExportedDatabase(
    Session session, String catalog, Dictionary dictionary, List<String> columns) {

  /** The invalid cells are left out where they could belong to rows that are not exported. */
  void write(QueryPart rows, @Nullable QueryPart invalid) {
    String register = dictionary.register();
    session.execute("create table {0} as {1}", DSL.name(catalog, "main", register), rows);
    if (invalid != null) {
      session.execute("create schema {0}", DSL.name(catalog, RegisterViews.INVALID));
      session.execute(
          "create table {0} as {1}", DSL.name(catalog, RegisterViews.INVALID, register), invalid);
    }
    session.execute("create schema {0}", DSL.name(catalog, "dictionary"));
    List<Variable> variables =
        columns.stream().flatMap(column -> dictionary.variable(column).stream()).toList();
    table(
        "variables",
        "register varchar, uniname varchar, uniclass varchar, label varchar",
        variables.stream()
            .map(
                v ->
                    DSL.list(
                        inline(register),
                        inline(v.uniname()),
                        inline(v.uniclass().text()),
                        inline(v.label())))
            .toList());
    table(
        "labels",
        "register varchar, uniname varchar, years varchar, \"value\" varchar, label varchar",
        dictionary.choices().labels().stream()
            .filter(l -> columns.contains(l.uniname()))
            .map(
                l ->
                    DSL.list(
                        inline(register),
                        inline(l.uniname()),
                        inline(l.years().text()),
                        inline(l.value()),
                        inline(l.label())))
            .toList());
    for (Variable variable : variables) {
      if (variable.label() != null) {
        session.execute(
            "comment on column {0} is {1}",
            DSL.name(catalog, "main", register, variable.uniname()), inline(variable.label()));
      }
    }
  }

  private void table(String name, String definition, List<? extends QueryPart> rows) {
    Name table = DSL.name(catalog, "dictionary", name);
    session.execute("create table {0} (" + definition + ")", table);
    if (!rows.isEmpty()) {
      session.execute(
          "insert into {0} values {1}",
          table, DSL.list(rows.stream().map(row -> DSL.sql("({0})", row)).toList()));
    }
  }
}
