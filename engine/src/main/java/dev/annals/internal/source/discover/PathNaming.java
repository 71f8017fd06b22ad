package dev.annals.internal.source.discover;

import dev.annals.internal.source.read.StreamCompression;
import java.io.File;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the register, year and period off one file's path. {@link SourcePlacer} adds what only the
 * user or the other files can tell.
 *
 * @param register the register of every file, if the user named one
 * @param yearPattern the user's own way to find the year
 */
public record PathNaming(@Nullable String register, @Nullable Pattern yearPattern) {
  public static final PathNaming DEFAULT = new PathNaming(null, null);

  private static final Pattern EXTENSION =
      Pattern.compile("(?i)\\.[^.]*(" + StreamCompression.EXTENSION + ")?$");

  /** The file's name without its extension. A sheet's name has none. */
  public static String stem(Path file) {
    String name = String.valueOf(file.getFileName());
    return SheetSources.isSheet(file) ? name : withoutExtension(name);
  }

  static String withoutExtension(String name) {
    return EXTENSION.matcher(name).replaceFirst("");
  }

  /**
   * Places a file, given by its absolute path.
   *
   * @param input the folder in which it was found, within which any folder may give the year
   */
  public SourcePlacement place(Path file, @Nullable Path input) {
    return place(SourceName.of(file, input));
  }

  SourcePlacement place(SourceName source) {
    String name = source.text();
    PartitionFolders partition = source.partition();
    Optional<YearInName> inName = YearInName.of(name, source.ranges());
    Optional<String> container =
        inName.isPresent()
            ? Optional.empty()
            : source.containers().filter(stem -> YearInName.of(stem).isPresent()).findFirst();
    YearInName found =
        (yearPattern == null
                ? inName
                    .or(
                        () ->
                            container
                                .flatMap(stem -> YearInName.of(stem, source.ranges()))
                                .map(YearInName::elsewhere))
                    .or(partition::dated)
                : byPattern(yearPattern, name, source.file()))
            .orElse(null);
    NameSpan span = found == null ? new NameSpan(0, 0) : new NameSpan(found.start(), found.end());
    String named = span.register(name);
    String stem = container.map(outer -> outer + "/").orElse("") + source.stem();
    return new SourcePlacement(
        register != null
            ? register.toLowerCase(Locale.ROOT)
            : named.isEmpty() ? partition.register() : named,
        found == null ? null : found.year(),
        found == null ? null : found.period(),
        delivery(stem, found, partition),
        partition.keys(),
        span.rest(name),
        false);
  }

  /**
   * {@code BEF_2022} and {@code bef2022} are one name; {@code sex=F/bef} and {@code sex=M/bef} are
   * not. The year is no part of it, so that files which a plan puts in one year are deliveries.
   */
  private static String delivery(
      String stem, @Nullable YearInName found, PartitionFolders partition) {
    String name = stem.toLowerCase(Locale.ROOT).replaceAll("(?<=\\p{L})[-_. ]+(?=\\d)", "");
    return Objects.toString(partition.period(), "")
        + (partition.keys().isEmpty() ? "" : partition.keys() + "/")
        + (found == null ? name : name.replaceFirst(String.valueOf(found.year()), ""));
  }

  private static Optional<YearInName> byPattern(Pattern pattern, String name, Path file) {
    Optional<YearInName> inName =
        Stream.of(name, String.valueOf(file.getFileName()))
            .flatMap(text -> lastYear(pattern, text).stream())
            .filter(found -> found.end() <= name.length())
            .findFirst();
    return inName.or(
        () ->
            lastYear(pattern, file.toString().replace(File.separatorChar, '/'))
                .map(YearInName::elsewhere));
  }

  private static Optional<YearInName> lastYear(Pattern pattern, String text) {
    YearInName found = null;
    for (Matcher match = pattern.matcher(text); match.find(); ) {
      int group = Math.min(1, match.groupCount());
      String digits = String.valueOf(match.group(group));
      if (digits.matches("\\d\\d|\\d{4}")) {
        found =
            new YearInName(YearInName.ofDigits(digits), null, match.start(group), match.end(group));
      }
    }
    return Optional.ofNullable(found);
  }
}
