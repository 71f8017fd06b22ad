package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;

class ExcelTest extends CommandWorkspace {
  private final XSSFWorkbook workbook = new XSSFWorkbook();

  /** A number and its format. */
  private record Shown(double value, String format) {}

  private static Object[] row(Object... cells) {
    return cells;
  }

  private void sheet(String name, Object[]... rows) {
    Sheet sheet = workbook.createSheet(name);
    for (int r = 0; r < rows.length; r++) {
      Row row = sheet.createRow(r);
      for (int c = 0; c < rows[r].length; c++) {
        set(row.createCell(c), rows[r][c]);
      }
    }
  }

  private void set(Cell cell, Object value) {
    if (value instanceof Shown shown) {
      CellStyle style = workbook.createCellStyle();
      style.setDataFormat(workbook.createDataFormat().getFormat(shown.format()));
      cell.setCellStyle(style);
      cell.setCellValue(shown.value());
    } else if (value instanceof Number number) {
      cell.setCellValue(number.doubleValue());
    } else if (value instanceof Boolean truth) {
      cell.setCellValue(truth);
    } else if (value instanceof FormulaError error) {
      cell.setCellErrorValue(error.getCode());
    } else {
      cell.setCellValue((String) value);
    }
  }

  private void save(String name) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    workbook.write(out);
    bytes(name, out.toByteArray());
  }

  @Test
  void eachCellHasItsOwnType() throws IOException {
    sheet(
        "data",
        row("whole", "real", "code", "flag", "day", "moment", "clock", "mixed", "country"),
        row(
            101001234567.0,
            0.1 + 0.2,
            "101",
            true,
            new Shown(43_861, "dd/mm/yyyy"),
            new Shown(43_861.5, "m/d/yy h:mm"),
            new Shown(0.25, "h:mm"),
            7,
            "NA"),
        row(
            "NA",
            1e300,
            "102",
            false,
            new Shown(59, "d-mmm"),
            new Shown(43_861, "yyyy-mm-dd"),
            null,
            FormulaError.DIV0,
            "a \"b\",\nc"));
    save("t2000.XLSX");
    assertThat(build())
        .contains(
            "code is kept as text: the workbook has its cells as text", "mixed is kept as text");
    assertThat(typed("whole, real, code, flag, day, moment, clock, mixed, country", "t"))
        .containsExactly(
            "BIGINT|DOUBLE|VARCHAR|BOOLEAN|DATE|TIMESTAMP|TIME|VARCHAR|VARCHAR",
            "101001234567|0.30000000000000004|101|true|2020-01-31|2020-01-31"
                + " 12:00:00|06:00:00|7|NA",
            "null|1e+300|102|false|1900-02-28|2020-01-31 00:00:00|null|#DIV/0!|a \"b\",\nc");
  }

  @Test
  void datesMayCountFrom1904() throws IOException {
    workbook.getCTWorkbook().getWorkbookPr().setDate1904(true);
    sheet(
        "data",
        row("day", "hours"),
        row(new Shown(0, "yyyy-mm-dd"), new Shown(1.5, "[h]:mm")),
        row(new Shown(42_399, "yyyy-mm-dd"), new Shown(0.25, "[h]:mm")));
    save("t2000.xlsx");
    build();
    assertThat(query("select day, hours from t"))
        .containsExactly("1904-01-01|1.5", "2020-01-31|0.25");
  }

  @Test
  void aTitleAMarginAndEmptyRowsArePassedOver() throws IOException {
    sheet(
        "data",
        row(null, "Deaths by\ntown"),
        row(),
        row(null, "town", "n"),
        row(null, "Køge", 1.5),
        row(),
        row(null, "Ry", 2));
    save("t2000.xlsx");
    assertThat(build("--decimal-mark", ",")).contains("skipped 2 lines above the header");
    assertThat(query("select * exclude (year, source_file) from t"))
        .containsExactly("1.5|Køge", "2.0|Ry");
  }

  @Test
  void theFirstSheetWithCellsIsReadUnlessAnotherIsNamed() throws IOException {
    sheet("blank");
    sheet("one", row("a"), row(1));
    sheet("Two", row("a"), row(2));
    save("t2000.xlsx");
    assertThat(build()).contains("only its sheet one was read, and not Two; --sheet");
    assertThat(query("select a from t")).containsExactly("1");
    for (String name : List.of("two", "3")) {
      build("--sheet", name);
      assertThat(query("select a from t")).containsExactly("2");
    }
    assertThat(tryBuild("--sheet", "four").err()).contains("no sheet four", "blank, one, Two");
  }

  @Test
  void onlyTypedDatesCountAsDatesForTheCommonestType() throws IOException {
    Shown day = new Shown(43_861, "yyyy-mm-dd");
    sheet(
        "data",
        row("typed", "written", "tie"),
        row(day, "2020-01-31", day),
        row(day, "2020-01-31", 1),
        row("soon", day, null));
    save("t2000.xlsx");
    build("--infer", "predominant");
    assertThat(typed("typed, written, tie", "t").get(0)).isEqualTo("DATE|VARCHAR|DOUBLE");
    assertThat(query("select uniname, value from invalid.t order by 1"))
        .containsExactly("TIE|2020-01-31", "TYPED|soon");
  }
}
