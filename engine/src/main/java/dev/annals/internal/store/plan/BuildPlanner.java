package dev.annals.internal.store.plan;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Comparator.comparingInt;
import static java.util.function.Function.identity;

import dev.annals.BuildOptions;
import dev.annals.Duplicates;
import dev.annals.Summary;
import dev.annals.internal.base.io.PathSpellings;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.ShellCommands;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.PathNaming;
import dev.annals.internal.source.discover.SourceFinder;
import dev.annals.internal.source.discover.SourceLocation;
import dev.annals.internal.source.discover.SourcePlacement;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceFormat;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.files.StoredPart;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Decides which sources are new, changed, unchanged or only moved, and which part each goes to. */
public final class BuildPlanner {
  /** A source that the store has, and the part that holds it. */
  private record KnownSource(PartKey key, SourceRecord origin) {}

  private final Path store;
  private final PartInventory inventory;
  private final MovedSources relocations;
  private final BuildOptions options;
  private final SummaryBuilder report;
  private final PathSpellings spellings = new PathSpellings();
  private final Map<String, List<KnownSource>> byIdentity = new HashMap<>();
  private final Map<String, List<KnownSource>> byName = new HashMap<>();

  /** The ids of the known sources that this run has already found at a new path. */
  private final Set<String> claimed = new HashSet<>();

  public BuildPlanner(
      Path store,
      PartInventory inventory,
      MovedSources relocations,
      BuildOptions options,
      SummaryBuilder report) {
    this.store = store;
    this.inventory = inventory;
    this.relocations = relocations;
    this.options = options;
    this.report = report;
    for (StoredPart part : inventory.parts()) {
      for (PartProvenance.SourceEntry share : part.provenance().sources()) {
        KnownSource known = new KnownSource(part.key(), relocations.current(share.origin()));
        byIdentity
            .computeIfAbsent(sourceIdentity(known.origin().path()), k -> new ArrayList<>())
            .add(known);
        byName
            .computeIfAbsent(
                String.valueOf(known.origin().path().getFileName()), k -> new ArrayList<>())
            .add(known);
      }
    }
  }

  /** A plan for each part that the sources go to, with its sources in their order of delivery. */
  public List<PartPlan> plan(List<FoundSource> sources) {
    SortedMap<PartKey, List<SourcePlan>> byPart = new TreeMap<>();
    for (FoundSource source : sources) {
      try {
        plan(source)
            .ifPresent(
                plan ->
                    byPart.computeIfAbsent(key(plan.source()), key -> new ArrayList<>()).add(plan));
      } catch (IOException e) {
        report.fail(source.path(), e);
      }
    }
    List<PartPlan> plans = new ArrayList<>();
    byPart.forEach(
        (key, planned) -> {
          Optional<StoredPart> existing = inventory.part(key);
          Duplicates policy =
              options
                  .duplicates()
                  .or(() -> existing.map(part -> part.provenance().duplicates()))
                  .orElse(Duplicates.ACROSS_FILES);
          if (mayWrite(key, sources)) {
            plans.add(
                new PartPlan(
                    key, existing.orElse(null), inDeliveryOrder(key, planned), policy, Set.of()));
          }
        });
    return plans;
  }

  /** Sources that the store has keep their order, and new ones follow in the order given. */
  private List<SourcePlan> inDeliveryOrder(PartKey key, List<SourcePlan> given) {
    List<SourcePlan> ordered =
        given.stream()
            .sorted(
                comparingInt(
                    plan -> plan.known() == null ? Integer.MAX_VALUE : plan.known().added()))
            .toList();
    if (options.plan().isPresent() && !ordered.equals(given)) {
      report.tell(
          warning(
                  "plan-order-ignored",
                  "the plan does not reorder the sources that the store already has. They count as"
                      + " added in this order: ",
                  Phrases.some(
                      ordered.stream().map(plan -> plan.source().path().toString()).toList()))
              .about(key));
    }
    return ordered;
  }

  /**
   * Gives a policy to every part of the store, or of the register that the options name. A part
   * with one source gets it too, for its next delivery.
   */
  public List<PartPlan> planPolicy(Duplicates policy) {
    Set<String> registers = inventory.byRegister().keySet();
    Optional<String> named =
        options
            .register()
            .map(name -> Phrases.named(name, registers, identity(), store + " has no register"));
    List<PartPlan> plans =
        inventory.parts().stream()
            .filter(part -> named.isEmpty() || named.get().equals(part.key().register()))
            .map(part -> new PartPlan(part.key(), part, List.of(), policy, Set.of()))
            .filter(PartPlan::rejoins)
            .toList();
    if (!plans.isEmpty()) {
      report.tell(
          note(
              "policy-changed",
              "the policy for duplicates changes in ",
              Phrases.some(plans.stream().map(plan -> plan.key().toString()).toList())));
    }
    return plans;
  }

