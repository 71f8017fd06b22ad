package dev.annals.internal.source.read.excel;

import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.poi.xssf.usermodel.XSSFRichTextString;

/** Text as a cell of Excel holds it. */
public final class ExcelText {
  /** The most characters in a cell. */
  public static final int MAX_LENGTH = 32_767;

  /** What XML cannot hold, and what would be read as an escape of it. */
  private static final Pattern ESCAPED =
      Pattern.compile("[\\x00-\\x08\\x0b-\\x1f\\ufffe\\uffff]|_(?=x\\p{XDigit}{4}_)");

  private ExcelText() {}

  /** Returns the text with Excel's own escapes, such as {@code _x000D_}. */
  public static String escaped(String text) {
    return ESCAPED
        .matcher(text)
        .replaceAll(found -> String.format(Locale.ROOT, "_x%04X_", (int) found.group().charAt(0)));
  }

  /** Returns the text that Excel's own escapes stand for. */
  static String unescaped(String text) {
    return text.contains("_x") ? new XSSFRichTextString(text).getString() : text;
  }

  /** Returns the text with both Excel's and XML's escapes. */
  public static String xml(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == '&' || c == '<' || c == '>' || c == '_' || c >= 0xfffe) {
        return escaped(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
      }
    }
    return text;
  }
}
