package dev.annals.stages;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StagePlannerTest {
  private static final List<String> COLUMNS = List.of("id", "a", "b", "KØN");
  private static Connection duck;

  @BeforeAll
  static void open() throws SQLException {
    duck = DriverManager.getConnection("jdbc:duckdb:");
    rows(
        "create table t as select i as id, i % 7 as a, i % 5 as b, 1 as \"KØN\" from range(20)"
            + " r(i)");
    rows("create table many as select i as id from range(20000) r(i)");
  }

  @AfterAll
  static void close() throws SQLException {
    duck.close();
  }

  @ParameterizedTest
  @CsvSource({"true", "false"})
  void fiveBlocksOfDrawsTakeThreeStagesAndDrawOncePerRow(boolean reused) {
    List<String> lines = new ArrayList<>();
    for (String x : List.of("a", "b", "c", "d", "e")) {
      String suffix = reused ? "" : "_" + x;
      lines.add("rand" + suffix + " := random()");
      lines.add("choice" + suffix + " := rand" + suffix + " >= 0.5");
      lines.add(x + "_1 := if(choice" + suffix + ", 'treatment', 'control')");
      lines.add(x + "_2 := if(choice" + suffix + ", 'control', 'treatment')");
    }
    StagePlan plan = StagePlanner.plan("many", List.of("id"), lines, StagePlannerTest::serialize);

    assertThat(plan.stages()).extracting(List::size).containsExactly(5, 5, 10);
    String from = " from (" + plan.sql() + ")";
    String same = "a_1 = a_2 or b_1 = b_2 or c_1 = c_2 or d_1 = d_2 or e_1 = e_2";
    assertThat(rows("select count(*)" + from + " where " + same)).containsExactly("0");
    assertThat(
            rows("select distinct a_1, a_2" + from + " where a_1 = 'control' and b_2 = 'control'"))
        .containsExactly("control|treatment");
    // Each of the 32 outcomes is expected 625 times, with a standard deviation of 25.
    assertThat(
            rows(
                "select count(*) between 425 and 825" + from + " group by a_1, b_1, c_1, d_1, e_1"))
        .hasSize(32)
        .containsOnly("true");
  }

  @Test
  void randomProgramsGiveWhatTheyGiveOneAtATimeInAsManyStagesAsTheirLongestChain() {
    Random random = new Random(6);
    for (int program = 0; program < 60; program++) {
      Map<String, Integer> depths = new LinkedHashMap<>();
      COLUMNS.forEach(column -> depths.put(column, 0));
      List<String> lines = new ArrayList<>();
      List<Integer> stages = new ArrayList<>();
      rows("create or replace table slow as from t");
      for (Line line : randomLines(random)) {
        boolean exists = depths.containsKey(line.name());
        int stage = 1 + line.uses().stream().mapToInt(depths::get).max().orElse(0);
        depths.put(line.name(), stage);
        stages.add(stage);
        lines.add(line.name() + " := " + line.sql());
        String item = line.sql() + " as " + line.name();
        rows(
            "create or replace table slow as select *"
                + (exists ? " replace (" + item + ")" : ", " + item)
                + " from slow");
      }
      StagePlan plan = plan(lines);

      String shown =
          depths.keySet().stream().filter(name -> !name.startsWith("_")).collect(joining(", "));
      assertThat(rows("from (" + plan.sql() + ") order by id"))
          .as("%s", lines)
          .isEqualTo(rows("select " + shown + " from slow order by id"));
      assertThat(plan.stages()).hasSize(Collections.max(stages));
      for (int i = 0; i < plan.stages().size(); i++) {
        assertThat(plan.stages().get(i)).hasSize(Collections.frequency(stages, i + 1));
      }
    }
  }

  @Test
  void aThousandAssignmentsArePlanned() {
    List<String> lines =
        IntStream.range(0, 1000)
            .mapToObj(i -> i % 10 == 0 ? "x := a + " + i : "x := x + 1")
            .toList();
    StagePlan plan = plan(lines);

    assertThat(plan.stages()).hasSize(10).allMatch(stage -> stage.size() == 100);
    assertThat(rows("select distinct x - a from (" + plan.sql() + ")")).containsExactly("999");
  }

  @Test
  void onlyWhatTheParserTakesForAColumnIsRenamed() {
    StagePlan plan =
        plan(
            List.of(
                "a := a + 10",
                "\"b c\" := {'a': a}",
                "\"b c\" := \"b c\".a + \"A\"",
                "x := 'æ a -- ' ||\u00a0/* it's a */ a || køn || list_sum([a for a in [a, 1]]) ||"
                    + " \"b c\" -- a",
                "y := list_transform([1], lambda a: a)[1] + case a when 10 then (a) when 11 then 0"
                    + " end::int"));

    assertThat(plan.stages()).extracting(List::size).containsExactly(1, 2, 1, 1);
    assertThat(rows("from (" + plan.sql() + ") where id = 0"))
        .containsExactly("0|10|0|1|20|æ a -- 1011120|11");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          x = 1                                | it is not an assignment
          x :=                                 | its expression is empty
          x := idd + 1                         | there is no column idd. Did you mean id?
          x := z                               | z is used before it is defined
          x := x + 1                           | x is used before it is defined
          x := t.a                             | there is no column t
          x := a +                             | syntax error
          x := a, b                            | not one expression
          x := a,                              | not one expression
          x := a as b                          | not one expression
          x := a from t                        | not one expression
          x := distinct a                      | not one expression
          x := a;                              | not one expression
          x := 1; drop table t                 | Only SELECT
          x := a) + (b                         | syntax error
          x := 1 union select 2                | not one expression
          x := (select 1)                      | subquery
          x := a in (from 'a.csv')             | subquery
          x := array(from read_text('a'))      | subquery
          x := sum(a) over (order by (from t)) | subquery
          x := [(select 1) for a in [1]]       | subquery
          x := *                               | without *
          x := least(*columns('a'))            | without *
          x := #1 + ?                          | parameters or column numbers
          x := sum(a)                          | needs a window
          x := unnest([1, 2])                  | unnest is not a function
          x := read_text('a')                  | read_text is not a function
          x := getenv('HOME')                  | getenv is not a function
          x := current_setting('threads')      | current_setting is not a function
          x := json_serialize_plan('from a')   | json_serialize_plan is not a function
          x := pg_get_viewdef(1)               | pg_get_viewdef is not a function
          x := mine(a) over ()                 | mine is not a window function
          x := other.abs(a)                    | without 'other.'
          x := current_user                    | there is no column current_user
          x := uper('a')                       | Did you mean upper?
          """)
  void aMistakeIsRefusedWithItsLine(String line, String cause) {
    assertThatThrownBy(() -> plan(List.of("y := 1", line, "z := y")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("line 2: ")
        .hasMessageContaining(cause);
  }

  private record Line(String name, String sql, List<String> uses) {}

  /** With overwrites, self-references, windows and swaps. */
  private static List<Line> randomLines(Random random) {
    List<String> known = new ArrayList<>(List.of("a", "b"));
    List<Line> lines = new ArrayList<>();
    while (lines.size() < 10) {
      String one = known.get(random.nextInt(known.size()));
      String other = known.get(random.nextInt(known.size()));
      String name = List.of("a", "b", "c", "d", "_e").get(random.nextInt(5));
      switch (random.nextInt(5)) {
        case 0 -> {
          lines.add(new Line("_t", one, List.of(one)));
          lines.add(new Line(one, other, List.of(other)));
          lines.add(new Line(other, "_t", List.of("_t")));
          name = "_t";
        }
        case 1 -> lines.add(new Line(name, "id + " + random.nextInt(9), List.of()));
        case 2 ->
            lines.add(
                new Line(
                    name,
                    "max(" + one + ") over (partition by " + other + " % 3)",
                    List.of(one, other)));
        default ->
            lines.add(
                new Line(name, "(3 * " + one + " + " + other + ") % 101", List.of(one, other)));
      }
      known.add(name);
    }
    return lines;
  }

  private static StagePlan plan(List<String> lines) {
    return StagePlanner.plan("t", COLUMNS, lines, StagePlannerTest::serialize);
  }

  private static List<String> serialize(List<String> statements) {
    return rows(
        statements.stream()
            .map(statement -> "'" + statement.replace("'", "''") + "'")
            .collect(joining(", ", "select json_serialize_sql(unnest([", "]))")));
  }

  private static List<String> rows(String sql) {
    try (PreparedStatement statement = duck.prepareStatement(sql)) {
      List<String> lines = new ArrayList<>();
      ResultSet rows = statement.execute() ? statement.getResultSet() : null;
      while (rows != null && rows.next()) {
        StringJoiner line = new StringJoiner("|");
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          line.add(rows.getString(i));
        }
        lines.add(line.toString());
      }
      return lines;
    } catch (SQLException e) {
      throw new AssertionError(sql, e);
    }
  }
}
