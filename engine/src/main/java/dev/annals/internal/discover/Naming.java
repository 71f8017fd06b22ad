package dev.annals.internal.discover;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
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
public record Naming(@Nullable String register, @Nullable Pattern yearPattern) {
  public static final Naming DEFAULT = new Naming(null, null);

  private static final String YEAR = "((?:18|19|20)\\d\\d)";
  private static final String MONTH = "(?:0[1-9]|1[0-2])";
  private static final String DAY = "(?:0[1-9]|[12]\\d|3[01])";

  /**
   * A year that stands alone, with its period; else one that ends a longer number, as in lpr32019.
   */
  private static final List<Pattern> YEAR_IN_NAME =
      List.of(
          Pattern.compile(
              "(?i)(?<!\\d)"
                  + YEAR
                  + "("
                  + MONTH
                  + DAY
                  + "?|-"
                  + MONTH
                  + "(?:-"
                  + DAY
                  + ")?|[-_]?m"
                  + MONTH
                  + "|[-_]?[qk][1-4])?(?!\\d)"),
          Pattern.compile("(?<=\\p{L}\\d{1,2})((?:19|20)\\d\\d)()(?!\\d)"));

  private static final Pattern YEAR_FOLDER = Pattern.compile("(?i)(?:year=)?" + YEAR);
  private static final Pattern PARTITION_FOLDER = Pattern.compile(YEAR + "|[^=]+=.*");
  private static final Pattern PARTITION_FILE = Pattern.compile("(?i)(part|data)[-_][0-9a-f].*");
  private static final int CENTURY_PIVOT = 50;

  /** A year, and where in the stem it stands. Both ends are 0 if it came from a folder. */
  private record Found(int year, @Nullable String period, int start, int end) {}

  /** The file's name without its extension. */
  public static String stem(Path file) {
    return String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
  }

  /** Places a file, given by its absolute path. */
  public Placement place(Path file) {
    String stem = stem(file);
    boolean nameless = PARTITION_FILE.matcher(stem).matches() && isPartition(file.getParent());
    String name = nameless ? "" : stem;
    Found found =
        (yearPattern == null
                ? inName(name).or(() -> inFolders(file))
                : byPattern(yearPattern, name, file))
            .orElse(null);
    String named =
        found == null || found.end() == 0 ? RegisterNames.clean(name) : around(name, found);
    String chosen =
        register != null
            ? register.toLowerCase(Locale.ROOT)
            : named.isEmpty() ? folderName(file) : named;
    return new Placement(
        chosen,
        found == null ? null : found.year(),
        found == null ? null : found.period(),
        delivery(file, stem, nameless));
  }

  /** Whether the name holds another year beside the one that was taken. */
  boolean isAmbiguous(Path file) {
    return yearPattern == null
        && YEAR_IN_NAME
                .get(0)
                .matcher(stem(file))
                .results()
                .map(year -> year.group(1))
                .distinct()
                .count()
            > 1;
  }

  /**
   * {@code BEF_2022} and {@code bef2022} are one name; {@code region=a/part-0} and {@code
   * region=b/part-0} are not.
   */
  private static String delivery(Path file, String stem, boolean nameless) {
    StringBuilder name = new StringBuilder(stem);
    for (Path folder = file.getParent();
        nameless && folder != null && isPartition(folder);
        folder = folder.getParent()) {
      name.insert(0, folder.getFileName() + "/");
    }
    return name.toString().toLowerCase(Locale.ROOT).replaceAll("(?<=\\p{L})[-_. ]+(?=\\d)", "");
  }

  private static String around(String name, Found found) {
    String before = RegisterNames.clean(name.substring(0, found.start()));
    return before.isEmpty() ? RegisterNames.clean(name.substring(found.end())) : before;
  }

  private static Optional<Found> inName(String name) {
    return YEAR_IN_NAME.stream()
        .flatMap(pattern -> pattern.matcher(name).results())
        .findFirst()
        .map(Naming::withPeriod);
  }

  private static Found withPeriod(MatchResult match) {
    String within =
        requireNonNullElse(match.group(2), "").toUpperCase(Locale.ROOT).replaceAll("[-_M]", "");
    return new Found(
        Integer.parseInt(match.group(1)),
        within.isEmpty() ? null : match.group(1) + within,
        match.start(),
        match.end());
  }

  /** Only the file's own folder counts, or a partition above it: never some year further up. */
  private static Optional<Found> inFolders(Path file) {
    for (Path folder = file.getParent();
        folder != null && isPartition(folder);
        folder = folder.getParent()) {
      Matcher year = YEAR_FOLDER.matcher(String.valueOf(folder.getFileName()));
      if (year.matches()) {
        return Optional.of(new Found(Integer.parseInt(year.group(1)), null, 0, 0));
      }
    }
    return Optional.empty();
  }

  private static Optional<Found> byPattern(Pattern pattern, String name, Path file) {
    Optional<Found> inName =
        Stream.of(name, String.valueOf(file.getFileName()))
            .flatMap(text -> lastYear(pattern, text).stream())
            .filter(found -> found.end() <= name.length())
            .findFirst();
    return inName.or(
        () ->
            lastYear(pattern, file.toString().replace(File.separatorChar, '/'))
                .map(found -> new Found(found.year(), null, 0, 0)));
  }

  private static Optional<Found> lastYear(Pattern pattern, String text) {
    Found found = null;
    for (Matcher match = pattern.matcher(text); match.find(); ) {
      int group = Math.min(1, match.groupCount());
      String digits = String.valueOf(match.group(group));
      if (digits.matches("\\d\\d|\\d{4}")) {
        int number = Integer.parseInt(digits);
        int century = digits.length() == 4 ? 0 : number < CENTURY_PIVOT ? 2000 : 1900;
        found = new Found(century + number, null, match.start(group), match.end(group));
      }
    }
    return Optional.ofNullable(found);
  }

  private static String folderName(Path file) {
    Path folder = file.getParent();
    while (folder != null && isPartition(folder)) {
      folder = folder.getParent();
    }
    String name =
        folder == null || folder.getFileName() == null
            ? ""
            : RegisterNames.clean(folder.getFileName().toString());
    return name.isEmpty() ? "register" : name;
  }

  private static boolean isPartition(@Nullable Path folder) {
    return folder != null
        && PARTITION_FOLDER.matcher(String.valueOf(folder.getFileName())).matches();
  }
}