  private Optional<SourcePlan> plan(FoundSource source) throws IOException {
    List<KnownSource> atSamePlace =
        byIdentity.getOrDefault(sourceIdentity(source.location()), List.of());
    Optional<KnownSource> same = inItsPart(source, atSamePlace);
    if (same.isPresent()) {
      return planKnown(source, same.get());
    }
    atSamePlace.forEach(
        known ->
            report.tell(
                warning(
                    "source-in-two-parts",
                    source.path()
                        + " goes to "
                        + key(source)
                        + ", and its rows also stay in "
                        + known.key()
                        + " until you run "
                        + removeCommand(known))));
    Optional<KnownSource> moved = moved(source);
    return Optional.of(
        moved.isPresent()
            ? compare(source, moved.get(), Summary.Status.MOVED)
            : new SourcePlan(
                source, Summary.Status.NEW, settings(source, ReadSettings.DEFAULT), null));
  }

  private String sourceIdentity(Path location) {
    return FoundSource.identity(spellings.unified(location));
  }

  private boolean isSameFile(Path one, Path other) {
    return spellings.unified(one).equals(spellings.unified(other));
  }

  private String removeCommand(KnownSource known) {
    return ShellCommands.command(
        List.of(
            "remove",
            store.toString(),
            known.key().register(),
            "--years",
            YearSet.of(Collections.singleton(known.key().year())).text(),
            "--source",
            known.origin().path().toString()));
  }

  /** A source stays in the part where it was put, unless this run says where it goes. */
  private Optional<KnownSource> inItsPart(FoundSource source, List<KnownSource> candidates) {
    boolean told =
        options.register().isPresent()
            || options.yearPattern().isPresent()
            || options.plan().isPresent();
    return candidates.stream()
        .filter(known -> known.key().equals(key(source)))
        .findFirst()
        .or(() -> told ? Optional.empty() : candidates.stream().findFirst());
  }

  private Optional<SourcePlan> planKnown(FoundSource source, KnownSource known) throws IOException {
    SourceRecord origin = known.origin();
    if (!isSameFile(origin.path(), source.location())) {
      SourceFormat before = FormatRegistry.of(origin.path()).orElse(source.format());
      if (FormatRegistry.BEST_TYPED_FIRST.compare(before, source.format()) < 0
          && SourceLocation.exists(origin.path())) {
        report.tell(SourceFinder.betterTwin(source, origin.path()));
        return Optional.empty();
      }
      return Optional.of(compare(source, known, Summary.Status.CHANGED));
    }
    boolean untouched =
        origin.bytes() == source.bytes() && origin.location().modified() == source.modified();
    return Optional.of(
        compare(
            source,
            known,
            untouched || hasSameBytes(source, origin)
                ? Summary.Status.UNCHANGED
                : Summary.Status.CHANGED));
  }

  private Optional<KnownSource> moved(FoundSource source) throws IOException {
    SourcePlacement now = PathNaming.DEFAULT.place(source.location(), null);
    List<KnownSource> gone = new ArrayList<>();
    for (KnownSource known :
        byName.getOrDefault(String.valueOf(source.location().getFileName()), List.of())) {
      Path old = known.origin().path();
      boolean samePart =
          known.key().equals(key(source)) || PathNaming.DEFAULT.place(old, null).equals(now);
      if (samePart
          && !claimed.contains(known.origin().id())
          && !SourceLocation.exists(old)
          && hasSameBytes(source, known.origin())) {
        gone.add(known);
      }
    }
    Optional<KnownSource> moved = inItsPart(source, gone);
    moved.ifPresent(known -> claimed.add(known.origin().id()));
    return moved;
  }

  /** Given how its bytes compare, a source is also changed if it is to be read in another way. */
  private SourcePlan compare(FoundSource source, KnownSource known, Summary.Status bytes) {
    SourceRecord origin = known.origin();
    ReadSettings settings = settings(source, origin.options());
    FoundSource placed =
        known.key().equals(key(source))
            ? source
            : source.placed(
                new SourcePlacement(
                    known.key().register(),
                    known.key().year(),
                    origin.period(),
                    origin.delivery(),
                    source.placement().keys()));
    SourceRecord.Location here =
        new SourceRecord.Location(source.location().toString(), source.modified());
    if (bytes != Summary.Status.CHANGED && !here.equals(origin.location())) {
      origin = origin.at(here);
      relocations.put(origin);
    }
    return new SourcePlan(
        placed,
        settings.equals(origin.options()) ? bytes : Summary.Status.CHANGED,
        settings,
        origin);
  }

  private ReadSettings settings(FoundSource source, ReadSettings remembered) {
    return source.settings(remembered, options.reading());
  }

  private static boolean hasSameBytes(FoundSource source, SourceRecord origin) throws IOException {
    return origin.bytes() == source.bytes()
        && origin.fingerprint().equals(source.holding().fingerprint());
  }

  private boolean mayWrite(PartKey key, List<FoundSource> sources) {
    PartInventory.ForeignFile foreign = inventory.foreignFile(key).orElse(null);
    if (foreign == null) {
      return true;
    }
    if (sources.stream().anyMatch(source -> isSameFile(source.location(), foreign.file()))) {
      report.fail(
          foreign.file(),
          failure(
              "source-in-the-way",
              "this source lies where its part would be written. Choose another folder with -o"));
      return false;
    }
    if (!options.overwrite()) {
      report.fail(
          foreign.file(),
          failure(
              "foreign-file",
              foreign.why(),
              ", so ",
              key,
              " was not written over it. --overwrite replaces it"));
    }
    return options.overwrite();
  }

  private static PartKey key(FoundSource source) {
    return new PartKey(source.register(), source.year());
  }
}
