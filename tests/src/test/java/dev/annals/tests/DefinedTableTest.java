package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.annals.Annals;
import dev.annals.BuildOptions;
import dev.annals.DefinitionEditor;
import dev.annals.ReadOptions;
import dev.annals.Register;
import dev.annals.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Defined tables, which other commands take as they take a register. */
class DefinedTableTest extends CommandWorkspace {
  @TempDir static Path classFolder;

  @BeforeEach
  void restore() throws IOException {
    PreparedWorkspace.restore(this, classFolder, this::prepare);
  }

  private void prepare() throws IOException {
    text("pop2020.csv", "id,sex", "1,1", "2,2");
    text("pop2021.csv", "id,sex,pay", "1,1,5", "2,2,7", "3,2,9");
    text("ill2021.csv", "id,diag", "2,A", "3,B", "3,C");
    build();
    Path sexes = Files.writeString(folder.resolve("sexes.csv"), "k,v\n1,Man\n2,Woman\n");
    dictionary("set", "SEX", "--label", "Sex at birth");
    dictionary("lookup", "SEX", "--from", sexes, "--key", "k", "--value", "v", "--labels");
    editor()
        .define("Cases", "select id, sex as gender, pay, year from pop semi join ill using (id)");
    editor()
        .define(
            "people",
            "select id, min(gender) as gender, sum(pay) as pay from cases group by id order by id");
  }

  @Test
  void anExportKeepsTheLabelsWithOrWithoutAYear() throws IOException {
    assertThat(export("people", "--labels"))
        .containsExactly("ID,gender,pay", "2,Woman,7", "3,Woman,9");
    assertThat(export("cases", "--labels", "--years", "2020"))
        .containsExactly("ID,gender,PAY,year", "2,Woman,,2020");
    assertThat(export("pop", "--in", "people:ID", "--columns", "id"))
        .containsExactly("ID", "2", "2", "3");
    assertThat(export("people", "--where", "id in (select id from ill where diag = 'A')"))
        .hasSize(2);

    Path dta = folder.resolve("people.dta");
    succeeded(
        annals("export", store(), "people", "-o", dta, "--codebook", folder.resolve("c.xlsx")));
    assertThat(Annals.inspect(dta, ReadOptions.defaults()).columns().get(1).label())
        .isEqualTo("Sex at birth");
    Path out = folder.resolve("none.csv");
    refused("no column year", "export", store(), "people", "-o", out, "--years", "2020");
    refused("year", "export", store(), "people", "-o", out, "--where", "year = 2020");
    refused("no invalid cells of its own", "export", store(), "people", "-o", out, "--invalid");
  }

  @Test
  void itIsReadProfiledCheckedAndReportedAndLeavesNoRowsBehind() throws IOException {
    try (Register people = Annals.readRegister(store().resolve("people"))) {
      assertThat(people.dictionary().get(1).label()).isEqualTo("Sex at birth");
      assertThat(people.derive("twice := 2 * pay").select("twice").stream().map(row -> row.get(0)))
          .containsExactly(14L, 18L);
    }
    try (Store opened = Annals.openStore(store())) {
      assertThat(opened.profile("people").variables().get(2).max()).isEqualTo("9");
      assertThat(opened.profileByYear("cases"))
          .extracting(year -> year.year() + ":" + year.rows())
          .containsExactly("2020:1", "2021:2");
    }
    editor()
        .define(
            "jump",
            "select year, case when year < 2018 then n end as v from range(2014, 2021) y(year),"
                + " range(500) r(n)");
    editor().define("nobody", "from cases where false");
    assertThat(Annals.check(store(), List.of("jump", "People"), BuildOptions.defaults()).findings())
        .isNotEmpty()
        .allMatch(finding -> finding.register().equals("jump") && "v".equals(finding.uniname()));
    Path page = folder.resolve("report.html");
    succeeded(annals("report", store(), "-o", page));
    assertThat(Files.readString(page)).contains("people", "nobody", "gender");
    assertThat(files(store()))
        .filteredOn(name -> name.contains("spill-") || name.contains("jump"))
        .containsExactly(".annals/views/jump.sql");
  }

  @Test
  void itsSqlRunsAloneAndSparkIsRefusedByName() throws IOException {
    Path database = folder.resolve("own.duckdb");
    String script = succeeded(annals("sql", store(), "people"));
    assertThat(sql(database.toString(), script + "select sum(pay) from people"))
        .containsExactly("16");
    refused("people is a defined table", "sql", store(), "people", "--dialect", "spark");
  }

