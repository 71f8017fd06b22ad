package dev.annals.internal.source.discover;

import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.base.io.RegisterNames;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the register, year and period off a file's path.
 *
 * @param register the register of every file, if the user named one
 * @param yearPattern the user's own way to find the year
 */
public record PathNaming(@Nullable String register, @Nullable Pattern yearPattern) {
  public static final PathNaming DEFAULT = new PathNaming(null, null);

  private static final String YEAR = "((?:18|19|20)\\d\\d)";
  private static final String MONTH = "(?:0[1-9]|1[0-2])";
  private static final String DAY = "(?:0[1-9]|[12]\\d|3[01])";

  /** After a year: 03, 0331, -03, -03-31, m03 or q1. */
  private static final String PERIOD =
      "%1$s%2$s?|-%1$s(?:-%2$s)?|[-_]?m%1$s|[-_]?[qk][1-4]".formatted(MONTH, DAY);

  /**
   * A year that stands alone, with its period; else one that ends a longer number, as in lpr32019.
   */
  private static final List<Pattern> YEAR_IN_NAME =
      List.of(
          Pattern.compile("(?i)(?<!\\d)" + YEAR + "(" + PERIOD + ")?(?!\\d)"),
          Pattern.compile("(?<=\\p{L}\\d{1,2})((?:19|20)\\d\\d)()(?!\\d)"));

  /** What Arrow, Spark, pandas, Polars and DuckDB call the files of a partition. */
  private static final Pattern PARTITION_FILE =
      Pattern.compile("(?i)(part|data)[-_.][0-9a-f].*|[0-9a-f-]{32}.*|0\\d*|\\d{1,3}");

  private static final int CENTURY_PIVOT = 50;

  /** A year, and where in the stem it stands. Both ends are 0 if it came from a folder. */
  private record YearMatch(int year, @Nullable String period, int start, int end) {}

  /** The file's name without its extension. */
  public static String stem(Path file) {
    return String.valueOf(file.getFileName()).replaceFirst("(?i)\\.[^.]*(\\.gz)?$", "");
  }

  /**
   * Places a file, given by its absolute path.
   *
   * @param input the folder in which it was found, within which any folder may give the year
   */
  public SourcePlacement place(Path file, @Nullable Path input) {
    String stem = stem(file);
    PartitionFolders partition = PartitionFolders.of(file, input);
    String name = PARTITION_FILE.matcher(stem).matches() && partition.isPresent() ? "" : stem;
    Optional<YearMatch> inFolders =
        Optional.ofNullable(partition.year())
            .map(year -> new YearMatch(year, partition.period(), 0, 0));
    String archive =
        Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent)
            .filter(ZipArchives::isArchive)
            .map(PathNaming::stem)
            .findFirst()
            .orElse("");
    Optional<YearMatch> inArchive =
        inName(archive)
            .filter(any -> inName(name).isEmpty())
            .map(year -> new YearMatch(year.year(), year.period(), 0, 0));
    YearMatch found =
        (yearPattern == null
                ? inName(name).or(() -> inArchive).or(() -> inFolders)
                : byPattern(yearPattern, name, file))
            .orElse(null);
    String named =
        found == null || found.end() == 0
            ? RegisterNames.clean(name)
            : registerBesideYear(name, found);
    String chosen =
        register != null
            ? register.toLowerCase(Locale.ROOT)
            : named.isEmpty() ? partition.folderName() : named;
    String period = found == null ? null : found.period();
    return new SourcePlacement(
        chosen,
        found == null ? null : found.year(),
        period,
        delivery(inArchive.isPresent() ? archive + "/" + stem : stem, found, partition),
        partition.keys());
  }

  /** Whether the name holds another year beside the one that was taken. */
  boolean isAmbiguous(Path file) {
    Stream<MatchResult> years = YEAR_IN_NAME.get(0).matcher(stem(file)).results();
    return yearPattern == null && years.map(year -> year.group(1)).distinct().count() > 1;
  }

  /**
   * {@code BEF_2022} and {@code bef2022} are one name; {@code sex=F/bef} and {@code sex=M/bef} are
   * not. The year is no part of it, so that files which a plan puts in one year are deliveries.
   */
  private static String delivery(
      String stem, @Nullable YearMatch found, PartitionFolders partition) {
    String name = stem.toLowerCase(Locale.ROOT).replaceAll("(?<=\\p{L})[-_. ]+(?=\\d)", "");
    return Objects.toString(partition.period(), "")
        + (partition.keys().isEmpty() ? "" : partition.keys() + "/")
        + (found == null ? name : name.replaceFirst(String.valueOf(found.year()), ""));
  }

  private static String registerBesideYear(String name, YearMatch found) {
    String before = RegisterNames.clean(name.substring(0, found.start()));
    return before.isEmpty() ? RegisterNames.clean(name.substring(found.end())) : before;
  }

  private static Optional<YearMatch> inName(String name) {
    return YEAR_IN_NAME.stream()
        .flatMap(pattern -> pattern.matcher(name).results())
        .findFirst()
        .map(PathNaming::withPeriod);
  }

  private static YearMatch withPeriod(MatchResult match) {
    String within =
        requireNonNullElse(match.group(2), "").toUpperCase(Locale.ROOT).replaceAll("[-_M]", "");
    return new YearMatch(
        Integer.parseInt(match.group(1)),
        within.isEmpty() ? null : match.group(1) + within,
        match.start(),
        match.end());
  }

  private static Optional<YearMatch> byPattern(Pattern pattern, String name, Path file) {
    Optional<YearMatch> inName =
        Stream.of(name, String.valueOf(file.getFileName()))
            .flatMap(text -> lastYear(pattern, text).stream())
            .filter(found -> found.end() <= name.length())
            .findFirst();
    return inName.or(
        () ->
            lastYear(pattern, file.toString().replace(File.separatorChar, '/'))
                .map(found -> new YearMatch(found.year(), null, 0, 0)));
  }

  private static Optional<YearMatch> lastYear(Pattern pattern, String text) {
    YearMatch found = null;
    for (Matcher match = pattern.matcher(text); match.find(); ) {
      int group = Math.min(1, match.groupCount());
      String digits = String.valueOf(match.group(group));
      if (digits.matches("\\d\\d|\\d{4}")) {
        int number = Integer.parseInt(digits);
        int century = digits.length() == 4 ? 0 : number < CENTURY_PIVOT ? 2000 : 1900;
        found = new YearMatch(century + number, null, match.start(group), match.end(group));
      }
    }
    return Optional.ofNullable(found);
  }
}
