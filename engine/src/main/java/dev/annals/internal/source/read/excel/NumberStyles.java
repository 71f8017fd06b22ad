package dev.annals.internal.source.read.excel;

import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.source.read.NumberText;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Map;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.xssf.model.StylesTable;
import org.apache.poi.xssf.usermodel.XSSFCellStyle;
import org.jspecify.annotations.Nullable;

/** A number is a date or a time only by its format. It counts days from 1900, or from 1904. */
final class NumberStyles {
  private static final long MILLIS_PER_DAY = 86_400_000;
  private static final long EXACT = 1L << 53;
  private static final int LAST_DAY = 2_957_003;

  /** Day 60 from 1900 is a 29 February that never was. */
  private static final int NO_DAY = 60;

  private static final LocalDate ZERO_1900 = LocalDate.of(1899, 12, 30);
  private static final LocalDate ZERO_1904 = LocalDate.of(1904, 1, 1);

  private record Style(boolean isMoment, boolean showsDay, int digits) {}

  private final @Nullable StylesTable table;
  private final boolean from1904;
  private final Map<Integer, Style> known = new HashMap<>();

  NumberStyles(@Nullable StylesTable table, boolean from1904) {
    this.table = table;
    this.from1904 = from1904;
  }

  /** Returns the cell by its format. A number that fits no date or time of day stays a number. */
  SheetCell cell(int row, int column, double value, int styleIndex) {
    Style style = known.computeIfAbsent(styleIndex, this::style);
    String moment =
        style.isMoment() && value >= 0 ? moment(style, Math.round(value * MILLIS_PER_DAY)) : null;
    if (moment != null) {
      return new SheetCell(row, column, SheetCell.Type.MOMENT, moment, 0);
    }
    boolean whole = value == Math.rint(value) && Math.abs(value) <= EXACT;
    return new SheetCell(
        row,
        column,
        whole ? SheetCell.Type.WHOLE : SheetCell.Type.NUMBER,
        NumberText.plain(value),
        style.digits());
  }

  private @Nullable String moment(Style style, long millis) {
    long day = millis / MILLIS_PER_DAY;
    String time =
        DateTimeFormatter.ISO_LOCAL_TIME.format(
            LocalTime.ofNanoOfDay(millis % MILLIS_PER_DAY * 1_000_000));
    if (day == 0 && !(from1904 && style.showsDay())) {
      return time;
    }
    if (day > LAST_DAY + (from1904 ? 0 : 1462) || (day == NO_DAY && !from1904)) {
      return null;
    }
    LocalDate date =
        from1904 ? ZERO_1904.plusDays(day) : ZERO_1900.plusDays(day < NO_DAY ? day + 1 : day);
    return millis % MILLIS_PER_DAY == 0 ? date.toString() : date + " " + time;
  }

  private Style style(int index) {
    XSSFCellStyle style = table == null ? null : table.getStyleAt(index);
    int number = style == null ? 0 : style.getDataFormat();
    String format = style == null ? "" : requireNonNullElse(style.getDataFormatString(), "");
    // These numbers are dates in East Asian editions, and have no pattern.
    boolean eastern = (number >= 27 && number <= 36) || (number >= 50 && number <= 58);
    boolean isDuration = format.matches("(?i).*\\[(h+|m+|s+)].*");
    return new Style(
        (DateUtil.isADateFormat(number, format) && !isDuration)
            || (eastern && format.matches("|reserved.*")),
        format.replaceAll("\\[[^]]*]|\"[^\"]*\"", "").matches("(?i).*[dy].*"),
        format.matches("0+") ? format.length() : 0);
  }
}
