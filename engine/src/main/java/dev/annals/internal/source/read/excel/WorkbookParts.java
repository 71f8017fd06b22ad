package dev.annals.internal.source.read.excel;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.util.XMLHelper;

/** Parses a workbook's styles and shared strings, in the transitional or the strict namespace. */
final class WorkbookParts {
  private WorkbookParts() {}

  /** Returns the number format of each cell style. */
  static List<CellFormat> formats(PackagePart styles) throws IOException, XMLStreamException {
    Map<Integer, String> patterns = new HashMap<>();
    List<Integer> ids = new ArrayList<>();
    try (InputStream in = styles.getInputStream()) {
      String list = "";
      for (XMLStreamReader xml = xml(in); xml.hasNext(); ) {
        switch (xml.next() == XMLStreamConstants.START_ELEMENT ? xml.getLocalName() : "") {
          case "numFmts", "cellXfs", "cellStyleXfs", "dxfs" -> list = xml.getLocalName();
          case "numFmt" -> {
            if (list.equals("numFmts")) {
              patterns.put(formatId(xml), ExcelWorkbook.attribute(xml, "formatCode"));
            }
          }
          case "xf" -> {
            if (list.equals("cellXfs")) {
              ids.add(formatId(xml));
            }
          }
          default -> {}
        }
      }
    }
    Map<Integer, CellFormat> known = new HashMap<>();
    return ids.stream()
        .map(id -> known.computeIfAbsent(id, key -> CellFormat.of(key, patterns.get(key))))
        .toList();
  }

  /** Returns the shared strings, without their phonetic guides. */
  static List<String> strings(PackagePart part) throws IOException, XMLStreamException {
    List<String> strings = new ArrayList<>();
    try (InputStream in = part.getInputStream()) {
      StringBuilder text = new StringBuilder();
      boolean phonetic = false;
      for (XMLStreamReader xml = xml(in); xml.hasNext(); ) {
        xml.next();
        switch (xml.hasName() ? xml.getLocalName() : "") {
          case "t" -> text.append(phonetic ? "" : xml.getElementText());
          case "rPh" -> phonetic = xml.isStartElement();
          case "si" -> {
            if (xml.isEndElement()) {
              strings.add(ExcelText.unescaped(text.toString()));
              text.setLength(0);
            }
          }
          default -> {}
        }
      }
    }
    return strings;
  }

  static XMLStreamReader xml(InputStream in) throws XMLStreamException {
    return XMLHelper.newXMLInputFactory().createXMLStreamReader(in);
  }

  private static int formatId(XMLStreamReader xml) {
    String id = ExcelWorkbook.attribute(xml, "numFmtId");
    return id.isEmpty() ? 0 : Integer.parseInt(id.strip());
  }
}
