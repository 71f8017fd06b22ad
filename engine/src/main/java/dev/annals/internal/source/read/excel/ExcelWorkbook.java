package dev.annals.internal.source.read.excel;

import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.base.message.UnreadableSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackageAccess;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.model.SharedStrings;
import org.xml.sax.SAXException;

/**
 * An open workbook, whose sheets are streamed. Only its styles and shared strings are in memory.
 */
public final class ExcelWorkbook implements AutoCloseable {
  private static final String UNREADABLE =
      "this is not an .xlsx workbook that can be read. If it has a password or another format, save"
          + " it again as .xlsx";

  /** A sheet, and the id by which the workbook finds its cells. */
  public record Sheet(String name, boolean hidden, String id) {}

  private final OPCPackage archive;
  private final XSSFReader reader;
  private final List<Sheet> sheets = new ArrayList<>();
  private final SharedStrings strings;
  private final NumberStyles styles;

  private ExcelWorkbook(OPCPackage archive)
      throws IOException, OpenXML4JException, SAXException, XMLStreamException {
    this.archive = archive;
    reader = new XSSFReader(archive);
    strings = new ReadOnlySharedStringsTable(archive, false);
    boolean from1904 = false;
    try (InputStream in = reader.getWorkbookData()) {
      for (XMLStreamReader xml = XMLHelper.newXMLInputFactory().createXMLStreamReader(in);
          xml.hasNext(); ) {
        String element = xml.next() == XMLStreamConstants.START_ELEMENT ? xml.getLocalName() : "";
        if (element.equals("workbookPr")) {
          from1904 |= attribute(xml, "date1904").matches("1|true");
        } else if (element.equals("sheet")) {
          sheets.add(
              new Sheet(
                  attribute(xml, "name"),
                  attribute(xml, "state").matches("hidden|veryHidden"),
                  attribute(xml, "id")));
        }
      }
    }
    styles = new NumberStyles(reader.getStylesTable(), from1904);
  }

  public static ExcelWorkbook open(Path file) throws IOException {
    if (Files.readAttributes(file, BasicFileAttributes.class).isDirectory()) {
      throw new UnreadableSource("this is a folder, not a workbook");
    }
    OPCPackage archive = null;
    try {
      archive = OPCPackage.open(file.toFile(), PackageAccess.READ);
      return new ExcelWorkbook(archive);
    } catch (IOException
        | OpenXML4JException
        | SAXException
        | XMLStreamException
        | RuntimeException e) {
      if (archive != null) {
        archive.revert();
      }
      throw refusal(e, UNREADABLE);
    }
  }

  public List<Sheet> sheets() {
    return sheets;
  }

  /** Hands over the sheet's cells, row by row, for as long as they are wanted. */
  public void read(Sheet sheet, Predicate<SheetCell> wantsMore) {
    try (InputStream in = reader.getSheet(sheet.id())) {
      new SheetParser(XMLHelper.newXMLInputFactory().createXMLStreamReader(in), strings, styles)
          .parse(wantsMore);
    } catch (UnreadableSource | UncheckedIOException e) {
      throw e;
    } catch (IOException | OpenXML4JException | XMLStreamException | RuntimeException e) {
      throw refusal(e, "its sheet " + sheet.name() + " is damaged");
    }
  }

  @Override
  public void close() {
    archive.revert();
  }

  /** Returns an attribute's value, or an empty string if the element lacks it. */
  static String attribute(XMLStreamReader xml, String name) {
    return requireNonNullElse(xml.getAttributeValue(null, name), "");
  }

  private static UnreadableSource refusal(Exception failure, String otherwise) {
    return new UnreadableSource(
        String.valueOf(failure.getMessage()).contains("Zip bomb")
            ? "it expands to more than 100 times its size, or to more than 4 GB, which Annals does"
                + " not read. Save the sheet as CSV"
            : otherwise);
  }
}
