package dev.annals.internal.source.read.excel;

import dev.annals.internal.base.message.UnreadableSource;
import java.util.List;
import java.util.function.Predicate;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The XML of a sheet. Rows and cells without an address follow the one before. */
final class SheetParser {
  private static final int MAX_ROWS = 1 << 20;
  private static final int MAX_COLUMNS = 1 << 14;
  private static final int LETTERS = 26;

  private final XMLStreamReader xml;
  private final List<String> strings;
  private final NumberStyles styles;
  private int row = -1;
  private int column = -1;

  SheetParser(XMLStreamReader xml, List<String> strings, NumberStyles styles) {
    this.xml = xml;
    this.strings = strings;
    this.styles = styles;
  }

  void parse(Predicate<SheetCell> wantsMore) throws XMLStreamException {
    for (boolean more = true; more && xml.hasNext(); ) {
      String element = xml.next() == XMLStreamConstants.START_ELEMENT ? xml.getLocalName() : "";
      if (element.equals("row")) {
        String number = ExcelWorkbook.attribute(xml, "r");
        row = after(row, number.isEmpty() ? row + 1 : Integer.parseInt(number) - 1, MAX_ROWS);
        column = -1;
      } else if (element.equals("c")) {
        column = after(column, columnOf(ExcelWorkbook.attribute(xml, "r")), MAX_COLUMNS);
        SheetCell cell = cell();
        more = cell == null || wantsMore.test(cell);
      }
    }
  }

  private @Nullable SheetCell cell() throws XMLStreamException {
    String type = ExcelWorkbook.attribute(xml, "t");
    String index = ExcelWorkbook.attribute(xml, "s");
    int style = index.isEmpty() ? 0 : Integer.parseInt(index);
    String value = "";
    boolean formula = false;
    boolean phonetic = false;
    while (xml.next() != XMLStreamConstants.END_ELEMENT || !xml.getLocalName().equals("c")) {
      switch (xml.hasName() ? xml.getLocalName() : "") {
        case "v" -> value = xml.getElementText();
        case "t" -> value = phonetic ? value : value + xml.getElementText();
        case "f" -> formula = true;
        case "rPh" -> phonetic = xml.isStartElement();
        default -> {}
      }
    }
    if (value.isEmpty()) {
      return formula && !type.equals("str") ? of(SheetCell.Type.UNCALCULATED, "") : null;
    }
    return switch (type) {
      case "s" -> text(strings.get(Integer.parseInt(value)));
      case "str", "inlineStr" -> text(ExcelText.unescaped(value));
      case "b" -> of(SheetCell.Type.LOGICAL, value.matches("0|false") ? "FALSE" : "TRUE");
      case "e" -> of(SheetCell.Type.ERROR, value);
      case "d" -> styles.isoCell(row, column, value, style);
      default -> styles.cell(row, column, Double.parseDouble(value), style);
    };
  }

  private @Nullable SheetCell text(String text) {
    return text.isEmpty() ? null : of(SheetCell.Type.TEXT, text);
  }

  private SheetCell of(SheetCell.Type type, String text) {
    return new SheetCell(row, column, type, text, 0);
  }

  private int columnOf(String address) {
    int number = 0;
    for (int i = 0;
        i < address.length() && address.charAt(i) >= 'A' && number <= MAX_COLUMNS;
        i++) {
      number = number * LETTERS + address.charAt(i) - 'A' + 1;
    }
    return number == 0 ? column + 1 : number - 1;
  }

  private static int after(int previous, int next, int limit) {
    if (next <= previous || next >= limit) {
      throw new UnreadableSource(
          "the sheet is damaged: its cells are out of order, or beyond Excel's last row or column");
    }
    return next;
  }
}
