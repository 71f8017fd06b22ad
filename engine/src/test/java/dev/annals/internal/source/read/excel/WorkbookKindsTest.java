package dev.annals.internal.source.read.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.source.read.ReadingFixture;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;

class WorkbookKindsTest extends ReadingFixture {
  private static final List<String> TABLE =
      List.of(
          "BIGINT|TIMESTAMP|VARCHAR|BOOLEAN|VARCHAR|BIGINT",
          "17|2020-03-01 10:30:00|Tromsø|true|#DIV/0!|34");

  private static byte[] saved(Workbook empty) throws IOException {
    try (Workbook book = empty) {
      book.createSheet("empty");
      Sheet sheet = book.createSheet("data");
      Row names = sheet.createRow(0);
      for (String name : List.of("id", "seen", "town", "flag", "fault", "twice")) {
        names.createCell(names.getPhysicalNumberOfCells()).setCellValue(name);
      }
      Row row = sheet.createRow(1);
      number(row, 17, "\"S\"0000");
      number(row, 43_891.4375, "yyyy-mm-dd HH:mm:ss UTC");
      row.createCell(2).setCellValue("Tromsø");
      row.createCell(3).setCellValue(true);
      row.createCell(4).setCellErrorValue(FormulaError.DIV0.getCode());
      row.createCell(5).setCellFormula("A2*2");
      book.getCreationHelper().createFormulaEvaluator().evaluateAll();
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      book.write(out);
      return out.toByteArray();
    }
  }

  private static void number(Row row, double value, String format) {
    Workbook book = row.getSheet().getWorkbook();
    CellStyle style = book.createCellStyle();
    style.setDataFormat(book.createDataFormat().getFormat(format));
    int column = row.getPhysicalNumberOfCells();
    row.createCell(column).setCellValue(value);
    row.getCell(column).setCellStyle(style);
  }

  /** Strict Open XML has other namespaces, and dates in ISO 8601 with a double's noise. */
  private static byte[] strict(byte[] workbook) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(workbook));
        ZipOutputStream out = new ZipOutputStream(bytes)) {
      for (ZipEntry entry; (entry = in.getNextEntry()) != null; ) {
        out.putNextEntry(new ZipEntry(entry.getName()));
        out.write(
            new String(in.readAllBytes(), UTF_8)
                .replaceAll(
                    "schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006",
                    "purl.oclc.org/ooxml/$1")
                .replaceAll(
                    "<c r=\"B2\"[^>]*><v>[^<]*",
                    "<c r=\"B2\" t=\"d\"><v>2020-03-01T10:29:59.99999999999840")
                .getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  @Test
  void everyKindOfWorkbookGivesTheSameTable() throws IOException {
    byte[] usual = saved(new XSSFWorkbook());
    Map<String, byte[]> files =
        Map.of(
            "t.xlsx",
            usual,
            "strict.xlsx",
            strict(usual),
            "t.xls",
            saved(new HSSFWorkbook()),
            "misnamed.xls",
            usual);
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      bytes(file.getKey(), file.getValue());
      read();
      assertThat(typed("*", "t")).as(file.getKey()).isEqualTo(TABLE);
    }
  }

  @Test
  void anXlsThatIsNotOneIsRefusedWithTheCause() throws IOException {
    bytes("cut.xls", Arrays.copyOf(saved(new HSSFWorkbook()), 2000));
    assertThat(refusal()).contains("cut short");
    text("page.xls", "<html><table>");
    assertThat(refusal()).contains("a web page");
  }
}
