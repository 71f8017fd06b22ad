package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Annals;
import dev.annals.Cohort;
import dev.annals.Register;
import dev.annals.Selection;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exports of a cohort's rows, and their codebooks. */
class CohortExportTest extends ExportWorkspace {
  @TempDir static Path classFolder;

  @BeforeEach
  void twoRegisters() throws IOException {
    PreparedWorkspace.restore(
        this,
        classFolder,
        () -> {
          text("t2019.csv", "pnr,sex,n", "0303,9,1", "0101,1,2", "0202,2,3", ",1,4");
          text("t2020.csv", "PNR,koen,n", "0101,1,5", "101.5,2,6", "x,2,7");
          text("t2021.csv", "PNR,koen,n", "0404,3,8");
          text("people2019.csv", "id,born", "101,2000-01-01", "303,2001-01-01", ",2002-01-01");
          text("people2020.csv", "id,born", "101,2000-01-01", "102,2003-01-01");
          build();
          dictionary("merge", "SEX", "KOEN");
          dictionary("recode", "SEX", "--years", "2019", "9=");
          labels(
              "('SEX', '', '1', 'Man'), ('SEX', '', '2', 'Woman'), ('SEX', '2021', '3', 'Other')");
        });
  }

  @Test
  void textMeetsANumberAsTheNumberThatItSpells() throws IOException {
    assertThat(exported("--in", "People:id=pnr", "--columns", "PNR,SEX,N", "--labels"))
        .containsExactly("PNR,SEX,N", "0303,,1", "0101,Man,2", "0101,Man,5");
    assertThat(export(folder.resolve("a.csv"), "--in", "people:ID=PNR").err())
        .contains("people has 3 keys", "compared as numbers");
  }

  @Test
  void aFileOrAFolderGivesTheKeysAndSeveralCohortsAllApply() throws IOException {
    Path file = text("../year=1/keys.csv", "Our keys", "name;pnr", "a;0202", "b;x", "c;0101", "d;");
    assertThat(exported("--in", file + ":PNR", "--columns", "N"))
        .containsExactly("N", "2", "3", "5", "7");
    assertThat(
            exported(
                "--in",
                file + ":PNR",
                "--in",
                store().resolve("people") + ":ID=PNR",
                "--columns",
                "N"))
        .containsExactly("N", "2", "5");

    Path bare = text("../bare.csv", "3", "4.5");
    Path out = folder.resolve("bare-out.csv");
    assertThat(export(out, "--in", bare + ":n", "--col-names", "n", "--columns", "N").err())
        .contains("1 cell that no row can match");
    assertThat(Files.readAllLines(out)).containsExactly("N", "3");
    assertThat(files(store())).noneMatch(name -> name.contains("spill"));
  }

  @Test
  void aCohortWithoutKeysGivesNoRowsAndAWarning() throws IOException {
    Path file = text("../none.csv", "pnr,other", ",1");
    assertThat(export(folder.resolve("a.dta"), "--in", file + ":pnr").err())
        .contains("has no pnr that a row can match", "exported 0 rows");
  }

  @Test
  void whatCannotBeMatchedIsRefusedAndNothingIsWritten() {
    Path out = folder.resolve("a.csv");
    assertThat(export(out, "--in", "people:BORN=PNR").err())
        .contains("PNR is character here, and BORN is date in people, so no value can match");
    assertThat(export(out, "--in", "people:PNR").err()).contains("people has no column PNR");
    assertThat(export(out, "--in", "people:ID").err()).contains("t has no column ID");
    assertThat(export(out, "--in", "folk:PNR").err()).contains("no register folk");
    assertThat(export(out, "--in", "C:\\people.csv").status()).isEqualTo(2);
    assertThat(export(out, "--codebook", folder.resolve("a.txt")).err()).contains(".xlsx");
    Path book = folder.resolve("a.xlsx");
    assertThat(export(book, "--codebook", book).err()).contains("is the extract itself");
    assertThat(List.of(out, book)).noneMatch(Files::exists);
  }

  @Test
  void aConditionMayNameOtherRegisters() throws IOException {
    String where = "t.N + 100 in (select ID from PEOPLE where year = 2020)";
    assertThat(exported("--where", where, "--columns", "N")).containsExactly("N", "1", "2");
    try (Register t = Annals.readRegister(store().resolve("t"))) {
      Selection both =
          t.derive("twice := 2 * N").select("twice").where(where).in(Cohort.of("t", "PNR"));
      assertThat(both.count()).isEqualTo(2);
      assertThat(both.stream().map(row -> row.get(0))).containsExactly(2L, 4L);
    }
  }