  @Test
  void whatWouldBreakItIsRefusedAndNamesIt() {
    Map<String, String> before = editor().list();
    String broken = "would break the defined tables cases, people";
    refused(broken, "dictionary", "set", store(), "pop", "SEX", "--rename", "S");
    refused(broken, "dictionary", "set", store(), "pop", "SEX", "--rename", "S", "--dry-run");
    refused(broken, "remove", store(), "ill");
    refused(broken, "remove", store(), "pop", "--years", "2021", "--dry-run");
    refused("would break the defined table people", "define", store(), "cases", "--remove");
    refused("would break the defined table people", "define", store(), "cases", "from ill");
    refused("made from itself", "define", store(), "cases", "from people");
    refused("a register has this name", "define", store(), "pop", "from ill");
    refused(
        "no register or defined table",
        "define",
        store(),
        "t",
        "from '" + raw().resolve("pop2020.csv") + "'");
    succeeded(annals("define", store(), "people", "--remove", "--dry-run"));
    assertThat(editor().list()).isEqualTo(before);
    assertThat(query("select sum(pay) from people")).containsExactly("16");

    succeeded(annals("define", store(), "people", "--remove"));
    assertThatThrownBy(() -> query("from people")).hasStackTraceContaining("does not exist");
  }

  @Test
  void itFollowsNewFilesAndIsWarnedOfWhenTheyBreakIt() throws IOException {
    editor()
        .define("wide", "from pop join (select * exclude (source_file) from ill) using (id, year)");
    text("ill2022.csv", "id,diag,sex", "1,A,1");
    assertThat(build()).contains("the defined table wide no longer works");
    assertThat(query("select count(*) from people")).containsExactly("3");
    assertThatThrownBy(() -> query("select count(*) from wide"))
        .hasStackTraceContaining("named SEX");
    succeeded(annals("remove", store(), "ill", "--years", "2022"));
    assertThat(query("select count(*) from wide")).containsExactly("3");
  }

  @Test
  void itOutlivesTheDatabaseAndAMove() throws IOException {
    Map<String, String> reversed = new LinkedHashMap<>();
    reversed.put("late", "from early");
    reversed.put("early", "select sum(pay) as pay from pop");
    editor().replaceAll(reversed);
    assertThat(editor().list().keySet()).containsExactly("early", "late");

    Files.delete(store().resolve("registers.duckdb"));
    assertThat(succeeded(annals("query", store(), "from late"))).contains("21");
    succeeded(annals("build", "-o", store()));
    assertThat(query("from late")).containsExactly("21");
    Path moved = Files.move(store(), folder.resolve("moved"));
    assertThat(succeeded(annals("query", moved, "from late"))).contains("21");
  }

  @Test
  void aDefinitionThatIsCutShortIsOldOrNewAndRepeatingItFinishesIt() throws IOException {
    Object[] command = {"define", store(), "people", "select 1 as pay"};
    int steps;
    try (StepFault counter = new StepFault(store(), StepFault.NONE)) {
      succeeded(annals(command));
      assertThat(counter.steps).contains("commit registers.duckdb");
      steps = counter.steps.size();
    }
    for (int step = 0; step < steps; step++) {
      restore();
      try (StepFault fault = new StepFault(store(), step)) {
        String expected = annals(command).status() == 0 ? "1" : "16";
        assertThat(query("select sum(pay) from people"))
            .as("%s", fault.steps)
            .containsExactly(expected);
      }
      succeeded(annals(command));
      assertThat(Files.readString(store().resolve(".annals/defined.json")))
          .contains("{\"name\":\"people\",\"sql\":\"select 1 as pay\"}");
    }
  }

  private DefinitionEditor editor() {
    return Annals.definitions(store());
  }

  private void dictionary(String command, Object... arguments) {
    succeeded(annals(with(List.of("dictionary", command, store(), "pop"), arguments)));
  }

  private List<String> export(String table, Object... flags) throws IOException {
    Path file = folder.resolve("out.csv");
    succeeded(annals(with(List.of("export", store(), table, "-o", file, "--overwrite"), flags)));
    return Files.readString(file).replace("\"", "").lines().toList();
  }

  private static Object[] with(List<Object> first, Object... more) {
    return Stream.concat(first.stream(), Stream.of(more)).toArray();
  }

  private static void refused(String cause, Object... arguments) {
    Ran ran = annals(arguments);
    assertThat(ran.err()).contains(cause);
    assertThat(ran.status()).isEqualTo(1);
  }
}
