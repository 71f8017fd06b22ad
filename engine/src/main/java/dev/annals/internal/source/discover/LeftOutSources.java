package dev.annals.internal.source.discover;

import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.source.discover.PlacingMemory.PLAN;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The sources that lay among those of a plan, and that it did not name. They stay out of later
 * builds of their folder. Each is remembered by its location, with its size.
 */
final class LeftOutSources {
  /** Sources that share no nearer folder than this are taken to come from different inputs. */
  private static final int DEEPEST_INPUT = 4;

  private LeftOutSources() {}

  /**
   * Remembers what the plan leaves out.
   *
   * @param search finds the sources in folders, as a build of them would
   */
  static void remember(
      List<FoundSource> planned,
      Function<List<Path>, List<FoundSource>> search,
      PlacingMemory memory) {
    Set<String> named = new HashSet<>();
    for (FoundSource source : planned) {
      named.add(source.holding().location().toString());
      if (source.sheet() != null) {
        // The plan says which of this workbook's sheets count.
        Path workbook = requireNonNull(source.name().file().getParent());
        memory.drop(PlacingMemory.SHEET, SourceName.of(workbook, null).placement().register());
      }
    }
    PlacingRules leftOut =
        new PlacingRules(
            search.apply(folders(planned)).stream()
                .filter(file -> !memory.has(file.location()) && !memory.hasSheetOf(file.location()))
                .map(
                    file ->
                        new PlacingRules.Rule(
                            PLAN, file.location().toString(), Long.toString(file.bytes())))
                .toList());
    memory.change(
        rules ->
            rules
                .with(leftOut)
                .without(rule -> rule.option().equals(PLAN) && named.contains(rule.subject())));
  }

  /**
   * The sources less those that a plan left out. They come back from an input that holds none of
   * the store's sources, such as their own file or folder.
   */
  static List<FoundSource> drop(
      List<FoundSource> sources, List<Path> inputs, PlacingMemory memory, SummaryBuilder summary) {
    Map<String, String> leftOut = memory.rules().of(PLAN);
    if (leftOut.isEmpty()) {
      return sources;
    }
    Set<String> moved = new HashSet<>();
    leftOut.forEach(
        (location, bytes) -> {
          if (!SourceLocation.exists(Path.of(location))) {
            moved.add(Path.of(location).getFileName() + "/" + bytes);
          }
        });
    Set<Optional<Path>> builtBefore =
        sources.stream()
            .filter(file -> memory.has(file.location()) || memory.hasSheetOf(file.location()))
            .map(file -> Optional.ofNullable(file.name().input()))
            .collect(toSet());
    List<FoundSource> kept = new ArrayList<>();
    List<String> dropped = new ArrayList<>();
    for (FoundSource source : sources) {
      boolean isListed = leftOut.containsKey(source.location().toString());
      boolean hasMoved = moved.contains(source.location().getFileName() + "/" + source.bytes());
      boolean isAmongKnown = builtBefore.contains(Optional.ofNullable(source.name().input()));
      // A folder that has moved holds no known location, so there the name and size must do.
      if (((isListed && isAmongKnown) || hasMoved)
          && !inputs.contains(source.path())
          && !memory.has(source.location())
          && !memory.hasSheetOf(source.location())) {
        dropped.add(source.path().toString());
      } else {
        kept.add(source);
      }
    }
    if (!dropped.isEmpty()) {
      summary.tell(
          note(
              "left-out-by-plan",
              "a plan left these out, so they were not read: ",
              Phrases.some(dropped),
              ". Name one as an input to add it"));
    }
    return kept;
  }

  /** The folders of the dry run that printed the plan, as far as the paths in it show. */
  private static List<Path> folders(List<FoundSource> planned) {
    Set<Path> folders = new LinkedHashSet<>();
    for (FoundSource source : planned) {
      Path written = source.holding().path().normalize();
      boolean beginsWithInput =
          !written.isAbsolute() && written.getNameCount() > 1 && !written.startsWith("..");
      folders.add(
          beginsWithInput
              ? written.getName(0).toAbsolutePath()
              : requireNonNull(source.holding().file().getParent()));
    }
    int deepest = folders.stream().mapToInt(Path::getNameCount).max().orElse(0);
    for (Path shared = folders.stream().findFirst().orElse(null);
        shared != null && shared.getNameCount() >= Math.max(2, deepest - DEEPEST_INPUT);
        shared = shared.getParent()) {
      Path candidate = shared;
      if (folders.stream().allMatch(folder -> folder.startsWith(candidate))) {
        return List.of(shared);
      }
    }
    return List.copyOf(folders);
  }
}
