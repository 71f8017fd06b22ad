package dev.annals.internal.use.recipe;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.BuildOptions;
import dev.annals.Duplicates;
import dev.annals.UninameCase;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.source.discover.ChosenSheet;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.PlacingRules;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.store.convert.DeclaredKeys;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.store.plan.DeliveryRules;
import dev.annals.internal.store.plan.PartPlan;
import dev.annals.internal.store.plan.RememberedPlacing;
import dev.annals.internal.store.plan.SourceOrders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A recipe together with a build's inputs: what the build is to read, and how. */
public final class AppliedRecipe implements SourceOrders {
  /**
   * Sources that are converted together.
   *
   * @param yearColumns rules that divide these sources, in place of their registers' own
   */
  public record Round(List<FoundSource> sources, PlacingRules yearColumns) {}

  private final RecipeFile recipe;
  private final boolean hasInputs;
  private final RecipeSearch search;
  private final Map<FoundSource, RecipeSource> rows = new HashMap<>();
  private final Map<PartKey, Duplicates> policies = new HashMap<>();
  private List<RecipeSearch.Match> matches = List.of();

  /** Reads the recipe, and refuses the mistakes that show without the data. */
  public AppliedRecipe(Path file, List<Path> inputs, BuildOptions options, Predicate<Path> isOwn) {
    recipe = RecipeFile.read(file);
    hasInputs = !inputs.isEmpty();
    search = new RecipeSearch(recipe, inputs, options, isOwn);
  }

  /** Returns the sources in their places, and adds the recipe's rules to the store's. */
  public List<FoundSource> find(
      RememberedPlacing placing, @Nullable Path scratch, SummaryBuilder summary) {
    if (!hasInputs) {
      placing.set(placing.rules().with(recipe.rules()));
      return List.of();
    }
    matches = search.find(placing, scratch, summary);
    for (RecipeSearch.Match match : matches) {
      FoundSource source = match.source();
      match.listed().ifPresent(row -> rows.put(source, row));
      match
          .listed()
          .flatMap(RecipeSource::duplicates)
          .ifPresent(own -> policies.put(key(source), own));
    }
    MistakeList mistakes = new MistakeList();
    Set<RecipeSource> found = Set.copyOf(rows.values());
    recipe.sources().stream()
        .filter(row -> row.checksum().isEmpty() && !found.contains(row))
        .forEach(row -> mistakes.add(row.place(), "the inputs have no source ", row.path()));
    mistakes.throwIfAny(recipe.file().toString(), RecipeFile.UNCHANGED);
    return matches.stream().map(RecipeSearch.Match::source).toList();
  }

  /** Returns the list of mistakes that a failure of the update came from, if it came from one. */
  public static Optional<NoticeException> mistakesIn(Exception failure) {
    return Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
        .filter(NoticeException.class::isInstance)
        .map(NoticeException.class::cast)
        .filter(cause -> cause.notice().kind().equals("mistaken-choices"))
        .reduce((outer, inner) -> inner);
  }

  public boolean lists(FoundSource source) {
    return rows.containsKey(source);
  }

  public UninameCase uninames() {
    return recipe.uninames();
  }

  /** Returns the sources in the builds that first added them. The last has the registers' rules. */
  public List<Round> rounds() {
    Map<Integer, List<FoundSource>> byRound = new TreeMap<>();
    int last = rows.values().stream().mapToInt(RecipeSource::round).max().orElse(1);
    for (RecipeSearch.Match match : matches) {
      byRound
          .computeIfAbsent(
              match.listed().map(RecipeSource::round).orElse(last), n -> new ArrayList<>())
          .add(match.source());
    }
    List<Round> rounds = new ArrayList<>();
    byRound.values().forEach(sources -> rounds.add(new Round(sources, yearColumns(sources))));
    if (rounds.isEmpty() || !rounds.get(rounds.size() - 1).yearColumns().rules().isEmpty()) {
      rounds.add(new Round(List.of(), PlacingRules.NONE));
    }
    return rounds;
  }

  @Override
  public Optional<ReadSettings> settings(FoundSource source) {
    Optional<Map<String, Object>> reading =
        Optional.ofNullable(rows.get(source))
            .map(RecipeSource::reading)
            .or(() -> register(source.register()).map(RegisterRecipe::reading))
            .or(() -> Optional.of(recipe.reading()).filter(shared -> !shared.isEmpty()));
    return reading.map(
        byName -> {
          Map<String, Object> own = new HashMap<>(byName);
          own.computeIfPresent(
              ReadSetting.SHEET.toString(),
              (name, sheet) -> ChosenSheet.meansAll(sheet.toString()) ? null : sheet);
          return ReadSettings.DEFAULT.with(
              RecipeReading.options(own, search.root()), source.path(), null);
        });
  }

