package dev.annals.internal.use.recipe;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.annals.BuildOptions;
import dev.annals.internal.base.io.ExcludePatterns;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.PlacingMemory;
import dev.annals.internal.source.discover.PlacingRules;
import dev.annals.internal.source.discover.SourceFinder;
import dev.annals.internal.source.discover.SourceLocation;
import dev.annals.internal.source.discover.SourcePlacement;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.plan.DeliveryRules;
import dev.annals.internal.store.plan.RememberedPlacing;
import dev.annals.internal.store.plan.VersionPattern;
import dev.annals.internal.store.plan.VersionedRegisters;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a recipe's sources among a build's inputs, and the sources there that it does not list. */
final class RecipeSearch {
  /** A source, with the recipe's row for it if there is one. */
  record Match(FoundSource source, Optional<RecipeSource> listed) {}

  private final RecipeFile recipe;
  private final List<Path> inputs;
  private final BuildOptions options;
  private final Predicate<Path> isOutput;
  private final List<Path> folders;
  private final RecipeLocations locations;

  RecipeSearch(RecipeFile recipe, List<Path> inputs, BuildOptions options, Predicate<Path> isOwn) {
    this.recipe = recipe;
    this.inputs = inputs;
    this.options = options;
    Path itself = StoreLayout.at(recipe.file()).root();
    isOutput =
        isOwn.or(
            path ->
                path.endsWith(itself.getFileName()) && StoreLayout.at(path).root().equals(itself));
    folders = inputs.stream().map(input -> StoreLayout.at(input).root()).toList();
    List<Path> files =
        SourceFinder.files(inputs, options, isOutput, new SummaryBuilder()).stream()
            .map(FoundSource::location)
            .toList();
    List<String> paths =
        Stream.concat(recipe.sources().stream().map(RecipeSource::path), recipe.leftOut().stream())
            .distinct()
            .toList();
    locations = new RecipeLocations(paths, folders, files);
  }

  Path root() {
    return locations.root();
  }

  Stream<Path> leftOut() {
    return recipe.leftOut().stream().map(locations::of);
  }

  /**
   * Returns the listed sources in their order and then the others, and adds to the store's rules.
   */
  List<Match> find(RememberedPlacing placing, @Nullable Path scratch, SummaryBuilder summary) {
    Set<Path> listed =
        recipe.sources().stream().map(row -> locations.of(row.path())).collect(toSet());
    Set<Path> leftOut = leftOut().collect(toSet());
    PlacingMemory memory = new PlacingMemory(withLayouts(placing.rules()), () -> listed, scratch);
    SummaryBuilder told = new SummaryBuilder();
    Map<Path, FoundSource> found = new LinkedHashMap<>();
    SourceFinder.find(inputs, searchOptions(listed), isOutput, memory, told)
        .forEach(source -> found.put(source.location(), source));
    List<Match> matches = new ArrayList<>();
    for (RecipeSource row : recipe.sources()) {
      Optional.ofNullable(found.get(locations.of(row.path())))
          .or(() -> passedOver(row))
          .ifPresent(source -> matches.add(new Match(source, Optional.of(row))));
    }
    Set<String> settled = new HashSet<>();
    matches.forEach(match -> settled.add(FoundSource.identity(match.source().location())));
    List<FoundSource> others =
        found.values().stream()
            .filter(source -> !settled.contains(FoundSource.identity(source.location())))
            .filter(source -> !leftOut.contains(source.location()))
            .filter(source -> globs().noneMatch(glob -> covers(glob, source.location())))
            .toList();
    told.withdraw(notice -> others.isEmpty() || notice.kind().equals("idle-option"));
    summary.add(told);
    placing.set(memory.rules().with(leftOutRules(leftOut)));
    return placed(matches, others);
  }

  private PlacingRules withLayouts(PlacingRules stored) {
    PlacingRules rules = stored.with(recipe.rules());
    for (RecipeSource row : recipe.sources()) {
      Optional<Path> layout = RecipeReading.options(row.reading(), root()).layout();
      if (layout.isPresent()) {
        Path at = locations.of(row.path());
        Path file = SourceLocation.isSheet(at) ? requireNonNull(at.getParent()) : at;
        rules = rules.with(PlacingMemory.LAYOUT, file.toString(), layout.get().toString());
      }
    }
    return rules;
  }

  /** A listed source is read even if a glob covers it, so that glob is kept out of the search. */
  private BuildOptions searchOptions(Set<Path> listed) {
    Stream<String> harmless =
        globs().filter(glob -> listed.stream().noneMatch(location -> covers(glob, location)));
    BuildOptions search =
        options.withExcludes(Stream.concat(options.excludes().stream(), harmless).toList());
    return recipe.reading().isEmpty()
        ? search
        : search.withReading(RecipeReading.options(recipe.reading(), root()));
  }

  /** Finds a listed source that a search passes over, as it does a CSV beside its Stata twin. */
  private Optional<FoundSource> passedOver(RecipeSource row) {
    Path location = locations.of(row.path());
    return locations.isAmongInputs(location)
            && options.excludes().stream().noneMatch(glob -> covers(glob, location))
        ? SourceFinder.files(
                List.of(location),
                BuildOptions.defaults().withReading(RecipeReading.options(row.reading(), root())),
                isOutput,
                new SummaryBuilder())
            .stream()
            .findFirst()
        : Optional.empty();
  }

  /** A new source goes to the register that all listed sources of its name were sent to. */
  private List<Match> placed(List<Match> listed, List<FoundSource> others) {
    Map<List<String>, Long> sizes =
        recipe.sources().stream()
            .collect(groupingBy(row -> List.of(row.register(), row.year()), counting()));
    Map<String, Set<String>> registers = new HashMap<>();
    List<Match> placed = new ArrayList<>();
    for (Match match : listed) {
      FoundSource source = match.source();
      RecipeSource row = match.listed().orElseThrow();
      registers.computeIfAbsent(source.register(), name -> new HashSet<>()).add(row.register());
      boolean hasCompany = sizes.getOrDefault(List.of(row.register(), row.year()), 0L) > 1;
      SourcePlacement place = row.placement(source.placement(), source.location(), hasCompany);
      placed.add(new Match(source.placed(place), match.listed()));
    }
    Optional<VersionPattern> versions = new DeliveryRules(recipe.rules()).versions();
    for (FoundSource source :
        versions
            .map(
                one ->
                    new VersionedRegisters(one).place(others, recipe.registers().keySet(), false))
            .orElse(others)) {
      Set<String> sentTo = registers.getOrDefault(source.register(), Set.of());
      String register = sentTo.size() == 1 ? sentTo.iterator().next() : source.register();
      placed.add(new Match(source.placed(source.placement().in(register)), Optional.empty()));
    }
    return placed;
  }

  /** The sources stay out of the store's later builds too, as those that a plan leaves out do. */
  private static PlacingRules leftOutRules(Set<Path> leftOut) {
    return new PlacingRules(
        leftOut.stream()
            .map(
                at ->
                    new PlacingRules.Rule(
                        PlacingMemory.PLAN, at.toString(), "" + at.toFile().length()))
            .toList());
  }

  private Stream<String> globs() {
    return recipe.rules().of(PlacingMemory.EXCLUDED).keySet().stream();
  }

  /** Whether a glob matches the location, or a folder above it within the inputs. */
  private boolean covers(String glob, Path location) {
    return Stream.concat(
            Stream.of(location),
            RecipePaths.above(location)
                .takeWhile(folder -> folders.stream().noneMatch(input -> input.startsWith(folder))))
        .anyMatch(new ExcludePatterns(List.of(glob))::matches);
  }
}
