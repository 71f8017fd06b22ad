package dev.annals.internal.base.io;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.PatternSyntaxException;

/** The globs of {@code --exclude}, and which of them have matched so far. */
public final class ExcludePatterns {
  private final Map<String, PathMatcher> matchers = new LinkedHashMap<>();
  private final Set<String> matched = new HashSet<>();

  public ExcludePatterns(List<String> globs) {
    for (String glob : globs) {
      String portable = glob.replace(File.separatorChar, '/').replaceFirst("/$", "");
      matchers.put(glob, FileSystems.getDefault().getPathMatcher("glob:" + portable));
    }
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
    List<Path> ends = new ArrayList<>(List.of(path));
    for (int i = 0; i < path.getNameCount(); i++) {
      ends.add(path.subpath(i, path.getNameCount()));
    }
    List<String> matching =
        matchers.keySet().stream()
            .filter(glob -> ends.stream().anyMatch(requireNonNull(matchers.get(glob))::matches))
            .toList();
    matched.addAll(matching);
    return !matching.isEmpty();
  }

  /** The globs that no path has matched. */
  public List<String> unmatched() {
    return matchers.keySet().stream().filter(glob -> !matched.contains(glob)).toList();
  }
}
