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
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.StreamSupport;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackageAccess;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackageRelationship;
import org.apache.poi.openxml4j.opc.PackagingURIHelper;
import org.jspecify.annotations.Nullable;

/**
 * An open workbook, whose sheets are streamed. Only its styles and shared strings are in memory.
 */
public final class ExcelWorkbook implements SheetSource {
  private static final String UNREADABLE =
      "this is not an .xlsx workbook that can be read. If it has a password or another format, save"
          + " it again as .xlsx";

  /** A sheet, and the id by which the workbook finds its cells. */
  public record Sheet(String name, boolean hidden, String id) {}

  private final OPCPackage archive;
  private final PackagePart workbook;
  private final List<Sheet> sheets = new ArrayList<>();
  private @Nullable List<String> strings;
  private final NumberStyles styles;

  private ExcelWorkbook(OPCPackage archive)
      throws IOException, OpenXML4JException, XMLStreamException {
    this.archive = archive;
    workbook = archive.getPart(ofType(archive.getRelationships(), "officeDocument").orElseThrow());
    boolean from1904 = false;
    try (InputStream in = workbook.getInputStream()) {
      for (XMLStreamReader xml = WorkbookParts.xml(in); xml.hasNext(); ) {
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
    PackagePart table = part("styles");
    List<CellFormat> formats = table == null ? List.of() : WorkbookParts.formats(table);
    styles =
        new NumberStyles(
            i -> i >= 0 && i < formats.size() ? formats.get(i) : CellFormat.GENERAL, from1904);
  }

  public static ExcelWorkbook open(Path file) throws IOException {
    if (Files.readAttributes(file, BasicFileAttributes.class).isDirectory()) {
      throw new UnreadableSource("this is a folder, not a workbook");
    }
    OPCPackage archive = null;
    try {
      archive = OPCPackage.open(file.toFile(), PackageAccess.READ);
      return new ExcelWorkbook(archive);
    } catch (IOException | OpenXML4JException | XMLStreamException | RuntimeException e) {
      if (archive != null) {
        archive.revert();
      }
      throw refusal(e, UNREADABLE);
    }
  }

  @Override
  public List<Sheet> sheets() {
    return sheets;
  }

  @Override
  public void read(Sheet sheet, Predicate<SheetCell> wantsMore) {
    try (InputStream in =
        workbook.getRelatedPart(workbook.getRelationship(sheet.id())).getInputStream()) {
      new SheetParser(WorkbookParts.xml(in), strings(), styles).parse(wantsMore);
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

  /**
   * Returns the shared strings. They are read with the first cells, so that listing the sheets is
   * quick.
   */
  private List<String> strings() throws IOException, OpenXML4JException, XMLStreamException {
    if (strings == null) {
      PackagePart shared = part("sharedStrings");
      strings = shared == null ? List.of() : WorkbookParts.strings(shared);
    }
    return strings;
  }

  /** Returns the workbook's one part of a type, or null if it has none. */
  private @Nullable PackagePart part(String type) throws OpenXML4JException {
    Optional<PackageRelationship> link = ofType(workbook.getRelationships(), type);
    return link.isEmpty()
        ? null
        : archive.getPart(PackagingURIHelper.createPartName(link.get().getTargetURI()));
  }

  /** The types of Strict Open XML differ from the usual ones before their last word. */
  private static Optional<PackageRelationship> ofType(
      Iterable<PackageRelationship> links, String type) {
    return StreamSupport.stream(links.spliterator(), false)
        .filter(link -> link.getRelationshipType().endsWith("/" + type))
        .findFirst();
  }

  private static UnreadableSource refusal(Exception failure, String otherwise) {
    return new UnreadableSource(
        String.valueOf(failure.getMessage()).contains("Zip bomb")
            ? "it expands to more than 100 times its size, or to more than 4 GB, which Annals does"
                + " not read. Save the sheet as CSV"
            : otherwise);
  }
}
