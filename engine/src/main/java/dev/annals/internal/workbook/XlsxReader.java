package dev.annals.internal.workbook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.report.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackageAccess;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.ss.util.NumberToTextConverter;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.apache.poi.xssf.model.SharedStrings;
import org.apache.poi.xssf.model.Styles;
import org.apache.poi.xssf.usermodel.XSSFComment;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/** Reads some sheets of a workbook as text. A formula is its last result. */
final class XlsxReader {
  private static final Pattern DATES_FROM_1904 = Pattern.compile("date1904=\"(1|true)\"");

  private XlsxReader() {}

  /** Those of the wanted sheets that it has, by their name in lower case. */
  static Map<String, Grid> read(Path file, Set<String> wanted) throws IOException {
    if (Files.readAttributes(file, BasicFileAttributes.class).isDirectory()) {
      throw new BadInput("this is a folder, not a workbook");
    }
    OPCPackage archive = null;
    try {
      archive = OPCPackage.open(file.toFile(), PackageAccess.READ);
      return sheets(archive, wanted);
    } catch (OpenXML4JException
        | SAXException
        | ParserConfigurationException
        | RuntimeException e) {
      throw new BadInput(
          "this is not an .xlsx workbook that can be read. If it has a password or another format,"
              + " save it again as .xlsx");
    } finally {
      if (archive != null) {
        archive.revert();
      }
    }
  }

  private static Map<String, Grid> sheets(OPCPackage archive, Set<String> wanted)
      throws IOException, OpenXML4JException, SAXException, ParserConfigurationException {
    XSSFReader reader = new XSSFReader(archive);
    Styles styles = reader.getStylesTable();
    SharedStrings strings = new ReadOnlySharedStringsTable(archive, false);
    DataFormatter numbers;
    try (InputStream workbook = reader.getWorkbookData()) {
      numbers =
          new ExactNumbers(
              DATES_FROM_1904.matcher(new String(workbook.readAllBytes(), UTF_8)).find());
    }
    Map<String, Grid> grids = new HashMap<>();
    for (XSSFReader.SheetIterator sheets = reader.getSheetIterator(); sheets.hasNext(); ) {
      try (InputStream sheet = sheets.next()) {
        String name = sheets.getSheetName().strip().toLowerCase(Locale.ROOT);
        if (wanted.contains(name)) {
          Cells cells = new Cells();
          XMLReader parser = XMLHelper.newXMLReader();
          parser.setContentHandler(new XSSFSheetXMLHandler(styles, strings, cells, numbers, false));
          parser.parse(new InputSource(sheet));
          grids.put(name, new Grid(sheets.getSheetName(), cells.rows));
        }
      }
    }
    return grids;
  }

  private static final class Cells implements XSSFSheetXMLHandler.SheetContentsHandler {
    private final SortedMap<Integer, Map<Integer, String>> rows = new TreeMap<>();
    private int row;
    private int column;

    @Override
    public void startRow(int number) {
      row = number;
      column = -1;
    }

    @Override
    public void endRow(int number) {}

    @Override
    public void cell(
        @Nullable String reference, @Nullable String text, @Nullable XSSFComment comment) {
      column = reference == null ? column + 1 : new CellAddress(reference).getColumn();
      if (text != null && !Grid.trim(text).isEmpty()) {
        rows.computeIfAbsent(row, r -> new HashMap<>()).put(column, text);
      }
    }
  }

  /**
   * All of a number's digits, whatever its cell shows. Only dates and leading zeros follow the
   * format.
   */
  private static final class ExactNumbers extends DataFormatter {
    private final boolean from1904;

    ExactNumbers(boolean from1904) {
      super(Locale.ROOT);
      this.from1904 = from1904;
    }

    @Override
    public String formatRawCellContents(double value, int formatIndex, String format) {
      if (DateUtil.isADateFormat(formatIndex, format) && DateUtil.isValidExcelDate(value)) {
        LocalDateTime moment = DateUtil.getLocalDateTime(value, from1904, true);
        String time = DateTimeFormatter.ISO_LOCAL_TIME.format(moment);
        return value < 1
            ? time
            : moment.toLocalDate() + (value == Math.rint(value) ? "" : " " + time);
      }
      String digits = NumberToTextConverter.toText(value);
      return format.matches("0+") && digits.matches("\\d+")
          ? "0".repeat(Math.max(0, format.length() - digits.length())) + digits
          : digits;
    }
  }
}
