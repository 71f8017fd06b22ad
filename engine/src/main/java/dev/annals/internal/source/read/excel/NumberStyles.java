package dev.annals.internal.source.read.excel;

import dev.annals.internal.source.read.NumberText;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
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

  private final IntFunction<CellFormat> formats;
  private final boolean from1904;
  private final Map<Integer, CellFormat> known = new HashMap<>();

  /** Takes the format of each of the workbook's styles, by its index. */
  NumberStyles(IntFunction<CellFormat> formats, boolean from1904) {
    this.formats = formats;
    this.from1904 = from1904;
  }

  /**
   * Returns a cell that is stored in ISO 8601, as Strict Open XML has it, just as if it were stored
   * as a number. Excel writes a double's noise into the seconds, so they are rounded.
   */
  SheetCell isoCell(int row, int column, String value, int styleIndex) {
    if (value.matches("-?P.*")) {
      return cell(
          row,
          column,
          Duration.parse(toNanoseconds(value)).toMillis() / (double) MILLIS_PER_DAY,
          styleIndex);
    }
    String text = toNanoseconds(value).replaceFirst("Z$", "").replaceFirst("^T", "");
    try {
      return new SheetCell(
          row, column, SheetCell.Type.MOMENT, isoMoment(text, format(styleIndex)), 0);
    } catch (DateTimeException otherSpelling) {
      return new SheetCell(row, column, SheetCell.Type.MOMENT, text.replace('T', ' '), 0);
    }
  }

  /** Returns the cell by its format. A number that fits no date or time of day stays a number. */
  SheetCell cell(int row, int column, double value, int styleIndex) {
    CellFormat style = format(styleIndex);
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

  private @Nullable String moment(CellFormat style, long millis) {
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

  private static String isoMoment(String text, CellFormat style) {
    boolean hasDay = text.contains("-");
    String whole = hasDay ? (text.contains(":") ? text : text + "T00:00") : ZERO_1900 + "T" + text;
    LocalDateTime moment =
        LocalDateTime.parse(whole).plusNanos(500_000).truncatedTo(ChronoUnit.MILLIS);
    LocalDate day = moment.toLocalDate();
    String time = DateTimeFormatter.ISO_LOCAL_TIME.format(moment);
    boolean isDayZero = day.equals(ZERO_1900) || day.equals(ZERO_1900.plusDays(1));
    if (!hasDay || (isDayZero && style.isMoment() && !style.showsDay())) {
      return time;
    }
    return moment.toLocalTime().equals(LocalTime.MIDNIGHT) ? day.toString() : day + " " + time;
  }

  private static String toNanoseconds(String iso) {
    return iso.strip().replaceFirst("(\\.[0-9]{9})[0-9]+", "$1");
  }

  private CellFormat format(int styleIndex) {
    return known.computeIfAbsent(styleIndex, formats::apply);
  }
}
