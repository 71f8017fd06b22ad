package dev.annals.internal.harmonise.defined;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.annals.internal.base.duckdb.DuckDbSandbox;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.defined.DefinedTable;
import dev.annals.internal.sql.defined.TableColumn;
import dev.annals.internal.sql.derive.ParsedSelect;
import dev.annals.internal.sql.derive.RefusedExpression;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a defined table's SELECT may use, and which labels pass through it. */
class DefinedSelectTest {
  private static final Map<String, List<TableColumn>> TABLES =
      Map.of("a", columns("a", "id", "x", "year"), "b", columns("b", "id", "y", "year"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          from a                                                      | a.id a.x a.year
          select x as id, id + 1 as x from a; -- swapped              | a.x -
          select t.x, b.* exclude (id, year) from a t, b              | a.x b.y
          select * replace (x + 1 as x) rename (id as k) from a       | a.id - a.year
          select * exclude (b.id, a.year) from a, b                   | a.id a.x b.y b.year
          from a join b using (id, year)                              | a.id+b.id a.x a.year+b.year b.y
          from a natural join b                                       | a.id+b.id a.x a.year+b.year b.y
          from a anti join b using (id)                               | a.id a.x a.year
          select x, id from a union all select id, y from b           | a.x+b.id a.id+b.y
          select x, id from a union all select 1, null from b         | - a.id
          select x from a union all by name select y, id as x from b  | a.x+b.id b.y
          select x from a except select y from b                      | a.x
          with a as (select y as x from b) from a                     | b.y
          with c(p, q) as (select x, id from a) select q from c       | a.id
          select p from (select x, id from a) t(q, p)                 | a.id
          select id, arg_min(x, year) as f, sum(x) as x from a group by id | a.id a.x -
          select min(x, 2) as x from a                                | -
          select columns('x') + 1, id from a                          | - a.id
          select x, n from a, range(2) r(n)                           | a.x -
          with recursive r as (select x from a union select x + 1 from r) from r | -
          """)
  void eachColumnIsTracedToWhatItPassesOn(String select, String expected) {
    assertThat(
            define(select).columns().stream()
                .map(column -> column.sources().stream().map(s -> s.register() + "." + s.uniname()))
                .map(names -> names.collect(joining("+")).replaceFirst("^$", "-"))
                .collect(joining(" ")))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          from a; from b                                        | one SELECT
          create table t as from a                              | one SELECT
          from (describe a)                                     | one SELECT
          pivot a on x                                          | with IN
          from a) union all (from a                             | syntax error
          from read_csv('x.csv')                                | not read_csv(...)
          from a where x in (from query('from b'))              | not query(...)
          from a order by (select 1 from glob('*'))             | not glob(...)
          from a join b on exists (from read_text('x'))         | not read_text(...)
          from unnest((select list(1) from read_blob('x')))     | not read_blob(...)
          with c as (from duckdb_settings()) from a             | not duckdb_settings(...)
          from (values ((from read_csv('x'))))                  | not read_csv(...)
          from dictionary.parts                                 | plain names
          select current_setting('threads') as s                | current_setting is not a function
          select * replace (getvariable('v') as x) from a       | getvariable is not a function
          from a where random() < 0.5                           | other rows at each query
          from a using sample 1                                 | other rows at each query
          from a where x = $1                                   | parameters
          from a, b                                             | two of its columns are named id
          select x, 'late' as year from a                       | its column year is VARCHAR
          select year from a                                    | a column beside year
          """)
  void anythingButOnePlainSelectIsRefused(String select, String cause) {
    assertThatThrownBy(() -> define(select))
        .isInstanceOf(RefusedExpression.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aWithClauseHidesANameOnlyWithinItsOwnQuery() {
    try (DuckDbSandbox sandbox = new DuckDbSandbox()) {
      String select = "with a as (from a), c as (with d as (select 1) from d) from a, c, d";
      assertThat(ParsedSelect.of(select, sandbox).tables()).containsExactly("a", "d");
    }
  }

  @Test
  void valueLabelsKeepTheirYearsOnlyWhereTheYearIsThatOfTheirRow() {
    List<String> byYear = List.of("2018 old", "2019 new");
    List<String> both = List.of(" old in 2018 / new in 2019");
    assertThat(labels("select x, year from a")).isEqualTo(byYear);
    assertThat(labels("select x, year from b join a using (year)")).isEqualTo(byYear);
    assertThat(labels("select x from a")).isEqualTo(both);
    assertThat(labels("select x, year + 1 as year from a")).isEqualTo(both);
    assertThat(labels("with c as (from a) select p.x, q.year from c p, c q")).isEqualTo(both);
    assertThat(labels("select min(x) as x, min(year) as year from a")).isEqualTo(both);
  }

  private static List<String> labels(String select) {
    return define(select).columns().get(0).valueLabels().stream()
        .map(label -> label.years().text() + " " + label.label())
        .toList();
  }

  private static DefinedTable define(String written) {
    try (DuckDbSandbox sandbox = new DuckDbSandbox()) {
      TABLES.forEach(
          (name, columns) ->
              sandbox.declare(
                  name,
                  columns.stream().map(c -> Map.entry(c.name(), c.uniclass().type())).toList()));
      ParsedSelect select = ParsedSelect.of(written, sandbox);
      return DefinedTable.of(
          "t", select, sandbox.columns(select.text()), name -> requireNonNull(TABLES.get(name)));
    }
  }

  private static List<TableColumn> columns(String table, String... names) {
    List<ValueLabel> labels =
        List.of(
            new ValueLabel("x", YearSet.of(List.of(2018)), "1", "old"),
            new ValueLabel("x", YearSet.of(List.of(2019)), "1", "new"));
    return Stream.of(names)
        .map(
            name ->
                new TableColumn(
                    name,
                    PlainClass.INTEGER,
                    null,
                    name.equals("x") ? labels : List.of(),
                    List.of(new TableColumn.SourceVariable(table, name)),
                    true))
        .toList();
  }
}
