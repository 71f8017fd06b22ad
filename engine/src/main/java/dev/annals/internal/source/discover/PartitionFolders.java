package dev.annals.internal.source.discover;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.io.RegisterNames;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.sql.dictionary.Part;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a file's folders say of it: {@code 2020/01/}, or {@code year=2020/sex=F/}.
 *
 * @param keys the values of the folders other than the year's
 * @param isPresent whether the file's own folder is a year, month or key=value folder
 * @param above the nearest other folder above the file
 */
record PartitionFolders(
    @Nullable Integer year,
    @Nullable String period,
    Map<String, @Nullable String> keys,
    boolean isPresent,
    @Nullable Path above) {
  private static final Pattern MONTH = Pattern.compile("0[1-9]|1[0-2]");
  private static final Pattern KEY = Pattern.compile("([^=]+)=(.*)");
  private static final Set<String> NO_VALUE = Set.of("NA", "NULL", "__HIVE_DEFAULT_PARTITION__");

  /** Above its partition folders, only a folder within the input can give the year. */
  static PartitionFolders of(Path file, @Nullable Path input, ShortRanges ranges) {
    YearInName year = null;
    String month = null;
    Map<String, @Nullable String> keys = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Path folder = file.getParent();
    for (; folder != null; folder = folder.getParent()) {
      Matcher key = KEY.matcher(name(folder));
      if (year(folder, ranges) != null) {
        year = year == null ? year(folder, ranges) : year;
      } else if (key.matches()) {
        String value = value(key.group(2));
        if (value != null || !key.group(1).equalsIgnoreCase(Part.YEAR)) {
          keys.put(key.group(1), value);
        }
      } else if (year == null
          && MONTH.matcher(name(folder)).matches()
          && year(folder.getParent(), ShortRanges.UNLESS_A_MONTH) != null) {
        month = name(folder);
      } else {
        break;
      }
    }
    for (Path above = folder;
        year == null && above != null && input != null && above.startsWith(input);
        above = above.getParent()) {
      year = year(above, ranges);
    }
    return new PartitionFolders(
        year == null ? null : year.year(),
        year == null ? null : month == null ? year.period() : year.year() + month,
        keys,
        !Objects.equals(folder, file.getParent()),
        folder);
  }

  /** A folder's name. That of an archive, a workbook or a data set has no extension. */
  static String stem(@Nullable Path folder) {
    return hasExtension(folder) ? PathNaming.withoutExtension(name(folder)) : name(folder);
  }

  static boolean hasExtension(@Nullable Path folder) {
    return folder != null
        && (ZipArchives.isArchive(folder) || FormatRegistry.of(folder).isPresent());
  }

  Optional<YearInName> dated() {
    return Optional.ofNullable(year).map(number -> new YearInName(number, period, 0, 0));
  }

  /** The register of a file whose own name gives none. */
  String register() {
    String name = stem(above);
    String register =
        YearInName.of(name)
            .filter(found -> hasExtension(above))
            .map(found -> found.register(name))
            .orElse(RegisterNames.clean(name));
    if (register.isEmpty() && above != null) {
      return of(above, null, ShortRanges.UNLESS_A_MONTH).register();
    }
    return register.isEmpty() ? "register" : register;
  }

  private static @Nullable YearInName year(@Nullable Path folder, ShortRanges ranges) {
    return YearInName.whole(name(folder).replaceFirst("(?i)^year=", ""), ranges).orElse(null);
  }

  private static @Nullable String value(String escaped) {
    return NO_VALUE.contains(escaped)
        ? null
        : URLDecoder.decode(
            escaped.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
  }

  private static String name(@Nullable Path folder) {
    return folder == null ? "" : Objects.toString(folder.getFileName(), "");
  }
}
