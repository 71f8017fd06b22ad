package dev.annals.internal.source.discover;

import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.base.io.RegisterNames;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A year in the name of a file or folder, with the month, quarter or range that goes with it.
 *
 * @param start where it stands in the name. Both ends are 0 if it came from elsewhere.
 */
record YearInName(int year, @Nullable String period, int start, int end) {
  private static final String YEAR = "((?:18|19|20)\\d\\d)";
  private static final String MONTH = "(?:0[1-9]|1[0-2])";
  private static final String DAY = "(?:0[1-9]|[12]\\d|3[01])";

  /** After a year: 03, 0331, -03, -03-31, m03 or q1. */
  private static final String PERIOD =
      "%1$s%2$s?|-%1$s(?:-%2$s)?|[-_]?m%1$s|[-_]?[qk][1-4]".formatted(MONTH, DAY);

  private static final Pattern ALONE =
      Pattern.compile("(?i)(?<!\\d)" + YEAR + "(" + PERIOD + ")?(?!\\d)");

  /** A year that stands alone; else one that ends a longer number, as in lpr32019. */
  private static final List<Pattern> YEARS =
      List.of(ALONE, Pattern.compile("(?<=\\p{L}\\d{1,2})((?:19|20)\\d\\d)()(?!\\d)"));

  private static final Pattern RANGE =
      Pattern.compile(
          "(?iu)(?<!\\d)"
              + YEAR
              + "([-_ \u2013\u2014]{0,3}|[-_ ]?(?:to|til|till|tot|bis|a|al|\u00e0|au)[-_ ]?)"
              + "((?:18|19|20)?\\d\\d)(?!\\d|-\\d\\d(?!\\d))");

  private static final int CENTURY_PIVOT = 50;
  private static final int LONGEST_SHORT_RANGE = 15;

  static Optional<YearInName> of(String name) {
    return of(name, ShortRanges.UNLESS_A_MONTH);
  }

  /** The first year in a name. */
  static Optional<YearInName> of(String name, ShortRanges ranges) {
    Optional<YearInName> single =
        YEARS.stream()
            .flatMap(pattern -> pattern.matcher(name).results())
            .findFirst()
            .map(YearInName::withPeriod);
    return range(name, ranges)
        .filter(range -> single.isEmpty() || range.start <= single.get().start)
        .or(() -> single);
  }

  /** The year that is the whole of a name, alone or as the first of a range. */
  static Optional<YearInName> whole(String name, ShortRanges ranges) {
    return of(name, ranges)
        .filter(found -> found.end - found.start == name.length())
        .filter(found -> found.period == null || found.isRange());
  }

  /** Whether the name holds another year beside the one, or the range, that is taken. */
  static boolean isAmbiguous(String name) {
    return of(name).stream()
        .anyMatch(
            first ->
                ALONE
                    .matcher(name.substring(first.end))
                    .results()
                    .anyMatch(other -> Integer.parseInt(other.group(1)) != first.year));
  }

  /** The year that two or four digits stand for. */
  static int ofDigits(String digits) {
    int number = Integer.parseInt(digits);
    return number + (digits.length() == 4 ? 0 : number < CENTURY_PIVOT ? 2000 : 1900);
  }

  boolean isRange() {
    return period != null && period.contains("-");
  }

  /** The same year, as one that stands in another name than the file's. */
  YearInName elsewhere() {
    return new YearInName(year, period, 0, 0);
  }

  /** The register that the name gives: the text before the year, or else that after it. */
  String register(String name) {
    return new NameSpan(start, end).register(name);
  }

  /** The name without the year, as a register's name. */
  String remainder(String name) {
    return RegisterNames.clean(new NameSpan(start, end).cut(name));
  }

  private static Optional<YearInName> range(String name, ShortRanges ranges) {
    for (Matcher match = RANGE.matcher(name); match.find(); ) {
      int first = Integer.parseInt(match.group(1));
      int number = Integer.parseInt(match.group(3));
      int last = number > 99 ? number : first + Math.floorMod(number - first, 100);
      boolean mayBeMonth = number >= 1 && number <= 12;
      boolean isNext = last == first + 1 && (ranges == ShortRanges.ALWAYS || !mayBeMonth);
      boolean isNear =
          !mayBeMonth && match.group(2).equals("-") && last <= first + LONGEST_SHORT_RANGE;
      if (last > first && (number > 99 || (ranges != ShortRanges.NEVER && (isNext || isNear)))) {
        return Optional.of(new YearInName(first, first + "-" + last, match.start(), match.end()));
      }
    }
    return Optional.empty();
  }

  private static YearInName withPeriod(MatchResult match) {
    String within =
        requireNonNullElse(match.group(2), "").toUpperCase(Locale.ROOT).replaceAll("[-_M]", "");
    return new YearInName(
        Integer.parseInt(match.group(1)),
        within.isEmpty() ? null : match.group(1) + within,
        match.start(),
        match.end());
  }
}
