package dev.annals.internal.base.io;

import java.io.File;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The files and folders that the user passes over. */
public final class ExcludePatterns {
  private final List<PathMatcher> matchers;

  public ExcludePatterns(List<String> globs) {
    matchers =
        globs.stream()
            .map(
                glob ->
                    FileSystems.getDefault()
                        .getPathMatcher(
                            "glob:" + glob.replace(File.separatorChar, '/').replaceFirst("/$", "")))
            .toList();
  }

  public static void check(List<String> globs) {
    try {
      var unused = new ExcludePatterns(globs);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "'" + e.getPattern() + "' is not a glob: " + e.getDescription(), e);
    }
  }

  /** Whether a glob matches the path, or any end of it down to its name. */
  public boolean matches(Path path) {
    Stream<Path> ends =
        IntStream.range(0, path.getNameCount()).mapToObj(i -> path.subpath(i, path.getNameCount()));
    return Stream.concat(Stream.of(path), ends)
        .anyMatch(end -> matchers.stream().anyMatch(matcher -> matcher.matches(end)));
  }
}
