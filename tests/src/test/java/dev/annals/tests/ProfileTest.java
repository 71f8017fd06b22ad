package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.annals.Annals;
import dev.annals.Profile;
import dev.annals.Store;
import dev.annals.internal.sql.classes.UniclassParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ProfileTest extends DictionaryWorkspace {
  private static final List<String> CELLS =
      List.of(
          "",
          " ",
          "\u00a0",
          "0",
          "1",
          "05",
          "5",
          " 5 ",
          "-3",
          "1.5",
          "1.50",
          "1e3",
          "300",
          "2147483648",
          "9007199254740993",
          "true",
          "false",
          "T",
          "unknown",
          "it's {0}?",
          "a\\b\"",
          "æ😀",
          "2020-02-29",
          "2021-02-29",
          "31/12/2020",
          "2020-01-01 10:30:00",
          "10:30",
          "nan",
          "inf",
          "0x1F");

  @Test
  void countsRangesAndCommonestValuesAreExact() throws IOException {
    twoYears();
    assertThat(profile("--format", "csv").lines())
        .containsExactly(
            "uniname,uniclass,valid,invalid,missing,logical,numeric,text,date,distinct,min,max,commonest,rows,repeated_rows",
            "AGE,integer,4,4,1,1,4,3,0,3,9,100,9 (2); 10 (1); 100 (1),9,1",
            "BORN,date,3,0,6,0,0,0,3,2,2001-01-01,2002-02-02,2001-01-01 (2); 2002-02-02 (1),9,1");
    assertThat(profile("--by-year", "--top", 1, "--format", "csv").lines().skip(1))
        .containsExactly(
            "AGE,2019,integer,2,1,1,0,2,1,0,2,9,10,9 (1),4,0",
            "AGE,2020,integer,2,3,0,1,2,2,0,2,9,100,9 (1),5,1",
            "BORN,2019,date,3,0,1,0,0,0,3,2,2001-01-01,2002-02-02,2001-01-01 (2),4,0",
            "BORN,2020,date,0,0,5,0,0,0,0,0,,,\"\",5,1");
    assertThat(profile("--by-year"))
        .contains("logical 1, numeric 2, text 2", "9 rows, 1 of which repeats another (2020: 1)");
  }

  @Test
  void invalidValuesComeByFrequency() throws IOException {
    twoYears();
    assertThat(profile("--invalid", "age", "--format", "csv").lines())
        .containsExactly("value,count,years", "unknown,3,\"2019, 2020\"", "true,1,2020");
    assertThat(profile("--invalid", "AGE", "--by-year", "--top", 1, "--format", "csv").lines())
        .containsExactly(
            "note: there are more invalid values. --top N lists more",
            "value,year,count",
            "unknown,2019,1",
            "unknown,2020,2");
    assertThat(profile("--invalid", "BORN", "--format", "json")).isEqualToIgnoringWhitespace("[]");
    assertThat(annals("profile", store(), "t", "--invalid", "AGES").err())
        .contains("t has no variable AGES. Did you mean AGE?");
    assertThat(annals("profile", store(), "t", "--top", 0).status()).isEqualTo(2);
    try (Store opened = Annals.openStore(store())) {
      assertThatThrownBy(() -> opened.profile("u")).hasMessageContaining("has no register u");
    }
  }

  @Test
  void derivedColumnsAreCountedAsTheRegisterShowsThem() throws IOException {
    twoYears();
    succeeded(annals("derive", store(), "t", "old := AGE > 9", "age := coalesce(AGE, 0)"));
    assertThat(profile("--top", 1, "--format", "csv"))
        .contains(
            "AGE,integer,9,0,0,0,9,0,0,4,0,100,0 (5),9,1",
            "old,logical,4,0,5,4,0,0,0,2,false,true,false (2),9,1");
    assertThat(profile("--by-year", "--format", "csv")).contains("old,2020,logical,2,0,3,");
    assertThat(profile("--invalid", "age", "--format", "csv")).contains("unknown,3,");
  }

  @Test
  void manyColumnsOfOneTypeAreKeptApart() throws IOException {
    parquet(
        "t.parquet",
        IntStream.rangeClosed(1, 260)
            .mapToObj(i -> "range % " + i + " as c" + i)
            .collect(Collectors.joining(", ", "select ", " from range(300)")));
    build();
    try (Store opened = Annals.openStore(store())) {
      assertThat(opened.profile("t").variables())
          .hasSize(260)
          .allMatch(v -> v.uniname().equals("C" + v.distinct()) && v.valid() == 300);
    }
  }

  @Test
  void rowsOfOtherPeriodsOrWithOtherInvalidCellsAreNoRepeats() throws IOException {
    text("t201803.csv", "n,h", "x,1", "y,1", "y,1", "y,1");
    text("t201806.csv", "n,h", "x,1");
    text("t2019.csv", "n,h");
    build();
    dictionary("set", "N", "--class", "integer");
    assertThat(profile()).contains("5 rows, 2 of which repeat another");
  }

  @Test
  void rowsOfAWideRegisterRepeatOnlyIfAllTheirColumnsDo() throws IOException {
    // The first, a middle and the last column tell 2, 3 and 5 kinds of rows apart.
    Map<Integer, String> telling =
        Map.of(0, "range % 2", 300, "nullif(range % 3, 0)::varchar", 599, "range % 5 / 2");
    String columns =
        IntStream.range(0, 600)
            .mapToObj(i -> telling.getOrDefault(i, "1") + " as v" + i)
            .collect(Collectors.joining(", "));
    parquet("w2020.parquet", "select " + columns + " from range(37)");
    build();
    try (Store opened = Annals.openStore(store())) {
      assertThat(opened.profile("w").repeatedRows()).isEqualTo(7);
    }
  }

  @Test
  void smallPartsGetTheFiguresThatTheyHaveBesideALargeOne() throws IOException {
    String rows =
        "select range % 40 as n, nullif(range % 7, 0) / 3 as x, ['a', ' ', '05', null][range % 4 +"
            + " 1] as t, date '2020-01-01' + (range % 50)::int as d from range(";
    for (String register : List.of("small", "large")) {
      parquet(register + "2019.parquet", rows + "90)");
      parquet(register + "2020.parquet", rows + "35)");
    }
    parquet("large2021.parquet", rows + "10001)");
    build();
    try (Store opened = Annals.openStore(store())) {
      assertThat(opened.profileByYear("small"))
          .isEqualTo(opened.profileByYear("large").subList(0, 2));
    }
  }

  @Test
  void longCellsAreCountedWhole() throws IOException {
    String note = "(select string_agg(sha256(k || '-' || j), '' order by j) from range(1000) t(j))";
    parquet(
        "notes2020.parquet",
        "select k || ':' || " + note + " as note from (select range % 300 as k from range(302))");
    build();
    try (Store opened = Annals.openStore(store())) {
      Profile.Figures notes = opened.profile("notes").variables().get(0);
      assertThat(List.of(notes.valid(), notes.distinct())).containsExactly(302L, 300L);
      assertThat(notes.max()).startsWith("9:").hasSize(64_002);
      assertThat(notes.commonest().subList(0, 3))
          .extracting(one -> one.value().split(":")[0] + " " + one.count())
          .containsExactly("0 2", "1 2", "100 1");
    }
  }

  @Test
  void eachPeriodIsCountedOnItsOwn() throws IOException {
    text("t2018q2.csv", "n,h", "7,1", "x,1");
    text("t2018q1.csv", "n,h", "1,1", "x,1", "x,1", "NA,1");
    text("t2018q1_2.csv", "n,h", "2,1");
    text("t2018.csv", "h", "1");
    text("t2019q1.csv", "n,h", "3,1");
    text("t2020.csv", "n,h", "4,1");
    build();
    dictionary("set", "N", "--class", "integer");
    succeeded(annals("derive", store(), "t", "TWICE := 2 * N"));

    assertThat(profile("--by-period", "--format", "csv", "--top", "1").lines())
        .startsWith(
            "uniname,year,period,uniclass,valid,invalid,missing,logical,numeric,text,date,distinct,min,max,commonest,rows,repeated_rows")
        .containsSequence(
            "N,2018,2018Q1,integer,2,2,1,0,2,2,0,2,1,2,1 (1),5,1",
            "N,2018,2018Q2,integer,1,1,0,0,1,1,0,1,7,7,7 (1),2,0",
            "N,2018,,integer,0,0,1,0,0,0,0,0,,,\"\",1,0",
            "N,2019,2019Q1,integer,1,0,0,0,1,0,0,1,3,3,3 (1),1,0",
            "N,2020,,integer,1,0,0,0,1,0,0,1,4,4,4 (1),1,0")
        .contains("TWICE,2018,2018Q2,integer,1,0,1,0,1,0,0,1,14,14,14 (1),2,0");
    assertThat(profile("--by-period")).contains("10 rows, 1 of which repeats another (2018Q1: 1)");
  }

  @Test
  void aCellThatAMergeHidesIsListedButItsRowCountsOnce() throws IOException {
    text("t2019.csv", "a,b", "1,", ",2");
    build();
    dictionary("merge", "A", "B");
    text("t2020.csv", "a,b", "3,4", ",5", "NA,NA");
    build();
    assertThat(profile("--format", "csv")).contains("A,integer,4,0,1,0,4,0,0,4,1,5,");
    assertThat(profile("--invalid", "A", "--format", "csv")).contains("4,1,2020");
  }

  @Test
  void typesWithoutAClassAndOddNumbersAreProfiled() throws IOException {
    parquet(
        "t.parquet",
        "select [1, range] as l, '\\xFF'::blob as b, 1.50::decimal(4,2) as d, ['nan', 'inf',"
            + " '0.1'][range + 1]::double as v, 'infinity'::date as e, null::integer as y, true as"
            + " i from range(3)");
    build();
    try (Store opened = Annals.openStore(store())) {
      assertThat(opened.profile("t").variables())
          .extracting(v -> v.uniname() + " " + v.valid() + " " + v.distinct() + " " + v.min())
          .containsExactly(
              "B 3 1 \\xFF",
              "D 3 1 1.50",
              "E 3 1 infinity",
              "I 3 1 true",
              "L 3 3 [1, 0]",
              "V 3 3 0.1",
              "Y 0 0 null");
    }
  }

  @Test
  @Tag("acceptance")
  void theRepeatsOfRealDeathsAreFound() {
    succeeded(annals("build", shared("nofetal/parquet"), "-o", store()));
    assertThat(succeeded(annals("profile", store(), "nofetal", "--by-year")))
        .contains("2,500 rows, 3 of which repeat another (1999: 3)");
  }

  @Test
  void forEveryClassAndAnyCellsTheCountsAddUpAndEachInvalidTextIsKept() throws IOException {
    List<String> classes = UniclassParser.examples();
    Random random = new Random(5);
    parquet(
        "t2019.parquet",
        table(
            classes.size(),
            120,
            () -> random.nextInt(8) == 0 ? "null" : "'" + anyText(random).replace("'", "''") + "'",
            "varchar"));
    parquet(
        "t2020.parquet",
        table(
            classes.size(),
            40,
            () ->
                List.of("null", "0", "1", "1.5", "300", "-2", "1e30", "'nan'")
                    .get(random.nextInt(8)),
            "double"));
    parquet(
        "t2021.parquet",
        table(
            classes.size(),
            10,
            () -> List.of("null", "'2020-01-01'", "'2020-01-01 10:00:00'").get(random.nextInt(3)),
            "timestamp"));
    build();
    query(
        "update dictionary.variables set uniclass = ['"
            + String.join("', '", classes)
            + "'][uniname[2:]::integer + 1]");
    build();
    query("create table shown as from t; create table unfit as from invalid.t");
    Map<String, List<String>> counts = new TreeMap<>();
    Map<String, List<String>> listed = new TreeMap<>();
    try (Store opened = Annals.openStore(store())) {
      List<Profile> profiles = new ArrayList<>(opened.profileByYear("t"));
      profiles.add(opened.profile("t"));
      for (Profile profile : profiles) {
        for (Profile.Figures v : profile.variables()) {
          Profile.CellTypes types = v.cellTypes();
          assertThat(v.valid() + v.invalid() + v.missing()).isEqualTo(profile.rows());
          assertThat(List.of(types.logical(), types.numeric(), types.text(), types.date()))
              .allMatch(n -> n >= 0);
          counts
              .computeIfAbsent(v.uniname(), u -> new ArrayList<>())
              .add(profile.year() + "|" + v.valid() + "|" + v.distinct() + "|" + v.missing());
        }
      }
      counts
          .keySet()
          .forEach(
              uniname ->
                  listed.put(
                      uniname,
                      opened.invalidValues("t", uniname, 1000).stream()
                          .map(v -> v.value() + "|" + v.count())
                          .toList()));
    }
    assertThat(counts).hasSameSizeAs(classes);
    assertThat(listed.values().stream().filter(List::isEmpty))
        .as("only character and factor take all")
        .hasSize(2);
    counts.forEach(
        (uniname, figures) -> assertAgainstTheStore(uniname, figures, listed.get(uniname)));
  }

  /**
   * Counts again from the register's view and, for the missing cells and the texts, from the
   * sources.
   */
  private void assertAgainstTheStore(String uniname, List<String> figures, List<String> listed) {
    String source =
        Stream.of(2019, 2020, 2021)
            .map(
                year ->
                    "select "
                        + year
                        + " as year, file_row_number + 1 as row, "
                        + uniname
                        + "::varchar as cell from read_parquet('"
                        + raw().resolve("t" + year + ".parquet")
                        + "', file_row_number = true)")
            .collect(Collectors.joining(" union all ", "(", ") as source"));
    assertThat(figures)
        .as(uniname)
        .isEqualTo(
            query(
                """
                select a.*, missing
                from (select year, count(v), count(distinct v) from (select year, if(trim(%1$s::varchar) = '', null, %1$s) as v from shown) group by rollup (year)) as a
                join (select year, count(*) filter (cell is null or trim(cell) = '') as missing from %2$s group by rollup (year)) as b
                on a.year is not distinct from b.year order by 1
                """
                    .formatted(uniname, source)));
    String invalid = "(from unfit where uniname = '" + uniname + "')";
    assertThat(listed)
        .as(uniname)
        .isEqualTo(
            query(
                "select value, count(*) as n from " + invalid + " group by 1 order by n desc, 1"));
    assertThat(
            query(
                "select value, cell from "
                    + invalid
                    + " left join "
                    + source
                    + " using (year, row) where if(year = 2020, try_cast(value as double) is"
                    + " distinct from try_cast(cell as double), value is distinct from cell)"))
        .isEmpty();
  }

  private static String anyText(Random random) {
    String cell = CELLS.get(random.nextInt(CELLS.size()));
    return random.nextInt(4) == 0 ? cell + CELLS.get(random.nextInt(CELLS.size())) : cell;
  }

  private static String table(int columns, int rows, Supplier<String> cell, String type) {
    return IntStream.range(0, columns)
        .mapToObj(
            i ->
                Stream.generate(cell)
                    .limit(rows)
                    .map(one -> one + "::" + type)
                    .collect(Collectors.joining(",", "unnest([", "]) as c" + i)))
        .collect(Collectors.joining(", ", "select ", ""));
  }

  private void twoYears() throws IOException {
    text("t2019.csv", "age,born", "10,2001-01-01", "9,2001-01-01", "unknown,2002-02-02", "NA,NA");
    text("t2020.csv", "age", "100", "09", "unknown", "unknown", "true");
    build();
    dictionary("set", "AGE", "--class", "integer");
  }

  private String profile(Object... flags) {
    return succeeded(
        annals(Stream.concat(Stream.of("profile", store(), "t"), Stream.of(flags)).toArray()));
  }
}
