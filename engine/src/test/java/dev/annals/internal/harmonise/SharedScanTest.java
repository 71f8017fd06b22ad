package dev.annals.internal.harmonise;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.harmonise.edits.ColumnMapping;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.sql.views.RegisterViews;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A register whose view reads many parts in one scan gives what its parts' own views give. */
class SharedScanTest extends RegisterFixture {
  private static final int FIRST = 2000;
  private static final int YEARS = 8;

  /** With these, a few years are slow enough to plan for their parts to share a scan. */
  private static final String PADDING =
      IntStream.range(0, 220).mapToObj(i -> "1 as P" + i).collect(joining(", "));

  private static final List<String> CELLS =
      List.of(
          "[5, 12, null]::tinyint[]",
          "[5, 300, 0]::integer[]",
          "[5, 12, 7]::bigint[]",
          "[5, 9007199254740993, -1]::bigint[]",
          "[5, 12, null]::double[]",
          "[0.1, 1e-7, '-0']::double[]",
          "['5', '2417851639229258349412352', '-1']::double[]",
          "[0.1, 5, 12]::float[]",
          "['05', '12', '']",
          "['5', ' 7', 'x']",
          "['2020-01-05', null, '1999-12-31']::date[]",
          "[true, false, null]",
          "[null, null, null]::varchar[]");

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("seeds", 2));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void givesTheCellsOfThePartsInTheirOrderWhateverTheirTypes(long seed) {
    Random random = new Random(seed);
    List<List<String>> kinds = new ArrayList<>();
    for (int column = 0; column < 4; column++) {
      kinds.add(random.ints(2, 0, CELLS.size()).mapToObj(CELLS::get).toList());
    }
    years(
        year ->
            IntStream.range(0, kinds.size())
                .filter(i -> year == FIRST || i == 0 || random.nextInt(5) > 0)
                .mapToObj(
                    i ->
                        "unnest(%s) as %s%d"
                            .formatted(
                                kinds.get(i).get(random.nextInt(4) / 3),
                                year == FIRST || random.nextBoolean() ? "X" : "x",
                                i))
                .collect(joining(", ")));
    set("X1", List.of("code(2)", "integer", "factor", "numeric").get(random.nextInt(4)), null);
    edit(c -> c.choices().with(Recode.class, List.of(recode("X2"))));

    List<String> filters = new ArrayList<>(List.of("true", "year = 2003", "X0 is null"));
    for (int i = 0; i < kinds.size(); i++) {
      String some = "(select X%d::varchar from t where X%<d is not null limit 1)".formatted(i);
      String literal = "'" + query("select " + some).get(0) + "'";
      if (!literal.equals("'null'")) {
        filters.addAll(List.of("X" + i + " = " + literal, "X" + i + " > " + literal));
      }
    }
    assertSameAsParts("X0, X1, X2, X3, year, source_file", filters);
  }

  @Test
  void readsDriftingNamesAndTypesInOneScanThatSkipsOtherYears() {
    years(
        year ->
            List.of(
                    "'05' as KOM, 1 as A",
                    "5::bigint as kom, 2.5::double as A, 3 as B",
                    "5::double as KOM")
                .get(year % 3));
    assertSameAsParts(
        "KOM, A, B, year", List.of("true", "KOM = '05'", "KOM > '1'", "A = 1", "B = 3"));
    assertThat(query("select distinct KOM from t")).containsExactly("05");
    assertThat(query("explain analyze select KOM from t where year = 2003").get(0))
        .containsOnlyOnce("Total Files Read")
        .contains("Scanning Files: 1/" + YEARS);
  }

  @Test
  void filtersAndJoinsOnColumnsThatSomeYearsStoreInANarrowerType() {
    String cells = "unnest(range(300))";
    years(
        year ->
            year % 2 == 0
                ? "%s::bigint as A, %<s::integer as B, %<s::float as C".formatted(cells)
                : "%s::double as A, %<s::bigint as B, %<s::double as C".formatted(cells));
    String counts =
        Stream.of(
                "A > 1.5",
                "A <= 1.5",
                "C = 2.0000000001",
                "B in (select B from parts.t_2003 where B % 3 = 0)")
            .map(filter -> "(select count(*) from t where " + filter + ")")
            .collect(joining(", ", "select ", ""));
    assertThat(query(counts)).containsExactly("2384|16|0|800");
  }

  @Test
  void aColumnThatIsAnotherVariableInSomeYearsShowsInOnlyOne() {
    years(year -> year + " as Q1");
    edit(current -> ColumnMapping.map(current, "OTHER", List.of("2003:Q1"), told));
    assertThat(query("select count(Q1), count(OTHER), max(OTHER) from t"))
        .containsExactly("7|1|2003");
  }

  @Test
  void failsOnAFileThatHasANarrowerTypeOrHasLostAColumn() {
    years(year -> "'05' as KOM, 1 as A");
    String file = parts.get(3).file().path();
    for (String columns : List.of("5 as KOM, 1 as A", "'05' as KOM")) {
      session.execute(
          "copy (select {0}, {1}, 't' as source_file) to {2}",
          DSL.raw(columns), DSL.raw(PADDING), inline(file));
      // The register's query runs alone, so that no view of a part can fail in its place.
      String view =
          RegisterViews.create(dictionary).stream()
              .map(Object::toString)
              .filter(sql -> sql.contains("union_by_name"))
              .findAny()
              .orElseThrow();
      assertThatThrownBy(
              () -> session.list(DSL.raw(view.substring(view.indexOf("select"))), row -> 1))
          .hasMessageMatching("(?s).*(year=2003.*has changed since|changed part).*");
    }
  }

  private static Recode recode(String uniname) {
    return new Recode(uniname, YearSet.between(FIRST + 2, FIRST + 5), "5", "6");
  }

  private void years(IntFunction<String> columns) {
    for (int year = FIRST; year < FIRST + YEARS; year++) {
      addPart(year, "t" + year + ".csv", "select " + columns.apply(year) + ", " + PADDING);
    }
    revise(null);
  }

  private void assertSameAsParts(String columns, List<String> filters) {
    String union =
        IntStream.range(FIRST, FIRST + YEARS)
            .mapToObj(year -> "from parts.t_" + year)
            .collect(joining(" union all ", "(", ")"));
    session.execute("begin");
    try {
      RegisterViews.schemas().forEach(session::execute);
      RegisterViews.create(dictionary).forEach(session::execute);
      session.execute(DSL.raw("create table expected as select " + columns + " from " + union));
      for (String filter : filters) {
        String select = "select row(%s)::varchar || typeof(row(%<s)) from %s where %s";
        assertThat(texts(select.formatted(columns, "t", filter)))
            .as(filter)
            .isEqualTo(texts(select.formatted(columns, "expected", filter)));
      }
    } finally {
      session.execute("rollback");
    }
  }

  private static List<String> texts(String sql) {
    return session.list(DSL.raw(sql), row -> row.getString(1));
  }
}