  @Test
  void rowsKeepTheirOrderAcrossYearsAndRowGroups() throws IOException {
    for (int year = 0; year < 2; year++) {
      parquet(
          "big201" + year + ".parquet",
          "select range + %d as n, (range * 7919 + %<d) %% 600000 as k from range(300000)"
              .formatted(year * 300_000));
    }
    build();
    Path few = parquet("../few.parquet", "select range * 300 as k from range(2000)");
    Path many = parquet("../many.parquet", "select range * 2 as k from range(300000)");
    try (Register big = Annals.readRegister(store().resolve("big"))) {
      Selection all = big.select("N");
      assertSameRows(all.in(Cohort.of(few, "k")), all.where("K % 300 = 0"));
      assertSameRows(all.in(Cohort.of(many, "k")), all.where("K % 2 = 0"));
      assertSameRows(
          all.where("K % 100 in (select N from t)"), all.where("K % 100 between 1 and 8"));
    }
  }

  @Test
  void aCodebookHasOnlyTheVariablesAndYearsOfItsExtract() throws IOException {
    Path book = folder.resolve("book.xlsx");
    exported("--in", "people:ID=PNR", "--columns", "SEX,year", "--codebook", book);
    assertThat(lines(book, "extract"))
        .contains("table|t", "rows|3", "years|2019-2020", "only rows|whose PNR is in people:ID");
    assertThat(lines(book, "variables"))
        .containsExactly("SEX||integer|2019-2020|t.SEX|", "year||integer|2019-2020||");
    assertThat(lines(book, "values"))
        .containsExactly("SEX|1|Man|2019-2020", "SEX|2|Woman|2019-2020");
    assertThat(lines(book, "sources"))
        .containsExactly("SEX|2019|t|t2019.csv|sex|integer|", "SEX|2020|t|t2020.csv|koen|integer|");
    assertThat(lines(book, "recodes")).containsExactly("SEX|2019|9|(missing)");

    Path second = folder.resolve("second.csv");
    assertThat(export(second, "--codebook", book).err()).contains("exists already");
    assertThat(second).doesNotExist();
    exported("--years", "2021", "--columns", "SEX", "--labels", "--codebook", book, "--overwrite");
    assertThat(lines(book, "variables")).containsExactly("SEX||character|2021|t.SEX|");
    assertThat(lines(book, "values")).contains("SEX|3|Other|2021");
    assertThat(lines(book, "recodes")).isEmpty();
  }

  @Test
  void aDefinedTableGivesKeysAndItsColumnsAreDocumentedFromTheirRegisters() throws IOException {
    String select =
        "select PNR, SEX as s, N + 1 as m, year, first from t join (select PNR, arg_min(SEX, year)"
            + " as first from t group by PNR) using (PNR) where N in (2, 5, 8) order by N desc";
    succeeded(annals("define", store(), "few", select));
    assertThat(exported("--in", "few:PNR", "--columns", "N")).containsExactly("N", "2", "5", "8");
    assertThat(exported("--where", "N in (select m from few)", "--columns", "N"))
        .containsExactly("N", "3", "6");

    Path out = folder.resolve("few.csv");
    Path book = folder.resolve("few.xlsx");
    succeeded(
        annals(
            "export",
            store(),
            "few",
            "-o",
            out,
            "--columns",
            "s,m,first",
            "--in",
            "people:ID=PNR",
            "--codebook",
            book));
    assertThat(Files.readAllLines(out)).containsExactly("s,m,first", "1,6,1", "1,3,1");
    assertThat(lines(book, "variables"))
        .containsExactly(
            "s||integer|2019-2020|t.SEX|",
            "m||integer|2019-2020||computed in few",
            "first||integer|2019-2020|t.SEX|");
    assertThat(lines(book, "sources"))
        .map(line -> line.replaceFirst("\\|t\\|.*", ""))
        .containsExactly("s|2019", "s|2020", "first|2019", "first|2020", "first|2021");
    assertThat(lines(book, "recodes"))
        .containsExactly("s|2019|9|(missing)", "first|2019|9|(missing)");
  }

  private void assertSameRows(Selection cut, Selection expected) throws IOException {
    Path one = folder.resolve("cut.csv");
    Path other = folder.resolve("expected.csv");
    assertThat(cut.export(one, true).rows()).isGreaterThan(1000);
    expected.export(other, true);
    assertThat(Files.mismatch(one, other)).isEqualTo(-1);
  }

  /** Returns a sheet's rows below its header. */
  private static List<String> lines(Path file, String sheet) throws IOException {
    List<String> lines = new ArrayList<>();
    try (InputStream in = Files.newInputStream(file);
        XSSFWorkbook book = new XSSFWorkbook(in)) {
      for (Row row : book.getSheet(sheet)) {
        StringJoiner line = new StringJoiner("|");
        row.forEach(cell -> line.add(cell.getStringCellValue()));
        lines.add(line.toString());
      }
    }
    return lines.subList(1, lines.size());
  }
}
