package dev.annals.internal.harmonise.workbook;

import static dev.annals.internal.base.message.MarkedText.value;
import static dev.annals.internal.base.message.UserNotice.failure;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.source.read.excel.ExcelText;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.DataValidation;
import org.apache.poi.ss.usermodel.DataValidationHelper;
import org.apache.poi.ss.usermodel.FillPatternType;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellRangeAddressList;
import org.apache.poi.xssf.streaming.SXSSFSheet;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.apache.poi.xssf.streaming.SheetDataWriter;
import org.apache.poi.xssf.usermodel.XSSFColor;
import org.jspecify.annotations.Nullable;

/**
 * Writes tables as sheets, a row at a time. Every cell is formatted as text, so a typed 007 stays.
 */
public final class XlsxWriter implements Closeable {

  private static final int MAX_WIDTH = 60;
  private static final int MIN_WIDTH = 10;
  private static final int FILTER_BUTTON = 3;

  /** Colours that colour-blind readers tell apart. */
  public enum Look {
    PLAIN(""),
    HEADER("DCE6F1"),
    INFO("F7F7F7"),
    ABSENT("D9D9D9"),
    DIFFERS("FFE0A3"),
    NUMBER("F7F7F7");

    private final String fill;

    Look(String fill) {
      this.fill = fill;
    }
  }

  /** A cell: a string, a number, or nothing. */
  public record Entry(@Nullable Object value, Look look) {
    public static Entry of(@Nullable Object value) {
      return new Entry(value, Look.PLAIN);
    }
  }

  /** Keeps its sheets compressed in memory. POI's own way is the shared temporary folder. */
  private static final class InMemory extends SXSSFWorkbook {
    @Override
    protected SheetDataWriter createSheetDataWriter() throws IOException {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      return new SheetDataWriter(
          new BufferedWriter(new OutputStreamWriter(new GZIPOutputStream(bytes), UTF_8))) {
        @Override
        public InputStream getWorksheetXMLInputStream() throws IOException {
          return new GZIPInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        }
      };
    }
  }

  private final SXSSFWorkbook workbook = new InMemory();
  private final Map<Look, CellStyle> styles = new EnumMap<>(Look.class);

  public XlsxWriter() {
    for (Look look : Look.values()) {
      CellStyle style = workbook.createCellStyle();
      style.setDataFormat(
          workbook.createDataFormat().getFormat(look == Look.NUMBER ? "General" : "@"));
      if (!look.fill.isEmpty()) {
        style.setFillForegroundColor(new XSSFColor(HexFormat.of().parseHex(look.fill)));
        style.setFillPattern(FillPatternType.SOLID_FOREGROUND);
      }
      Font font = workbook.createFont();
      font.setBold(look == Look.HEADER);
      style.setFont(font);
      styles.put(look, style);
    }
  }

  /** Adds a sheet whose header and first columns stay in view. */
  public <T> void sheet(
      String name,
      List<String> header,
      int frozenColumns,
      List<T> items,
      Function<T, List<Entry>> row) {
    SXSSFSheet sheet = workbook.createSheet(name);
    int[] widths = new int[header.size()];
    IntStream.range(0, header.size())
        .forEach(column -> sheet.setDefaultColumnStyle(column, styles.get(Look.PLAIN)));
    write(
        sheet.createRow(0),
        header.stream().map(text -> new Entry(text, Look.HEADER)).toList(),
        widths);
    for (T item : items) {
      write(sheet.createRow(sheet.getLastRowNum() + 1), row.apply(item), widths);
    }
    for (int column = 0; column < widths.length; column++) {
      int characters = Math.min(MAX_WIDTH, Math.max(MIN_WIDTH, widths[column] + FILTER_BUTTON));
      sheet.setColumnWidth(column, 256 * characters);
    }
    sheet.createFreezePane(frozenColumns, 1);
    sheet.setAutoFilter(new CellRangeAddress(0, items.size(), 0, header.size() - 1));
  }

  /** Offers choices in a column, and still lets the user type another. */
  void dropDown(String name, int column, List<String> choices) {
    SXSSFSheet sheet = workbook.getSheet(name);
    DataValidationHelper helper = sheet.getDataValidationHelper();
    DataValidation validation =
        helper.createValidation(
            helper.createExplicitListConstraint(choices.toArray(String[]::new)),
            new CellRangeAddressList(1, Math.max(1, sheet.getLastRowNum()), column, column));
    validation.setShowErrorBox(false);
    sheet.addValidationData(validation);
  }

  void hide(String name) {
    workbook.setSheetHidden(workbook.getSheetIndex(name), true);
  }

  public void save(Path file) throws IOException {
    // Other spreadsheet programs than Excel refuse the streamed form of Zip64.
    workbook.setZip64Mode(Zip64Mode.AsNeeded);
    // POI hides a failed write, such as a full disk, in unchecked exceptions. So it gets no file.
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    workbook.writeAvoidingTempFiles(bytes);
    Files.write(file, bytes.toByteArray());
  }

  @Override
  public void close() throws IOException {
    workbook.close();
  }

  private void write(Row row, List<Entry> entries, int[] widths) {
    for (int column = 0; column < entries.size(); column++) {
      Entry entry = entries.get(column);
      org.apache.poi.ss.usermodel.Cell cell = row.createCell(column);
      cell.setCellStyle(styles.get(entry.look()));
      if (entry.value() instanceof Number number) {
        cell.setCellValue(number.doubleValue());
      } else if (entry.value() instanceof String text && !text.isEmpty()) {
        cell.setCellValue(escaped(text));
        widths[column] = Math.max(widths[column], text.length());
      }
    }
  }

  private static String escaped(String text) {
    String escaped = ExcelText.escaped(text);
    if (escaped.length() > ExcelText.MAX_LENGTH) {
      throw new NoticeException(
          failure(
              "text-too-long",
              "a cell of Excel holds " + Phrases.count(ExcelText.MAX_LENGTH, "character"),
              ", and this text is longer: ",
              value(Phrases.cut(text, MAX_WIDTH))));
    }
    return escaped;
  }
}
