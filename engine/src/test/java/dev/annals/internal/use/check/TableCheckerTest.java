package dev.annals.internal.use.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.VariableLink;
import dev.annals.internal.use.check.compare.ValueFigures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableCheckerTest {
  private static DuckDbSession session;

  @TempDir Path figures;

  @BeforeAll
  static void open() {
    session = DuckDbOpener.inMemory(null);
  }

  @AfterAll
  static void close() {
    session.close();
  }

  /** Each case is the variable x in 2010 to 2014, from the year y, the row i and a random r. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "y # ",
        "y * 100 + 1 + r % 12 # ",
        "'wave ' || (y - 2009) # ",
        "y - r % 40 # ",
        "y - 1990 + r % 16 # ",
        "(y - 2010) * 1000 + i # ",
        "least(r % 9000, 6000) * pow(1.04, y - 2010) # ",
        "(r % 9000) * pow(1.6, y - 2010) # ",
        "case when y > 2012 then r % 3 end # ",
        "case when y % 2 = 0 then r % 3 end # ",
        "[r] # ",
        "case r % 9 when 0 then 'nan' when 1 then 'inf' else r::double end::double # ",
        "if(y = 2012, 2011, y) # 2012 x codes",
        "if(y > 2011, null, r % 3) # 2012 x absent",
        "if(y > 2011 and i % 2 = 0, '', 'a') # 2012 x missing",
        "if(y = 2012, -1, 1) * (r % 9000) # 2012 x level",
        "if(y = 2012 and i % 3 = 0, 0, 1 + r % 9000) # 2012 x level",
        "(r % 900000) / if(y > 2012, 1000, 1) # 2013 x scale",
        "if(i % 20 = 0, if(y > 2011, -9, -1), r % 5) # 2012 x top-code",
        "if(i % 20 = 0 and y > 2011, 9999999, r % 90000) # 2012 x top-code",
        "if(y = 2012, hash(i), hash(-i)) % 1000000007 # 2012 x identifiers",
        "if(y = 2012, hash(i) % 1000000007, hash(-i) % 10000019) # 2012 x identifiers",
        "(hash(i) % 900000)::integer * if(y = 2012, 100, 1) # 2012 x scale",
        "(hash(i) % 900000) / if(y > 2012, 100, 1) # 2013 x scale",
        "(1000 + i) * if(y = 2012, 12, 1) # 2012 x scale",
        "if(y = 2013, ltrim(format('{:06d}', i), '0'), format('{:06d}', i)) # 2013 x identifiers",
        "'c' || r % if(y > 2012, 7, 8) # 2013 x codes",
        "make_date(if(y = 2012, 2011, y), 1 + r % 12, 1) # 2012 x level",
        "hash(i, if(y = 2013, 2012, y)) / 7 # 2013 copy"
      })
  void eachChangeIsOneFindingAndWhatMovesWithTimeIsNone(String x, @Nullable String expected) {
    Map<Integer, String> years = new HashMap<>();
    for (int year = 2010; year <= 2014; year++) {
      years.put(
          year,
          "select "
              + x
              + " as x from (select "
              + year
              + " as y, range as i, (hash(range * 5000 + y) % 1000003)::integer as r from"
              + " range(1000))");
    }
    assertThat(QueryTable.of(session, years, Choices.NONE).check(session, figures))
        .extracting(QueryTable::place)
        .containsExactlyElementsOf(Stream.ofNullable(expected).toList());
  }

  @Test
  void aLargePortionIsCountedRightlyThoughItsFirstRowsMislead() {
    String late = "case when range >= 35000 then range end";
    String rows =
        "select 'Q' || range % 2 as period, range % 3 as few, "
            + late
            + " as n, ("
            + late
            + ")::varchar as t from range(45000)";
    QueryTable table = QueryTable.of(session, Map.of(2010, rows), Choices.NONE);
    Map<String, Map<String, ValueFigures>> found =
        new FigureScanner(session, table, table.portions().get(0)).scan(table.compared());
    assertThat(found.get("few").get("Q1").tally())
        .isEqualTo(Map.of("0", 7500L, "1", 7500L, "2", 7500L));
    assertThat(found.get("n").get("Q1").tally()).containsEntry("44999.0", 1L);
    for (String name : List.of("n", "t")) {
      ValueFigures own = found.get(name).get("Q0");
      assertThat(own.present()).isEqualTo(5000);
      assertThat(own.isExact()).isFalse();
      assertThat(own.distinct()).isBetween(4000L, 6000L);
    }
  }

  @Test
  void stackedColumnsGetTheFiguresThatEachGetsAlone() {
    String rows =
        """
        select 'Q' || range % 2 as period, range % 3 as few, range * 7 - 900 as many, range % 80 as ids,
          null::bigint as nothing, nullif(range % 5, 0) / 3 as thirds, ln(range + 1) as spread,
          if(range % 9 = 0, 'nan', '1.5')::double as odd, 'p' || range as person, ['', ' ', 'a'][range % 4] as blank,
          date '2010-01-01' + (range % 400)::int as born, range % 2 = 0 as flag, [range % 2] as nested
        from range(3000)\
        """;
    QueryTable table = QueryTable.of(session, Map.of(2010, rows), Choices.NONE);
    CheckedTable.Portion year = table.portions().get(0);
    assertThat(new FigureScanner(session, table, year).scan(table.compared()))
        .hasSize(12)
        .isEqualTo(new FigureScanner(session, table, year).scanEach(table.compared()));
  }

  @Test
  void aKeyAndALinkAreCountedAlikeInSeveralPasses() {
    String rows =
        "select (range % 97)::varchar as a, if(range < 3, null, range % 90 + 0.5 * (range ="
            + " 50)::int)::double as b from range(100)";
    QueryTable table = QueryTable.of(session, Map.of(2010, rows), Choices.NONE);
    LinkSides link = LinkSides.of(new VariableLink("a", "t", "b"), table, name -> table);
    for (long rowsPerPass : List.of(1000L, 30L)) {
      FailureCounter counter = new FailureCounter(session, false, rowsPerPass);
      assertThat(counter.ofKey(table, table.portions().get(0), List.of("b")))
          .containsEntry("", new KeptFigures.FailedRows(14, 7, 3));
      assertThat(counter.ofLink(table.portions(), "a", link).get(0))
          .containsEntry("", new KeptFigures.FailedRows(8, 8, 0));
    }
  }

  @Test
  void figuresThatCannotBeKeptOrReadAreTakenAgain() throws IOException {
    QueryTable table =
        QueryTable.of(
            session,
            Map.of(2010, "select 1 as x from range(99)", 2011, "select 2 as x from range(99)"),
            Choices.NONE);
    assertThat(table.check(session, Files.createFile(figures.resolve("no folder")))).hasSize(1);
    Files.writeString(new FigureFiles(figures).ofPortion(table.portions().get(0).id()), "{\"vers");
    assertThat(table.check(session, figures)).hasSize(1);
  }
}
