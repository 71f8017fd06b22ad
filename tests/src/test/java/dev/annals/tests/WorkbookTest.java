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
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookTest extends Harmonising {

  private void twoYears() throws IOException {
    text("t2020.csv", "id,sex,old,junk", "1,M,5,x", "2,K,9,y");
    text("t2021.csv", "ID,sex,new", "3,1,9");
    build();
  }

  @Test
  void theSheetsHaveDataRcsLayoutAndAreEasyToWorkIn() throws IOException {
    twoYears();
    EditedWorkbook book = export();
    assertThat(book.rows("colname"))
        .startsWith(
            "uniname|uniclass|class_mode|unique_classes|coverage|t2020.csv|t2021.csv",
            "ID|integer|integer|integer|100|id|ID")
        .contains("NEW|integer|integer|integer|50||new");
    assertThat(book.rows("colclass"))
        .startsWith("uniname|t2020.csv|t2021.csv", "ID|integer|integer", "SEX|character|integer");
    XSSFSheet sheet = book.workbook.getSheet("colname");
    assertThat(sheet.getPaneInformation().isFreezePane()).isTrue();
    assertThat(sheet.getCTWorksheet().getAutoFilter().getRef()).isEqualTo("A1:G6");
    assertThat(sheet.getDataValidations().get(0).getValidationConstraint().getExplicitListValues())
        .contains("integer", "factor");
    assertThat(
            IntStream.of(1, 2, 3)
                .mapToObj(row -> sheet.getRow(row).getCell(6).getCellStyle().getIndex()))
        .as("agreeing, differing and absent cells")
        .doesNotHaveDuplicates();
    assertThat(book.workbook.getSheet("recode").getColumnStyle(2).getDataFormatString())
        .isEqualTo("@");
    assertThat(book.workbook.isSheetHidden(book.workbook.getSheetIndex("baseline"))).isTrue();
    assertThat(tryDictionary("export", folder.resolve("t.xlsx")).err())
        .contains("exists already. --overwrite");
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
  void everyMistakeIsListedWithItsCellAndNothingChanges() throws IOException {
    twoYears();
    List<String> before = table();
    EditedWorkbook book =
        export()
            .set("ID", "uniclass", "intger")
            .set("SEX", "t2021.csv", "sexx")
            .set("NEW", "uniname", "junk")
            .set("OLD", "uniname", "Year");
    book.add("recode", "SEXO", "", "M", "1")
        .add("recode", "SEX", "last year", "K", "2")
        .add("recode", "ID", "2020", 1, 2)
        .add("recode", "ID", "2019-", 1, 3)
        .add("colname", "COPY", "", "", "", "", "id");
    Ran ran = tryDictionary("import", book.save());
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err())
        .contains(
            "8 mistakes",
            "colname!B2: 'intger' is not a class. Did you mean integer?",
            "colname!G3: t2021.csv has no column 'sexx'. Did you mean sex?",
            "colname!A5: the uniname junk is also in row 4",
            "colname!A6: the register has a column Year",
            "colname!F7: the column id is already in row 2",
            "recode!A2: there is no variable 'SEXO'",
            "recode!B3: 'last year' is not years",
            "recode!C5: 1 is recoded otherwise");
    assertThat(table()).isEqualTo(before);
  }

  @Test
  void aMergeThatWouldHideAValueIsRefusedAtItsRow() throws IOException {
    twoYears();
    Ran ran =
        tryDictionary("import", export().set("ID", "t2020.csv", "id; old").delete("OLD").save());
    assertThat(ran.err())
        .contains(
            "colname!A2: old cannot be merged with id: in t2020.csv both have a value in 2 rows");
  }

  @Test
  void aDryRunCountsTheCellsThatWouldBeInvalid() throws IOException {
    twoYears();
    List<String> before = table();
    assertThat(dictionary("import", export().set("SEX", "uniclass", "integer").save(), "--dry-run"))
        .contains("to integer", "2 invalid cells, 0 before", "nothing was stored");
    assertThat(table()).isEqualTo(before);
  }

  @Test
  void anOlderWorkbookLeavesWhatCameLaterWithItsVariable() throws IOException {
    twoYears();
    EditedWorkbook book = export().set("OLD", "uniname", "CODE").delete("JUNK");
    text("t2022.csv", "id,old,junk,kept", "4,6,z,k");
    text("again/t2021.csv", "id,late", "5,l");
    build();
    dictionary("set", "KEPT", "--class", "factor");
    apply(book);
    assertThat(table())
        .startsWith("ID|SEX|NEW|CODE|KEPT|LATE", "BIGINT|VARCHAR|BIGINT|BIGINT|ENUM('k')|VARCHAR")
        .endsWith("5|null|null|null|null|l", "4|null|null|6|k|null");
  }

  @Test
  void recodesApplyInTheirYearsBeforeTheClass() throws IOException {
    twoYears();
    EditedWorkbook book =
        export().set("OLD", "t2021.csv", "new").delete("NEW").set("SEX", "uniname", "KOEN");
    book.add("recode", "SEX", 2020, "M", 1)
        .add("recode", "KOEN", "2019-2020", "K", "2")
        .add("recode", "OLD", -2020, 9, "")
        .add("recode", "JUNK", "", "x", "007");
    assertThat(apply(book)).contains("new recode of OLD: 9 becomes missing in -2020");
    assertThat(table())
        .containsExactly(
            "ID|KOEN|JUNK|OLD",
            "BIGINT|BIGINT|VARCHAR|BIGINT",
            "1|1|007|5",
            "2|2|y|null",
            "3|1|null|9");
    assertThat(query("from invalid.t")).isEmpty();
    assertThat(export().rows("recode")).contains("KOEN|2020|M|1", "JUNK||x|007");
    assertThat(apply(export())).contains("No changes");
  }

  @Test
  void aRecodeTellsPaddedCodesApartUnlessTheyAreNumbers() throws IOException {
    text("t2020.csv", "text,code,day", "007,09,9999-12-31", "7,01,2020-01-01");
    text("t2021.csv", "text,code,day", "x,9,2021-01-01");
    build();
    apply(
        export()
            .add("recode", "TEXT", "", "007", "Bond")
            .add("recode", "CODE", "", 9, "")
            .add("recode", "DAY", "", "9999-12-31", ""));
    assertThat(table())
        .containsExactly(
            "CODE|DAY|TEXT",
            "VARCHAR|DATE|VARCHAR",
            "null|null|Bond",
            "01|2020-01-01|7",
            "null|2021-01-01|x");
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
  void yearsThatShareAFileNameAreToldApart() throws IOException {
    text("2020/t.csv", "a", "1");
    text("2021/t.csv", "b", "2");
    build();
    apply(export().set("A", "2021/t.csv", "b").delete("B"));
    assertThat(table()).containsExactly("A", "BIGINT", "1", "2");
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

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void exportThenImportChangesNothingNowOrWhenTheNextYearComes(int seed) throws IOException {
    Random random = new Random(seed);
    Path control = folder.resolve("control");
    for (int year = 2000; year < 2004; year++) {
      List<String> cells = List.of("5", "07", "1.5", "x", "", "2020-01-01", "true");
      List<String> names =
          Stream.of("a", "B", "c d", "e;f", "g", "h")
              .filter(name -> name.equals("a") || random.nextInt(4) > 0)
              .toList();
      text(
          "t" + year + ".csv",
          "n," + String.join(",", names),
          "1,"
              + names.stream()
                  .map(name -> cells.get(random.nextInt(random.nextBoolean() ? 3 : 7)))
                  .collect(joining(",")));
      for (Path store : List.of(store(), control)) {
        succeeded(annals("build", raw(), "-o", store, "--delimiter", ","));
        if (year == 2001) {
          Annals.dictionary(store, "t")
              .set(
                  "A",
                  List.of("integer", "factor", "code(3)", "numeric").get(seed - 1),
                  seed % 2 == 0 ? "z" : null);
        }
      }
      assertThat(apply(export())).contains("No changes");
      for (String sql : List.of("from t", "describe t", "from invalid.t")) {
        assertThat(query(sql)).isEqualTo(sql(control.resolve("registers.duckdb").toString(), sql));
      }
    }
  }

  @Test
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
