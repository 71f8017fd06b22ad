package dev.annals.internal.use.recipe;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.FoundSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** How a build's sources differ from those that its recipe was made from. */
final class SourceDifferences {
  private final List<RecipeSource> listed;
  private final Map<String, List<String>> missing = new TreeMap<>();
  private final Map<String, List<String>> changed = new TreeMap<>();
  private final Map<String, List<String>> added = new TreeMap<>();

  /**
   * Compares the sources.
   *
   * @param checksums gives that of a source, or nothing if it could not be read
   */
  SourceDifferences(
      List<RecipeSource> listed,
      List<RecipeSearch.Match> matches,
      Function<FoundSource, Optional<String>> checksums) {
    this.listed = listed;
    Set<RecipeSource> found = new HashSet<>();
    for (RecipeSearch.Match match : matches) {
      FoundSource source = match.source();
      RecipeSource row = match.listed().orElse(null);
      if (row == null) {
        add(added, source.register(), source.path().toString());
      } else if (found.add(row)
          && !row.checksum().isEmpty()
          && !checksums.apply(source).equals(Optional.of(row.checksum()))) {
        add(changed, row.register(), source.path().toString());
      }
    }
    listed.stream()
        .filter(row -> !found.contains(row))
        .forEach(row -> add(missing, row.register(), row.path()));
  }

  /** Whether the register lacks any source as the recipe was made from it. */
  boolean isOtherData(String register) {
    return missing.containsKey(register) || changed.containsKey(register);
  }

  void tell(SummaryBuilder summary) {
    tell(changed, "recipe-source-changed", "not as when the recipe was made: ", summary);
    tell(missing, "recipe-source-missing", "in the recipe, but not among the inputs: ", summary);
    if (listed.stream().anyMatch(row -> !row.checksum().isEmpty())) {
      tell(added, "recipe-source-new", "not in the recipe, and placed by name: ", summary);
    }
  }

  private static void tell(
      Map<String, List<String>> paths, String kind, String text, SummaryBuilder summary) {
    paths.forEach(
        (register, own) ->
            summary.tell(warning(kind, text, String.join(", ", own)).about(register)));
  }

  private static void add(Map<String, List<String>> paths, String register, String path) {
    paths.computeIfAbsent(register, name -> new ArrayList<>()).add(path);
  }
}
