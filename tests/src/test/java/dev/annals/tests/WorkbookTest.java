package dev.annals.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.annals.Annals;
import dev.annals.DictionaryEntry;
import dev.annals.Register;
import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.testing.EditedWorkbook;
import dev.annals.testing.SasWriter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class WorkbookTest extends DictionaryWorkspace {

  private void twoYears() throws IOException {
    text("t2020.csv", "id,sex,old,junk", "1,M,5,x", "2,K,9,y");
    text("t2021.csv", "ID,sex,new", "3,1,9");
    build();
  }

  @Test
  void usersRenameMergeDeleteReorderAndChoose() throws IOException {
    twoYears();
    EditedWorkbook book =
        export()
            .set("OLD", "t2021.csv", "new")
            .delete("NEW")
            .delete("JUNK")
            .set("ID", "uniname", "Person")
            .set("OLD", "uniclass", "Code(2)")
            .moveLast("SEX");
    assertThat(apply(book))
        .contains(
            "ID is renamed Person",
            "OLD: NEW is merged into it, with new in 2021",
            "OLD: the class goes from integer (proposed) to code(2)",
            "JUNK: junk in 2020 leaves the register",
            "new order");
    assertThat(table())
        .containsExactly("Person|OLD|SEX", "BIGINT|VARCHAR|VARCHAR", "1|05|M", "2|09|K", "3|09|1");
    assertThat(sql("", "select junk from '" + store().resolve("t/year=2020/part-0.parquet") + "'"))
        .containsExactly("x", "y");
    assertThat(apply(book)).contains("No changes");

    text("t2022.csv", "junk,NEW,id,extra", "z,7,4.5,e");
    assertThat(build())
        .contains(
            "new variables: EXTRA",
            "gone in 2022: SEX",
            "the data changed the class of Person from integer to numeric");
    assertThat(table()).startsWith("Person|OLD|SEX|EXTRA").endsWith("4.5|07|null|e");
  }

  @Test
  void aDryRunCountsTheCellsThatWouldBeInvalid() throws IOException {
    twoYears();
    List<String> before = table();
    assertThat(dictionary("import", export().set("SEX", "uniclass", "integer").save(), "--dry-run"))
        .contains("to integer", "2 invalid cells, 0 before", "nothing was stored");
    assertThat(table()).isEqualTo(before);
    assertThat(tryDictionary("export", folder.resolve("t.xlsx")).err())
        .contains("exists already. --overwrite");
  }

  @Test
  void labelsAreEditedAndOnlyChangedOnesStopFollowingTheSources() throws IOException {
    sas(
        "t2020.sas7bdat",
        new SasWriter().number("a").labelled("Old a").number("b").labelled("Old b").row(1, 2));
    build();
    apply(export().set("labels", "A", "label", "Mine").add("labels", "B", 2, "Woman", "2020"));
    sas(
        "t2021.sas7bdat",
        new SasWriter().number("a").labelled("New a").number("b").labelled("New b").row(1, 2));
    build();
    assertThat(
            query(
                "select comment from duckdb_columns() where table_name = 't' and comment is not"
                    + " null"))
        .containsExactly("Mine", "New b");
    assertThat(query("select uniname, years, value, label from dictionary.labels"))
        .containsExactly("B|2020|2|Woman");
    assertThat(apply(export())).contains("No changes");
  }

  @Test
  void namesLabelsAndCodesStayText() throws IOException {
    List<String> odd =
        List.of(
            "=1+1",
            "a; b",
            "a",
            "it's \"x\"",
            "'); drop table t; --",
            "{0}?",
            "_x0041_",
            "tab\there",
            "NA");
    parquet(
        "t2020.parquet",
        "select "
            + odd.stream()
                .map(
                    name ->
                        "'"
                            + name.replace("'", "''")
                            + "' as \""
                            + name.replace("\"", "\"\"")
                            + '"')
                .collect(joining(", "))
            + ", 1 as \" padded \"");
    build();
    List<String> before = table();
    EditedWorkbook book = export();
    assertThat(book.rows("colname"))
        .contains(
            "=1+1|character|character|character|100|=1+1",
            "_X0041_|character|character|character|100|_x0041_");
    assertThat(apply(book)).contains("No changes");
    assertThat(table()).isEqualTo(before);

    String sql = odd.get(4);
    apply(
        book.set("A", "uniname", "=" + sql)
            .set("=1+1", "uniclass", "factor")
            .add("recode", "=1+1", "", "=1+1", sql)
            .set("labels", "A", "label", sql));
    assertThat(query("select \"=1+1\", \"=" + sql + "\" from t")).containsExactly(sql + "|a");
    assertThat(
            query(
                "select comment from duckdb_columns() where table_name = 't' and comment is not"
                    + " null"))
        .containsExactly(sql);
  }

  @Test
  void aBuildImportsAWorkbookAndParquetFilesNeedNoStore() throws IOException {
    twoYears();
    Path workbook =
        export().set("OLD", "t2021.csv", "new").delete("NEW").delete("SEX").delete("JUNK").save();
    FolderRemoval.delete(store());
    assertThat(build("--dictionary", workbook)).contains("Changed   t: OLD: NEW is merged into it");
    assertThat(table()).containsExactly("ID|OLD", "BIGINT|BIGINT", "1|5", "2|9", "3|9");

    List<Path> files =
        List.of(
            parquet("t2020.parquet", "select 1 as id, 5 as old, 'x' as sex, 'x' as junk"),
            parquet("t2021.parquet", "select 2 as id, 6 as new"));
    try (Register register = Annals.readRegister(files, workbook)) {
      assertThat(register.select("OLD", "year").stream().map(row -> row.intoList().toString()))
          .containsExactly("[5, 2020]", "[6, 2021]");
      assertThat(register.dictionary())
          .extracting(DictionaryEntry::uniname)
          .containsExactly("ID", "OLD");
    }
  }

  @Test
  void whatIsNoWorkbookOfThisRegisterIsRefused() throws IOException {
    twoYears();
    assertThat(
            tryDictionary("import", Files.writeString(folder.resolve("x.xlsx"), "uniname")).err())
        .contains("not an .xlsx workbook");
    Path other =
        export()
            .set("uniname", "t2020.csv", "u2020.csv")
            .set("uniname", "t2021.csv", "u2021.csv")
            .save();
    assertThat(tryDictionary("import", other).err())
        .contains("no column of sheet colname is headed by a source of t");
    assertThat(tryBuild("--dictionary", other).status()).isEqualTo(1);
  }

  @Test
  @Tag("acceptance")
  void aWorkbookThatLibreOfficeSavedAgainImportsUnchanged() throws Exception {
    Optional<Path> soffice =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(dir -> Path.of(dir, "soffice"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(soffice.isPresent(), "LibreOffice is not installed");
    twoYears();
    apply(
        export()
            .set("ID", "uniclass", "int32")
            .add("recode", "JUNK", "2020", "x", "007")
            .add("labels", "OLD", "05", "=five"));
    export();
    Process process =
        new ProcessBuilder(
                soffice.get().toString(),
                "-env:UserInstallation=" + folder.resolve("profile").toUri(),
                "--headless",
                "--convert-to",
                "xlsx",
                "--outdir",
                "saved",
                "t.xlsx")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    assertThat(process.waitFor()).isZero();
    assertThat(dictionary("import", folder.resolve("saved/t.xlsx"))).contains("No changes");
  }
}
