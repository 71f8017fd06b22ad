package dev.annals.tests;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** The base of tests that export a register {@code t}, and read the exported files. */
abstract class ExportWorkspace extends DictionaryWorkspace {

  Ran export(Path to, Object... flags) {
    return annals(
        Stream.concat(Stream.of("export", store(), "t", "-o", to), Stream.of(flags)).toArray());
  }

  /** Exports the register as CSV, and returns the lines without their quotes. */
  List<String> exported(Object... flags) throws IOException {
    Path file = folder.resolve(UUID.randomUUID() + ".csv");
    succeeded(export(file, flags));
    return Files.readAllLines(file).stream().map(line -> line.replace("\"", "")).toList();
  }

  /** Adds value labels, given as SQL rows of uniname, years, value and label. */
  void labels(String values) {
    query(
        "insert into dictionary.labels (register, uniname, years, value, label) select 't', * from"
            + " (values "
            + values
            + ")");
    succeeded(annals("build", "-o", store()));
  }

  /** Builds a store from exported files, and queries it. */
  List<String> rebuilt(Path input, String sql) {
    Path copy = folder.resolve("copy-" + UUID.randomUUID());
    succeeded(annals("build", input, "-o", copy));
    return sql(copy.resolve("registers.duckdb").toString(), sql);
  }

  /**
   * Returns a workbook's first sheet as POI reads it: each cell as it is shown, and text in quotes.
   */
  static List<String> sheet(Path file) throws IOException {
    DataFormatter shown = new DataFormatter(Locale.ROOT);
    List<String> lines = new ArrayList<>();
    try (InputStream in = Files.newInputStream(file);
        XSSFWorkbook book = new XSSFWorkbook(in)) {
      for (Row row : book.getSheetAt(0)) {
        StringJoiner line = new StringJoiner("|");
        for (int i = 0; i < book.getSheetAt(0).getRow(0).getLastCellNum(); i++) {
          var cell = row.getCell(i);
          boolean isText =
              cell != null && cell.getCellType() == org.apache.poi.ss.usermodel.CellType.STRING;
          line.add(isText ? "'" + cell.getStringCellValue() + "'" : shown.formatCellValue(cell));
        }
        lines.add(line.toString());
      }
    }
    return lines;
  }
}
