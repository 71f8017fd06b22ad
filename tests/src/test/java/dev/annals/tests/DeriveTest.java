package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.annals.Annals;
import dev.annals.Register;
import dev.annals.testing.EditedWorkbook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeriveTest extends DictionaryWorkspace {
  private static final String AGE = "age := year - BORN";
  private static final String ADULT = "adult := age >= 18";

  @BeforeEach
  void buildTwoYears() throws IOException {
    text("t2019.csv", "id,born", "1,2010", "2,1990");
    text("t2020.csv", "id,born", "3,2002");
    build();
  }

  @Test
  void derivationsAreColumnsWhereverTheRegisterIsRead() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.txt"),
            "\ufeff# Ages\r\n_years := year - born\r\n\r\nage := _years\r\n" + ADULT);
    assertThat(derive("--file", file))
        .contains("new derivation " + ADULT)
        .doesNotContain("warning");
    derive("land := 'NA'", "half := id / 1");

    assertThat(table())
        .startsWith(
            "BORN|ID|age|adult|land|half",
            "BIGINT|BIGINT|BIGINT|BOOLEAN|VARCHAR|DOUBLE",
            "2010|1|9|false|NA|1.0");
    assertThat(dictionary("show", "--format", "csv"))
        .contains("adult,logical,derived")
        .contains(ADULT)
        .doesNotContain("\n_years");
    try (Register register = Annals.readRegister(store().resolve("t"))) {
      assertThat(register.select("AGE").years(2020, 2020).stream().map(row -> row.get(0)))
          .containsExactly(18L);
    }
    Path csv = folder.resolve("t.csv");
    succeeded(
        annals(
            "export", store(), "t", "-o", csv, "--columns", "adult,land,half", "--years", "2020"));
    assertThat(Files.readAllLines(csv)).containsExactly("adult,\"land\",half", "true,\"NA\",3");
  }

  @Test
  void explainingShowsTheStagesAndSqlThatRunsAndStoresNothing() {
    derive(AGE);
    String shown = derive("--explain", ADULT, "x := id");

    assertThat(shown).contains("3 assignments in 2 stages", "Stage 1: 2 assignments", ADULT);
    assertThat(query("select adult, x from (" + shown + ") where id = 3"))
        .containsExactly("true|3");
    assertThat(stored()).containsExactly(AGE);
  }

  @Test
  void mistakesAreListedWithTheirLinesAndNothingChanges() throws IOException {
    Path file =
        Files.write(
            folder.resolve("a.txt"),
            List.of(
                AGE, "", "a := brn", "b := a", "c := year(id)", "YEAR := 1", "d := e", "e := 1 +"));
    assertThat(refused(tryDerive("--file", file)))
        .contains(
            "a.txt: 5 mistakes",
            "line 3, a: there is no column brn. Did you mean BORN?",
            "line 5, c: No function matches",
            "line 6, YEAR: the register has a column year",
            "line 7, d: e is used before",
            "line 8, e: syntax error");
    assertThat(refused(tryDerive(AGE, "n := source_file::int", ADULT)))
        .contains("line 2, n: Could not convert");
    assertThat(stored()).isEmpty();
    assertThat(tryDerive().status()).isEqualTo(2);
  }

  @Test
  void theDeepestChainRunsAndADeeperOneCanBeExplained() {
    List<String> chain = new ArrayList<>(List.of("x := id" + " + id".repeat(180)));
    chain.addAll(Collections.nCopies(99, "x := x + 1"));
    derive(chain.toArray());
    assertThat(query("select id from t where x = 280")).containsExactly("1");

    assertThat(derive("y := x", "--explain")).contains("in 101 stages");
  }

  @Test
  void aFilterOnYearReadsOneFileAndUnusedColumnsAreNotWorkedOut() throws IOException {
    derive(AGE, ADULT, "r := random()", "s := r < 2", "n := if(id = 4, source_file, '1')::int");
    text("t2021.csv", "id,born", "4,2020");
    assertThat(build()).contains("the derivation n fails on the data");
    assertThatThrownBy(() -> query("select n from t")).hasStackTraceContaining("Conversion Error");
    assertThat(query("select count(age) from t where s")).containsExactly("4");

    String oneYear = "explain (format json) from t where year = 2020";
    assertThat(query(oneYear).get(0)).containsOnlyOnce("\"name\": \"READ_PARQUET");
    derive("place := row_number() over (partition by year)");
    assertThat(query(oneYear).get(0)).containsOnlyOnce("\"name\": \"READ_PARQUET");
  }

  @Test
  void derivationsAreRemovedByName() {
    derive(AGE, ADULT);

    derive("--remove", "AGE", "--remove", "adult");
    assertThat(table()).startsWith("BORN|ID");
  }

  @Test
  void derivationsSurviveNewYearsTheLossOfTheDatabaseAndAnOlderWorkbook() throws IOException {
    derive(AGE);
    EditedWorkbook older = export();
    derive(ADULT);
    text("t2021.csv", "id,born", "4,2020");
    build();
    Files.delete(store().resolve("registers.duckdb"));
    build();
    apply(older.add("derive", "next", "age + 1"));
    older.workbook.removeSheetAt(older.workbook.getSheetIndex("derive"));
    apply(older);

    assertThat(query("select age, adult, next from t where id = 4")).containsExactly("1|false|2");
  }

  @Test
  void theSheetHoldsTheListAndCannotReadFiles() throws IOException {
    derive(AGE, ADULT);
    assertThat(export().rows("derive"))
        .containsExactly("uniname|expression", "age|year - BORN", "adult|age >= 18");
    assertThat(apply(export())).contains("No changes");

    Path secret = Files.writeString(folder.resolve("secret.txt"), "hidden words");
    query("create macro peek() as (select content from read_text('" + secret + "'))");
    EditedWorkbook book =
        export()
            .add("derive", "a", "(select content from read_text('" + secret + "'))")
            .add("derive", "b", "peek()");
    assertThat(refused(tryDictionary("import", book.save())))
        .contains("derive!B4, a: ", "derive!B5, b: peek is not");

    book = export();
    book.workbook.getSheet("derive").removeRow(book.workbook.getSheet("derive").getRow(2));
    apply(book.add("derive", "x\"; drop table y; --", "1"));
    assertThat(table()).startsWith("BORN|ID|age|x\"; drop table y; --");
  }

  @Test
  void theTableCanBeEditedInSqlAndIsCheckedToo() {
    derive(AGE);
    query("insert into dictionary.derivations values ('t', 2, 'x', 'getenv(''HOME'')')");
    assertThat(refused(tryBuild())).contains("dictionary.derivations, x: getenv is not");
    assertThatThrownBy(() -> Annals.readRegister(store().resolve("t")))
        .hasMessageContaining("getenv is not");

    query("update dictionary.derivations set expression = 'age + 1' where name = 'x'");
    build();
    assertThat(query("select x from t where id = 3")).containsExactly("19");
  }

  @Test
  void javaDerivesForOneQueryAndStoresNothing() {
    derive(AGE);
    try (Register register = Annals.readRegister(store().resolve("t"))) {
      Register more = register.derive(ADULT).derive("ID := 'p' || ID");

      assertThat(more.select("id").where("adult").stream().map(row -> row.get(0)))
          .containsExactly("p2", "p3");
      assertThat(
              more.dsl()
                  .fetchCount(more.table(), more.table().field("adult", Boolean.class).isTrue()))
          .isEqualTo(2);
      assertThat(more.select().export(folder.resolve("t.duckdb"), false).rows()).isEqualTo(3);
      more.close();
      assertThat(register.dsl().fetch("from t").fields()).hasSize(5);
      assertThatThrownBy(() -> register.derive("x := 1", "y := adult"))
          .hasMessageContaining("line 2, y: there is no column adult");
    }
    assertThat(stored()).containsExactly(AGE);
  }

  @Test
  void thePrintedSqlDefinesTheRegisterOverACopyOfItsParquet() throws IOException {
    derive(AGE, ADULT);
    Path copy = folder.resolve("it's a copy");
    String script = succeeded(annals("sql", store(), "t", "--root", copy));
    List<String> expected = query("from t");
    Files.move(store(), copy);

    assertThat(sql(folder.resolve("own.duckdb").toString(), script + "from t")).isEqualTo(expected);
  }

  @Test
  void aDerivationThatSparkCannotGiveIsRefusedByName() {
    dictionary("set", "ID", "--class", "factor");
    derive(
        AGE,
        "h := hash(born)",
        "first := min(id) over ()",
        "d := count(distinct born) over ()",
        "o := first_value(born order by age) over ()",
        "c := (source_file collate nocase) = 'a'");
    Ran ran = annals("sql", store(), "t", "--dialect", "spark");

    assertThat(refused(ran))
        .contains(
            "the derivation h: ",
            "hash(BIGINT)",
            "the derivation first: a factor",
            "derivation d: ",
            "derivation o: ",
            "derivation c: ")
        .doesNotContain("derivation age");
    assertThat(ran.out()).isEmpty();
  }

  private Ran tryDerive(Object... arguments) {
    return annals(Stream.concat(Stream.of("derive", store(), "t"), Stream.of(arguments)).toArray());
  }

  private String derive(Object... arguments) {
    return succeeded(tryDerive(arguments));
  }

  private static String refused(Ran ran) {
    assertThat(ran.status()).as(ran.all()).isEqualTo(1);
    return ran.err();
  }

  private List<String> stored() {
    return query(
        "select name || ' := ' || expression from dictionary.derivations order by position");
  }
}
