package dev.annals.internal.source.read.stata;

import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.rows.DateEncoding;
import java.time.LocalDate;
import java.util.List;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Stata number is a date or a time only by its display format. All count from 1960. */
final class StataDateFormats {
  private static final Pattern FORMAT = Pattern.compile("%-?(?:t?(d)|t([cCwmqh]))(.*)");
  private static final Pattern CLOCK_ONLY =
      Pattern.compile("(HH|Hh|hH|hh|MM|mm|SS|ss|s|[AaPp]\\.?[Mm]|[-:._ ])+");
  private static final LocalDate FIRST_DAY = LocalDate.of(1960, 1, 1);
  private static final long ZERO = DateEncoding.midnight(FIRST_DAY);
  private static final long MILLISECOND = 1000;
  private static final int WEEKS = 52;

  private StataDateFormats() {}

  static @Nullable DateEncoding dateEncoding(String format) {
    Matcher parts = FORMAT.matcher(format);
    if (!parts.matches()) {
      return null;
    }
    List<ColumnStorage> moments =
        CLOCK_ONLY.matcher(parts.group(3)).matches()
            ? List.of(ColumnStorage.TIME, ColumnStorage.TIMESTAMP)
            : List.of(ColumnStorage.TIMESTAMP);
    return switch (requireNonNullElse(parts.group(2), "d")) {
      case "c", "C" -> new DateEncoding("Stata", moments, MILLISECOND, micros -> micros + ZERO);
      case "w" ->
          periods(
              week ->
                  FIRST_DAY
                      .plusYears(Math.floorDiv(week, WEEKS))
                      .plusWeeks(Math.floorMod(week, WEEKS)));
      case "m" -> periods(FIRST_DAY::plusMonths);
      case "q" -> periods(quarter -> FIRST_DAY.plusMonths(3 * quarter));
      case "h" -> periods(half -> FIRST_DAY.plusMonths(6 * half));
      default ->
          new DateEncoding("Stata", DateEncoding.DATES, DateEncoding.DAY, micros -> micros + ZERO);
    };
  }

  /**
   * Reads weeks, months, quarters or half-years as their first day. A fraction of one is no date.
   */
  private static DateEncoding periods(LongFunction<LocalDate> firstDay) {
    return new DateEncoding(
        "Stata",
        List.of(ColumnStorage.DATE),
        DateEncoding.DAY,
        micros -> {
          LocalDate day = firstDay.apply(micros / DateEncoding.DAY);
          return Math.abs(day.getYear()) < 100_000 ? DateEncoding.midnight(day) : DateEncoding.NONE;
        });
  }

  /**
   * Whether a format is %tC, whose count includes leap seconds. A timestamp has no place for those,
   * so they are read as ordinary seconds, which loses nothing.
   */
  static boolean countsLeapSeconds(String format) {
    return format.matches("%-?tC.*");
  }
}
