package dev.annals.internal.use.recipe;

import dev.annals.AnnalsException;
import dev.annals.internal.base.io.WindowsPaths;
import dev.annals.internal.source.formats.FormatRegistry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The paths in a recipe, which lead from a root and have slashes on every system. */
final class RecipePaths {
  private RecipePaths() {}

  static String read(TomlValue written) {
    String path = written.requiredText().replace('\\', '/');
    if (path.matches("(?s)(/|[A-Za-z]:/).*")) {
      written.mistake("a path leads from the folder that is built, and ", path, " does not");
    }
    return written
        .checked(() -> WindowsPaths.withSlashes(WindowsPaths.fromSlashes(path).normalize()))
        .orElse(path);
  }

  static Path resolve(Path root, String path) {
    return root.resolve(WindowsPaths.fromSlashes(path)).normalize();
  }

  static String relative(Path root, Path location) {
    if (!Objects.equals(root.getRoot(), location.getRoot())) {
      throw new AnnalsException(
          location + " is not on the drive of " + root + ", so a recipe has no path for it");
    }
    return WindowsPaths.withSlashes(root.relativize(location));
  }

  /** Returns the folder from which the path leads to the location, if it does from any. */
  static Optional<Path> rootOf(Path location, String path) {
    Path end = WindowsPaths.fromSlashes(path);
    return location.endsWith(end)
        ? above(location).skip(end.getNameCount() - 1L).findFirst()
        : Optional.empty();
  }

  /** Returns the deepest folder that holds all the locations, and is no workbook or archive. */
  static Path common(List<Path> locations) {
    return above(locations.get(0))
        .filter(folder -> locations.stream().allMatch(one -> one.startsWith(folder)))
        .filter(folder -> Files.isDirectory(folder) || !isContainer(folder))
        .findFirst()
        .orElse(locations.get(0));
  }

  static Stream<Path> above(Path location) {
    return Stream.iterate(location.getParent(), Objects::nonNull, Path::getParent);
  }

  private static boolean isContainer(Path path) {
    return FormatRegistry.of(path).isPresent() || FormatRegistry.extension(path).endsWith("zip");
  }
}
