package dev.annals.internal.use.export;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.excel.ExcelText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.poi.ss.util.CellReference;

/** The XML of a sheet, a row at a time. Text is always a string, and never a formula. */
final class ExcelSheet {
  private static final int DAY_OF_1970 = 25_569;
  private static final int BUFFER = 1 << 16;
  private static final int MIN_WIDTH = 10;
  private static final int MAX_WIDTH = 60;

  /** In the order of {@code styles.xml}. */
  private enum Style {
    GENERAL,
    HEADER,
    TEXT,
    WHOLE,
    DATE,
    DATETIME,
    TIME
  }

  private final List<SurveyedColumn> columns;
  private final OutputStream out;
  private final String[] letters;
  private final Style[] styles;
  private final StringBuilder xml = new StringBuilder();
  private String rowNumber = "";

  /** Begins with the header, which stays in view. */
  ExcelSheet(List<SurveyedColumn> columns, OutputStream out) {
    this.columns = columns;
    this.out = out;
    letters =
        IntStream.range(0, columns.size())
            .mapToObj(CellReference::convertNumToColString)
            .toArray(String[]::new);
    styles = columns.stream().map(ExcelSheet::style).toArray(Style[]::new);

    xml.append(
        """
        <?xml version="1.0" encoding="UTF-8" standalone="yes"?>
        <worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">\
        <sheetViews><sheetView workbookViewId="0">\
        <pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>\
        </sheetView></sheetViews><cols>\
        """);
    for (int i = 0; i < columns.size(); i++) {
      xml.append(
          String.format(
              Locale.ROOT,
              "<col min=\"%1$d\" max=\"%1$d\" width=\"%2$d\" style=\"%3$d\" customWidth=\"1\"/>",
              i + 1,
              width(columns.get(i)),
              styles[i].ordinal()));
    }
    xml.append("</cols><sheetData>");
    beginRow(1);
    for (int i = 0; i < columns.size(); i++) {
      text(i, columns.get(i).column().name(), Style.HEADER);
    }
    xml.append("</row>");
  }

  void add(ExportCursor row) throws IOException {
    beginRow(row.position() + 1);
    for (int i = 0; i < styles.length; i++) {
      if (styles[i] == Style.TEXT) {
        text(i, row.text(i), Style.TEXT);
      } else {
        number(i, row.number(i));
      }
    }
    xml.append("</row>");
    if (xml.length() >= BUFFER) {
      flush();
    }
  }

  void finish() throws IOException {
    xml.append("</sheetData></worksheet>");
    flush();
  }

  private void flush() throws IOException {
    out.write(xml.toString().getBytes(StandardCharsets.UTF_8));
    xml.setLength(0);
  }

  private void beginRow(long number) {
    rowNumber = Long.toString(number);
    xml.append("<row r=\"").append(rowNumber).append("\">");
  }

  private StringBuilder beginCell(int column, Style style) {
    return xml.append("<c r=\"")
        .append(letters[column])
        .append(rowNumber)
        .append("\" s=\"")
        .append(style.ordinal());
  }

  private void text(int column, String text, Style style) {
    if (text.length() > ExcelText.MAX_LENGTH) {
      throw new UnreadableSource(
          "a cell of Excel holds "
              + Phrases.count(ExcelText.MAX_LENGTH, "character")
              + ", and "
              + columns.get(column).column().name()
              + " has "
              + Phrases.number(text.length())
              + " in cell "
              + letters[column]
              + rowNumber
              + ". Choose another format");
    }
    if (!text.isEmpty()) {
      boolean padded = text.charAt(0) <= ' ' || text.charAt(text.length() - 1) <= ' ';
      beginCell(column, style)
          .append(
              padded
                  ? "\" t=\"inlineStr\"><is><t xml:space=\"preserve\">"
                  : "\" t=\"inlineStr\"><is><t>")
          .append(ExcelText.xml(text))
          .append("</t></is></c>");
    }
  }

  private void number(int column, double value) {
    if (Double.isNaN(value)) {
      return;
    }
    ExportCellKind kind = columns.get(column).kind();
    double stored =
        switch (kind) {
          case DATE -> value + DAY_OF_1970;
          case DATETIME ->
              (value + DAY_OF_1970 * ExportCellKind.MILLIS_PER_DAY) / ExportCellKind.MILLIS_PER_DAY;
          case TIME -> value / ExportCellKind.MILLIS_PER_DAY;
          default -> value;
        };
    beginCell(column, styles[column])
        .append(kind == ExportCellKind.LOGICAL ? "\" t=\"b\"><v>" : "\"><v>");
    if (stored == (int) stored) {
      xml.append((int) stored);
    } else {
      xml.append(stored);
    }
    xml.append("</v></c>");
  }

  /** In the general format, an identifier of twelve digits would show as 1.01E+11. */
  private static Style style(SurveyedColumn seen) {
    return switch (seen.kind()) {
      case LOGICAL -> Style.GENERAL;
      case NUMBER ->
          seen.isWhole() && seen.magnitude() <= FormatLimits.EXCEL.numbers().largestExact()
              ? Style.WHOLE
              : Style.GENERAL;
      case DATE -> Style.DATE;
      case DATETIME -> Style.DATETIME;
      case TIME -> Style.TIME;
      case TEXT -> Style.TEXT;
    };
  }

  /** A number or a date in too narrow a column shows as ####. */
  private static int width(SurveyedColumn seen) {
    int content =
        switch (style(seen)) {
          case WHOLE -> Long.toString((long) seen.magnitude()).length();
          case TEXT -> (int) seen.max();
          case DATETIME -> "2020-12-31 23:59:59".length();
          default -> MIN_WIDTH;
        };
    return 2
        + Math.min(
            MAX_WIDTH, Math.max(MIN_WIDTH, Math.max(content, seen.column().name().length())));
  }
}