  @Override
  public Optional<Duplicates> policy(PartKey part) {
    Optional<RegisterRecipe> register = register(part.register());
    return Optional.ofNullable(policies.get(part))
        .or(() -> register.flatMap(RegisterRecipe::duplicates))
        .or(recipe::duplicates)
        .or(() -> register.map(listed -> Duplicates.ACROSS_FILES));
  }

  /** Returns the recipe's keys, and for other registers the store's. */
  public DeclaredKeys keys(DeclaredKeys stored) {
    return part ->
        register(part.register())
            .map(own -> own.keyColumns(part.year()))
            .orElseGet(() -> stored.columns(part));
  }

  /** Returns the plans that take out the years which were removed from divided sources. */
  public List<PartPlan> removals(PartInventory inventory) {
    Map<List<Object>, YearSet> kept = new HashMap<>();
    rows.forEach(
        (source, row) -> kept.put(List.of(row.register(), source.location()), row.onlyYears()));
    Map<StoredPart, Set<String>> removed = new LinkedHashMap<>();
    for (HeldSource source : HeldSource.of(inventory.parts())) {
      YearSet years =
          kept.getOrDefault(List.of(source.key().register(), source.origin().path()), YearSet.ALL);
      for (HeldSource.Share share : source.shares()) {
        if (source.dividedBy().isPresent() && !years.contains(share.home().year())) {
          removed
              .computeIfAbsent(share.part(), p -> new HashSet<>())
              .add(share.entry().origin().id());
        }
      }
    }
    List<PartPlan> plans = new ArrayList<>();
    removed.forEach(
        (part, ids) ->
            plans.add(
                new PartPlan(part.key(), part, List.of(), part.provenance().duplicates(), ids)));
    return plans;
  }

  /** Tells which sources differ, for a dry run, which reads each for its checksum. */
  public void foretell(SummaryBuilder summary) {
    if (hasInputs) {
      new SourceDifferences(recipe.sources(), matches, AppliedRecipe::checksum).tell(summary);
    }
  }

  /**
   * Tells which sources differ, copies the lookups' tables into the store, and returns the edit of
   * the dictionaries. Call it once the sources are converted.
   */
  public DictionaryEdit edit(
      StoreLayout layout, PartInventory inventory, MovedSources relocations, SummaryBuilder summary)
      throws IOException {
    Map<Path, SourceRecord> held = new HashMap<>();
    HeldSource.of(inventory.parts()).stream()
        .map(source -> relocations.current(source.origin()))
        .forEach(origin -> held.put(origin.path(), origin));
    SourceDifferences differences =
        new SourceDifferences(
            hasInputs ? recipe.sources() : List.of(),
            matches,
            source ->
                Optional.ofNullable(held.get(source.location())).map(SourceRecord::fingerprint));
    differences.tell(summary);
    checkRegisters(inventory.byRegister().keySet(), summary);
    List<String> staying = search.leftOut().filter(held::containsKey).map(Path::toString).toList();
    if (!staying.isEmpty()) {
      summary.tell(
          warning(
              "recipe-left-out-stays",
              "the recipe leaves these out, but they stay in the store until you remove them: ",
              Phrases.some(staying)));
    }
    for (LookupPairs table : recipe.lookups()) {
      table.copyTo(layout);
    }
    return new RecipeEdit(recipe, matches, differences);
  }

  /** A register that lists no source, and gets none by name, is probably misspelled. */
  private void checkRegisters(Set<String> built, SummaryBuilder summary) {
    MistakeList mistakes = new MistakeList();
    for (RegisterRecipe register : recipe.registers().values()) {
      if (!built.contains(register.name())
          && (register.sources().isEmpty() || !hasInputs)
          && summary.failures().isEmpty()) {
        mistakes.add(
            register.place(),
            "there is no register " + register.name() + ".",
            NameComparison.nearest(register.name(), built));
      }
    }
    mistakes.throwIfAny("the registers", RecipeFile.UNCHANGED);
  }

  private PlacingRules yearColumns(List<FoundSource> sources) {
    return new PlacingRules(
        sources.stream()
            .map(rows::get)
            .filter(row -> row != null && !row.yearFrom().isEmpty())
            .map(
                row ->
                    new PlacingRules.Rule(DeliveryRules.YEAR_FROM, row.register(), row.yearFrom()))
            .toList());
  }

  private Optional<RegisterRecipe> register(String name) {
    return Optional.ofNullable(recipe.registers().get(name));
  }

  private static Optional<String> checksum(FoundSource source) {
    try {
      return Optional.of(source.holding().fingerprint());
    } catch (IOException e) {
      throw Phrases.about(source.path(), e);
    }
  }

  private static PartKey key(FoundSource source) {
    return new PartKey(source.register(), source.year());
  }
}
