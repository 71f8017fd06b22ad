package dev.annals.internal.source.read.stata;

import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.source.read.rows.Dating;
import dev.annals.internal.source.read.rows.Storage;
import java.time.LocalDate;
import java.util.List;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Stata number is a date or a time only by its display format. All count from 1960. */
final class DateFormats {
  private static final Pattern FORMAT = Pattern.compile("%-?(?:t?(d)|t([cCwmqh]))(.*)");
  private static final Pattern CLOCK_ONLY =
      Pattern.compile("(HH|Hh|hH|hh|MM|mm|SS|ss|s|[AaPp]\\.?[Mm]|[-:._ ])+");
  private static final LocalDate FIRST_DAY = LocalDate.of(1960, 1, 1);
  private static final long ZERO = Dating.midnight(FIRST_DAY);
  private static final long MILLISECOND = 1000;
  private static final int WEEKS = 52;

  private DateFormats() {}

  static @Nullable Dating dating(String format) {
    Matcher parts = FORMAT.matcher(format);
    if (!parts.matches()) {
      return null;
    }
    List<Storage> moments =
        CLOCK_ONLY.matcher(parts.group(3)).matches()
            ? List.of(Storage.TIME, Storage.TIMESTAMP)
            : List.of(Storage.TIMESTAMP);
    return switch (requireNonNullElse(parts.group(2), "d")) {
      case "c", "C" -> new Dating("Stata", moments, MILLISECOND, micros -> micros + ZERO);
      case "w" ->
          periods(
              week ->
                  FIRST_DAY
                      .plusYears(Math.floorDiv(week, WEEKS))
                      .plusWeeks(Math.floorMod(week, WEEKS)));
      case "m" -> periods(FIRST_DAY::plusMonths);
      case "q" -> periods(quarter -> FIRST_DAY.plusMonths(3 * quarter));
      case "h" -> periods(half -> FIRST_DAY.plusMonths(6 * half));
      default -> new Dating("Stata", Dating.DATES, Dating.DAY, micros -> micros + ZERO);
    };
  }

  /** Each period is its first day. A fraction of one is no date. */
  private static Dating periods(LongFunction<LocalDate> firstDay) {
    return new Dating(
        "Stata",
        List.of(Storage.DATE),
        Dating.DAY,
        micros -> {
          LocalDate day = firstDay.apply(micros / Dating.DAY);
          return Math.abs(day.getYear()) < 100_000 ? Dating.midnight(day) : Dating.NONE;
        });
  }

  /**
   * A timestamp has no place for a leap second, so these are counted as any others, which loses
   * nothing.
   */
  static boolean countsLeapSeconds(String format) {
    return format.matches("%-?tC.*");
  }
}
