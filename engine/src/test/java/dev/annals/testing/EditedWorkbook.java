package dev.annals.testing;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/**
 * A workbook, edited as a user would. A row is known by its first cell, and a column by its header.
 */
public final class EditedWorkbook {
  public final XSSFWorkbook workbook;
  private final Path file;

  public EditedWorkbook(Path file) throws IOException {
    this.file = file;
    try (InputStream in = Files.newInputStream(file)) {
      workbook = new XSSFWorkbook(in);
    }
  }

  /** Returns each row of a sheet, with its cells joined by "|". */
  public List<String> rows(String sheet) {
    int width = workbook.getSheet(sheet).getRow(0).getLastCellNum();
    DataFormatter text = new DataFormatter(Locale.ROOT);
    return StreamSupport.stream(workbook.getSheet(sheet).spliterator(), false)
        .map(
            row ->
                IntStream.range(0, width)
                    .mapToObj(i -> text.formatCellValue(row.getCell(i)))
                    .collect(joining("|")))
        .toList();
  }

  public EditedWorkbook set(String uniname, String header, String value) {
    return set("colname", uniname, header, value);
  }

  public EditedWorkbook set(String sheet, String uniname, String header, String value) {
    row(sheet, uniname)
        .createCell(List.of(rows(sheet).get(0).split("\\|")).indexOf(header))
        .setCellValue(value);
    return this;
  }

  public EditedWorkbook delete(String uniname) {
    return deleteRow("colname", uniname);
  }

  public EditedWorkbook deleteRow(String sheet, String uniname) {
    workbook.getSheet(sheet).removeRow(row(sheet, uniname));
    return this;
  }

  public EditedWorkbook moveLast(String uniname) {
    String[] cells =
        rows("colname").stream()
            .filter(row -> row.startsWith(uniname + "|"))
            .findAny()
            .orElseThrow()
            .split("\\|");
    return delete(uniname).add("colname", (Object[]) cells);
  }

  /** Adds a row of strings and numbers. */
  public EditedWorkbook add(String sheet, Object... cells) {
    Row row = workbook.getSheet(sheet).createRow(workbook.getSheet(sheet).getLastRowNum() + 1);
    for (int i = 0; i < cells.length; i++) {
      if (cells[i] instanceof Number number) {
        row.createCell(i).setCellValue(number.doubleValue());
      } else {
        row.createCell(i).setCellValue((String) cells[i]);
      }
    }
    return this;
  }

  public Path save() throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      workbook.write(out);
    }
    return file;
  }

  private Row row(String name, String uniname) {
    Sheet sheet = workbook.getSheet(name);
    return StreamSupport.stream(sheet.spliterator(), false)
        .filter(row -> row.getCell(0).getStringCellValue().equals(uniname))
        .findFirst()
        .orElseThrow();
  }
}
