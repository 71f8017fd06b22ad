package dev.annals.internal.source.read.excel;

import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.jspecify.annotations.Nullable;

/**
 * What a number format says of its cells.
 *
 * @param isMoment whether it shows a date or a time of day
 * @param digits how many it pads a whole number to, if that is all it does
 */
record CellFormat(boolean isMoment, boolean showsDay, int digits) {
  static final CellFormat GENERAL = new CellFormat(false, false, 0);

  /** Quoted text, an escaped character, padding, and a fill. */
  private static final Pattern LITERAL = Pattern.compile("\"[^\"]*\"?|[\\\\_*].");

  private static final Pattern ELAPSED = Pattern.compile("\\[(h+|m+|s+)]");

  /** Colours, conditions and locales, and the words that are no run of date codes. */
  private static final Pattern NO_CODE =
      Pattern.compile("\\[[^\\[\\]]*]|general|standard|boolean|(?<=s)[.,]0+");

  /** Takes the pattern that the workbook gives the format, or null for a built-in one. */
  static CellFormat of(int id, @Nullable String pattern) {
    if (pattern != null) {
      return of(pattern);
    }
    // These are dates in the East Asian and Thai editions, and have no pattern.
    if ((id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81 && id != 79)) {
      return new CellFormat(true, false, 0);
    }
    String builtIn = BuiltinFormats.getBuiltinFormat(id);
    return builtIn == null || builtIn.startsWith("reserved") ? GENERAL : of(builtIn);
  }

  /** Only the codes of the first section count. Literal text does not, quoted or not. */
  static CellFormat of(String pattern) {
    String section =
        LITERAL.matcher(pattern.toLowerCase(Locale.ROOT)).replaceAll("").split(";", -1)[0];
    String codes = NO_CODE.matcher(section).replaceAll("");
    boolean isNumber = hasAny(codes, "0#?@") && !codes.contains("yy");
    return new CellFormat(
        hasAny(codes, "ymdhs") && !isNumber && !ELAPSED.matcher(section).find(),
        hasAny(codes, "dy"),
        pattern.matches("0+") ? pattern.length() : 0);
  }

  private static boolean hasAny(String text, String characters) {
    return text.chars().anyMatch(c -> characters.indexOf(c) >= 0);
  }
}
