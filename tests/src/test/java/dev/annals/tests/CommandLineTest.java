package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest extends CommandWorkspace {

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "bild",
        "build raw",
        "convert -o x",
        "build r -o s --duplicates some",
        "build r -o s --workers 0",
        "build r -o s --encoding klingon",
        "build r -o s --register ../x",
        "build r -o s --year-pattern (",
        "build r -o s --exclude [",
        "inspect f --delimiter ab",
        "inspect f --infer luck",
        "list",
        "list . --kind doc",
        "query s q --format xml",
        "dictionary"
      })
  void wrongUsageExitsWithTwo(String line) {
    Ran ran = annals((Object[]) (line.isEmpty() ? new String[0] : line.split(" ")));
    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.out()).isEmpty();
    assertThat(ran.err()).startsWith("error: ").doesNotContain("\tat ");
  }

  @Test
  void convertPrintsOnlyThePathOnStandardOutput() throws IOException {
    text("t2020.csv", "a", "1");
    Ran ran = annals("convert", raw(), "-o", store());
    assertThat(ran.out().lines()).containsExactly(store().toString());
    assertThat(ran.err())
        .contains(
            "Sources   1 new",
            "1 row read, 0 duplicates dropped",
            "4 B before",
            "Warnings  none",
            "Try next");
    assertThat(annals("convert", raw(), "-o", store(), "--quiet").err()).isEmpty();
  }

  @Test
  void aDryRunPrintsThePlanAndWritesNothing() throws IOException {
    Path source = text("t2020.csv", "a", "1");
    text("old/t2019.csv", "a", "1");
    text("t2021_draft.csv", "a", "1");
    assertThat(
            tryBuild("--dry-run", "--exclude", "old", "--exclude", "*_draft.*", "--format", "csv")
                .out()
                .lines())
        .containsExactly("source,register,year,status,period,sheet", source + ",t,2020,new,,");
    assertThat(store()).doesNotExist();
  }

  @Test
  void listGivesEachFilesRegisterAndYear() throws IOException {
    Path wanted = text("2019/BEF.csv", "a");
    text("lpr2019.csv", "a");
    sas("bef2018.sas7bdat", new SasWriter().number("a"));
    assertThat(
            annals("list", raw(), "--register", "bef", "--kind", "csv", "--format", "csv")
                .out()
                .lines())
        .containsExactly("register,year,kind,bytes,path", "bef,2019,csv,2," + wanted);
  }

  @Test
  void inspectGivesNameClassAndLabel() throws IOException {
    Path file =
        sas(
            "t.sas7bdat",
            new SasWriter()
                .number("born", "DATE")
                .labelled("Date of birth")
                .text("pnr", 4)
                .row(1, "x"));
    assertThat(annals("inspect", file).out().lines())
        .containsExactly(
            "name  class      label",
            "----  ---------  -------------",
            "born  date       Date of birth",
            "pnr   character");
    assertThat(
            annals(
                    "inspect",
                    text("t.csv", "i,x", "1,1\n".repeat(5000) + "1,007"),
                    "--format",
                    "csv")
                .out())
        .contains("x,character");
  }

  @Test
  void valuesPrintPlainlyInEachFormat() throws IOException {
    text("t.csv", "a", "1");
    build();
    String sql =
        "select 101001234567::double as id, 1.50 as d, null as gap, '' as empty, 'a,\"b\"' ||"
            + " chr(27) as s, [1, 2] as list, 'nan'::double as nan";
    assertThat(annals("query", store(), sql, "--format", "csv").out().lines())
        .endsWith("101001234567,1.50,,\"\",\"a,\"\"b\"\"\u001b\",\"[1, 2]\",NaN");
    assertThat(annals("query", store(), sql, "--format", "json").out().lines())
        .containsExactly(
            "[",
            "{\"id\":101001234567,\"d\":1.50,\"gap\":null,\"empty\":\"\",\"s\":\"a,\\\"b\\\"\\u001b\",\"list\":[1,2],\"nan\":\"NaN\"}",
            "]");
    assertThat(annals("query", store(), sql).out()).contains("a,\"b\"\\x1b");
  }

  @ParameterizedTest
  @CsvSource({
    "select nope from t, \"nope\" not found",
    "selec 1, syntax error",
    "select '24:00:00'::time as late, the column late has a time that Java lacks",
    "drop view t, read-only"
  })
  void aBadQueryGetsItsCauseAlone(String sql, String cause) throws IOException {
    text("t.csv", "a", "1");
    build();
    Ran ran = annals("query", store(), sql);
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err()).contains(cause).doesNotContain("pending query", "\tat ");
  }

  @Test
  void aPrintedCommandQuotesWhatTheShellWouldRun() throws IOException {
    bytes("$(x) it's.csv", new byte[] {'a', '\n', (byte) 0xF8, '\n'});
    assertThat(tryBuild().err()).contains("--encoding '$(x) it'\\''s.csv=windows-1252'");
  }
}
