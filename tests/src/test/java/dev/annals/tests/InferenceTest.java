package dev.annals.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Annals;
import dev.annals.ReadOptions;
import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferenceTest extends DictionaryWorkspace {

  private Path column(String name, String cells) throws IOException {
    return text(
        name,
        Stream.concat(
                Stream.of("x,i"),
                Stream.of(cells.split("\\|", -1)).map(cell -> '"' + cell + "\",0"))
            .toArray(String[]::new));
  }

  private static List<String> classes(Path file, String flags) {
    Ran ran =
        annals(
            Stream.concat(
                    Stream.of("inspect", file, "--format", "csv"), Stream.of(flags.split(" ")))
                .toArray());
    succeeded(ran);
    return ran.out().lines().skip(1).map(line -> line.split(",")[1]).toList();
  }

  private List<String> stored(String columns) {
    return typed(columns, "'" + store() + "/t/*/*.parquet'");
  }

  @Test
  void thePublicColumnsGetTheClassesThatReadrAndArrowGiveThem() throws IOException {
    List<String[]> expected =
        Files.readAllLines(shared("inference/expected.csv")).stream()
            .skip(1)
            .map(line -> line.split(","))
            .toList();
    int index = 0;
    for (String flags :
        List.of("--infer readr", "--infer readr --guess-integer", "--infer arrow")) {
      int at = ++index;
      assertThat(classes(shared("inference/columns.csv"), flags))
          .as(flags)
          .isEqualTo(expected.stream().map(row -> row[at]).toList());
    }
  }

  /**
   * Each line of the file: the cells, and then the first cell's class and value under each rule
   * set.
   */
  @ParameterizedTest
  @CsvSource({
    "1, --infer readr",
    "2, --infer readr --guess-integer",
    "3, --infer arrow",
    "4, --infer predominant"
  })
  void eachRuleSetGivesItsClassAndValue(int rules, String flags) throws IOException {
    List<String[]> cases =
        Files.readAllLines(Path.of("src/test/resources/inference.txt")).stream()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.split(" +; "))
            .toList();
    List<String> names = IntStream.range(0, cases.size()).mapToObj(i -> "c" + i).toList();
    text("t2000.csv", String.join(",", names), cells(cases, 0), cells(cases, 1));
    build((Object[]) flags.split(" "));
    Map<String, String> classes =
        query("select lower(uniname), uniclass from dictionary.variables").stream()
            .map(row -> row.split("\\|"))
            .collect(Collectors.toMap(row -> row[0], row -> row[1]));
    String[] values = typed(String.join(", ", names), "t").get(1).split("\\|");
    assertThat(
            IntStream.range(0, cases.size())
                .mapToObj(
                    i -> cases.get(i)[0] + ": " + classes.get(names.get(i)) + " " + values[i]))
        .containsExactlyElementsOf(cases.stream().map(one -> one[0] + ": " + one[rules]).toList());
  }

  private static String cells(List<String[]> cases, int row) {
    return cases.stream()
        .map(one -> one[0].split("\\|"))
        .map(cells -> '"' + cells[Math.min(row, cells.length - 1)] + '"')
        .collect(joining(","));
  }

  @Test
  void theFlagsOfTheUsersSpellingsReachTheRegister() throws IOException {
    text("t2000.csv", "a;n;s", "yes;1.000,5;x", "no;\"?\";x", "?;12;y");
    build(
        "--true-values",
        "yes",
        "--false-values",
        "no",
        "--na",
        "?",
        "--grouping-mark",
        ".",
        "--auto-factor");
    assertThat(stored("a, n"))
        .containsExactly("BOOLEAN|DOUBLE", "true|1000.5", "false|null", "null|12.0");
    assertThat(typed("s", "t").get(0)).isEqualTo("ENUM('x', 'y')");
  }

  @Test
  void declaredTypesAreThoseOfTheParquet() throws IOException {
    text("t2000.csv", "a,b", "007,2");
    build("--col-names", "x,y", "--col-types", "id", "--skip", "1");
    assertThat(stored("x, y")).containsExactly("BIGINT|DOUBLE", "7|2.0");
    build("--col-types", "x=int8,Y=float32");
    assertThat(stored("x, y")).containsExactly("TINYINT|FLOAT", "7|2.0");
    assertThat(typed("x, y", "t").get(0)).isEqualTo("TINYINT|FLOAT");
  }

  @Test
  void everyLetterAndADatePatternAreRead() throws IOException {
    text(
        "t2000.csv",
        "c,l,n,f,d,dt,t,g,s",
        "1,T,\"$1,200.50\",k,2020/01/31,2020-01-31T10:00+01:00,1:30 pm,5,x");
    build("--col-types", "clnfDTt?_");
    assertThat(table())
        .containsExactly(
            "C|D|DT|F|G|L|N|T",
            "VARCHAR|DATE|TIMESTAMP|ENUM('k')|BIGINT|BOOLEAN|DOUBLE|TIME",
            "1|2020-01-31|2020-01-31 09:00:00|k|5|true|1200.5|13:30:00");
    text("t2000.csv", "born,pay", "01/02/2020,1.5", "soon,300");
    build("--col-types", "born=date(%d/%m/%Y),pay=decimal(3,1)");
    assertThat(table())
        .containsExactly("BORN|PAY", "DATE|DECIMAL(3,1)", "2020-02-01|1.5", "null|null");
    assertThat(query("select value from invalid.t order by 1")).containsExactly("300", "soon");
  }

  @Test
  void wrongTypesAreClearErrors() throws IOException {
    text("t2000.csv", "age,b", "1,2");
    assertThat(tryBuild("--col-types", "idd").err())
        .contains("3 letters, but the file has 2 columns");
    assertThat(tryBuild("--col-types", "aeg=int8").err())
        .contains("no such column. Did you mean age?");
    assertThat(tryBuild("--col-names", "x").err())
        .contains("line 1 has 2 cells, but --col-names has 1");
    assertThat(
            List.of(
                tryBuild("--col-types", "ix"),
                tryBuild("--col-types", "age=int7"),
                tryBuild("--infer", "all"),
                tryBuild("--guess-rows", "0")))
        .allSatisfy(ran -> assertThat(ran.status()).isEqualTo(2));
  }

  @Test
  void aCellBeyondTheSampleSurvivesAndIsListed() throws IOException {
    column("t2000.csv", "1.5|".repeat(1500) + "unknown");
    build("--guess-rows", "10");
    assertThat(query("select count(x), sum(x) from t")).containsExactly("1500|2250.0");
    assertThat(query("select row, value from invalid.t")).containsExactly("1501|unknown");
    build("--guess-rows", "all");
    assertThat(query("select count(x) from t")).containsExactly("1501");
  }

  @Test
  void nineNumbersAndSixWordsAreNumeric() throws IOException {
    column("t2000.csv", "1|2|3|4|5|6|7|8|009|a|b|c|d|e|f||");
    build("--infer", "predominant");
    assertThat(query("select typeof(sum(x)), count(x), sum(x) from t"))
        .containsExactly("DOUBLE|9|45.0");
    assertThat(query("select string_agg(value, '' order by row) from invalid.t"))
        .containsExactly("abcdef");
    assertThat(stored("x")).contains("009");
  }

  @Test
  void theCommonestTypeStaysWhenAnyOtherYearIsAdded() throws IOException {
    column("t2001.csv", "1|2|a");
    build("--infer", "predominant");
    column("t2000.csv", "a|b|c|3");
    assertThat(build("--infer", "predominant"))
        .contains("X is numeric but most of its cells are text");
    Files.delete(store().resolve("registers.duckdb"));
    build();
    assertThat(query("select sum(x), (select count(*) from invalid.t) from t"))
        .containsExactly("6.0|4");
  }

  @Test
  void theTextOfTypedFormatsIsInferredOnlyWhenAsked() throws IOException {
    parquet("t2000.parquet", "select * from (values ('1', 1, 'NA'), ('NA', 2, 'DK')) t(a, b, c)");
    sas(
        "t2001.sas7bdat",
        new SasWriter().text("a", 2).number("b").text("c", 2).row("2", 'T', "SE"));
    build();
    assertThat(typed("a", "t").get(0)).isEqualTo("VARCHAR");
    build("--infer", "readr", "--guess-integer");
    assertThat(typed("a, b_missing, c", "t"))
        .containsExactly("BIGINT|VARCHAR|VARCHAR", "1|null|NA", "null|null|DK", "2|T|SE");
  }

  @Test
  void joinedSourcesKeepTheirMisfits() throws IOException {
    column("t2000_1.csv", "1|2");
    column("t2000_2.csv", "3|many");
    build("--col-types", "x=integer");
    assertThat(query("select sum(x), (select value from invalid.t) from t"))
        .containsExactly("6|many");
  }

  @Test
  void anExplanationCountsTheCellsAndFindsTheLineAtFault() throws IOException {
    Path file =
        text("t.csv", "Some title", "", "a,b,c", "1,1,\"x", "y\"", "", "2,NA,z", "3.5,unknown,z");
    assertThat(annals("inspect", file, "--explain", "--format", "csv").out().lines())
        .containsExactly(
            "name,class,cells,not,because_of,line,label",
            "a,numeric,\"2 integer, 1 numeric\",integer,3.5,8,",
            "b,character,\"1 integer, 1 text, 1 missing\",integer,unknown,8,",
            "c,character,3 text,logical,\"x",
            "y\",4,");
    assertThat(annals("inspect", file, "--explain", "--col-types", "a=integer").out())
        .containsPattern("a +integer +2 integer, 1 text +integer +3.5 +8");
    assertThat(annals("inspect", file, "--infer", "all", "--format", "csv").out().lines())
        .startsWith("name,safe,readr,arrow,predominant", "a,numeric,numeric,numeric,numeric");
    assertThat(
            Annals.explain(
                    sas("t.sas7bdat", new SasWriter().number("n").row(1).row('A')),
                    ReadOptions.defaults())
                .columns()
                .get(0)
                .explanation()
                .orElseThrow()
                .cells())
        .isEqualTo(Map.of("numeric", 1L, "missing", 1L));
  }
}
