package dev.annals.internal.use.recipe;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.annals.internal.base.io.WindowsPaths;
import dev.annals.internal.source.discover.SourceLocation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Finds where the paths of a recipe lead among a build's inputs, which may lie elsewhere than those
 * that it was made from.
 */
final class RecipeLocations {
  private final List<Path> folders;
  private final Path root;
  private final Map<String, Path> locations = new HashMap<>();

  /** Takes the build's inputs as absolute paths, and the files within them. */
  RecipeLocations(List<String> paths, List<Path> folders, List<Path> files) {
    this.folders = folders;
    Map<String, List<Path>> byName = files.stream().collect(groupingBy(RecipeLocations::name));
    root = likeliestRoot(paths, byName);
    paths.forEach(path -> locations.put(path, RecipePaths.resolve(root, path)));
    followByName(paths, byName);
  }

  Path root() {
    return root;
  }

  /** Returns the location of one of the recipe's paths, which need not exist. */
  Path of(String path) {
    return requireNonNull(locations.get(path));
  }

  boolean isAmongInputs(Path location) {
    return SourceLocation.exists(location) && folders.stream().anyMatch(location::startsWith);
  }

  /**
   * Follows a path by its file's name alone, if the recipe and the inputs each have that name once.
   * Another project may have the files in other folders.
   */
  private void followByName(List<String> paths, Map<String, List<Path>> files) {
    paths.stream()
        .collect(groupingBy(path -> name(WindowsPaths.fromSlashes(path))))
        .forEach(
            (name, namesakes) -> {
              List<Path> candidates = files.getOrDefault(name, List.of());
              String path = namesakes.get(0);
              if (namesakes.size() == 1
                  && candidates.size() == 1
                  && !isAmongInputs(RecipePaths.resolve(root, path))) {
                locations.put(path, candidates.get(0));
              }
            });
  }

  /** The folder from which most of the paths lead to a file, and of several the shallowest. */
  private Path likeliestRoot(List<String> paths, Map<String, List<Path>> files) {
    Map<Path, Integer> votes = new TreeMap<>();
    for (String path : paths) {
      for (String file : List.of(path, path.replaceFirst("/[^/]*$", ""))) {
        files.getOrDefault(name(WindowsPaths.fromSlashes(file)), List.of()).stream()
            .flatMap(location -> RecipePaths.rootOf(location, file).stream())
            .forEach(folder -> votes.merge(folder, 1, Integer::sum));
      }
    }
    Path first = folders.isEmpty() ? Path.of("").toAbsolutePath() : folders.get(0);
    return votes.keySet().stream()
        .max(
            Comparator.<Path>comparingInt(folder -> votes.getOrDefault(folder, 0))
                .thenComparingInt(folder -> -folder.getNameCount()))
        .orElse(Files.isRegularFile(first) ? first.resolveSibling("") : first);
  }

  private static String name(Path path) {
    return String.valueOf(path.getFileName());
  }
}
