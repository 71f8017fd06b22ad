package dev.annals.internal.harmonise.workbook;

import dev.annals.internal.source.read.excel.ExcelWorkbook;
import dev.annals.internal.source.read.excel.SheetCell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads some sheets of a workbook as text. */
final class XlsxReader {
  private XlsxReader() {}

  /** Returns the sheets that {@code keys} names in lower case, each with its first header. */
  static Map<String, SheetTable> read(Path file, Map<String, String> keys) throws IOException {
    Map<String, SheetTable> tables = new HashMap<>();
    try (ExcelWorkbook book = ExcelWorkbook.open(file)) {
      for (ExcelWorkbook.Sheet sheet : book.sheets()) {
        String name = sheet.name().strip().toLowerCase(Locale.ROOT);
        String key = keys.get(name);
        if (key != null) {
          tables.put(name, table(book, sheet, key));
        }
      }
    }
    return tables;
  }

  private static SheetTable table(ExcelWorkbook book, ExcelWorkbook.Sheet sheet, String key) {
    SortedMap<Integer, Map<Integer, String>> rows = new TreeMap<>();
    book.read(
        sheet,
        cell -> {
          if (!SheetTable.trim(cell.text()).isEmpty()) {
            rows.computeIfAbsent(cell.row(), row -> new HashMap<>()).put(cell.column(), text(cell));
          }
          return true;
        });
    return new SheetTable(sheet.name(), key, rows);
  }

  /** A code has the leading zeros that its cell shows. */
  private static String text(SheetCell cell) {
    String text = cell.text();
    return cell.digits() > text.length() && text.matches("[0-9]+")
        ? "0".repeat(cell.digits() - text.length()) + text
        : text;
  }
}
