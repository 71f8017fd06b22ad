package dev.annals.internal.source.read;

import static java.util.Comparator.comparingInt;

import dev.annals.ReadOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Says which sources the FILE of {@code --for FILE:OPTION} or {@code --encoding FILE=NAME} means.
 */
public final class FileScopes {
  private FileScopes() {}

  /**
   * Whether the path of a source ends in FILE, or that of a folder, archive or workbook around it
   * does.
   */
  public static boolean names(String file, Path source) {
    return endOfMatch(file, source) >= 0;
  }

  /** The options for all sources, and then those that name this one, the most particular last. */
  static List<ReadOptions> applying(ReadOptions options, Path source) {
    return Stream.concat(
            Stream.of(options),
            options.byFile().entrySet().stream()
                .filter(own -> names(own.getKey(), source))
                .sorted(
                    Map.Entry.comparingByKey(
                        comparingInt((String file) -> endOfMatch(file, source))
                            .thenComparingInt(String::length)))
                .map(Map.Entry::getValue))
        .toList();
  }

  private static int endOfMatch(String file, Path source) {
    String wanted = "/" + comparable(file).replaceAll("^(\\.\\.?/|/)+|/$", "") + "/";
    String path = "/" + comparable(source.toAbsolutePath().normalize().toString()) + "/";
    int start = path.lastIndexOf(wanted);
    return start < 0 ? -1 : start + wanted.length();
  }

  private static String comparable(String path) {
    return path.replace('\\', '/').toLowerCase(Locale.ROOT);
  }
}
