package dev.annals.internal.store.plan;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.function.BinaryOperator.maxBy;
import static java.util.function.Function.identity;

import dev.annals.BuildOptions;
import dev.annals.Duplicates;
import dev.annals.Summary;
import dev.annals.internal.base.io.PathSpellings;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.ShellCommands;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.ChosenSheet;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.PathNaming;
import dev.annals.internal.source.discover.SourceFinder;
import dev.annals.internal.source.discover.SourceLocation;
import dev.annals.internal.source.discover.SourcePlacement;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.source.read.ReadSetting;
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
import java.util.Objects;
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
  private SourceOrders orders = SourceOrders.NONE;
  private final PathSpellings spellings = new PathSpellings();
  private final Map<String, List<KnownSource>> byIdentity = new HashMap<>();
  private final Map<String, List<KnownSource>> byName = new HashMap<>();

  /** The ids of the known sources that this run has already found at a new path. */
  private final Set<String> claimed = new HashSet<>();

  private final List<SourceMoves.Move> moves = new ArrayList<>();

  /** The settings of the sheet that each register got last. */
  private final Map<String, SourceRecord> lastSheets = new HashMap<>();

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
        if (SourceLocation.isSheet(known.origin().path())) {
          lastSheets.merge(
              part.key().register(), known.origin(), maxBy(comparingLong(SourceRecord::since)));
        }
      }
    }
  }

  public BuildPlanner following(SourceOrders given) {
    orders = given;
    return this;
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
    retireWholeWorkbooks(sources);
    if (options.dryRun()) {
      SourceMoves.tell(moves, false, report);
    }
    List<PartPlan> plans = new ArrayList<>();
    byPart.forEach(
        (key, planned) -> {
          Optional<StoredPart> existing = inventory.part(key);
          Duplicates policy =
              options
                  .duplicates()
                  .or(() -> orders.policy(key))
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

  /** The sources that the plans put in another part than the store has them in. */
  public List<SourceMoves.Move> moves() {
    return List.copyOf(moves);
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
    List<KnownSource> atSamePlace = atSamePlace(source);
    List<KnownSource> candidates = atSamePlace.isEmpty() ? gone(source) : atSamePlace;
    Optional<KnownSource> same = inItsPart(source, candidates);
    List<KnownSource> elsewhere =
        candidates.stream()
            .filter(known -> !same.equals(Optional.of(known)) && readsSameSheet(source, known))
            .limit(atSamePlace.isEmpty() && same.isPresent() ? 0 : Long.MAX_VALUE)
            .toList();
    if (source.placement().moves()) {
      elsewhere.forEach(known -> move(known, source));
    } else if (same.isEmpty() && !atSamePlace.isEmpty()) {
      elsewhere.forEach(known -> warnOfBothParts(source, known));
    }
    if (same.isPresent()) {
      claimed.add(same.get().origin().id());
      return atSamePlace.isEmpty()
          ? Optional.of(compare(source, same.get(), Summary.Status.MOVED))
          : planKnown(source, same.get());
    }
    ReadSettings remembered =
        source.placement().moves() && !elsewhere.isEmpty()
            ? elsewhere.get(0).origin().options()
            : ofEarlierSheets(source);
    return Optional.of(
        new SourcePlan(source, Summary.Status.NEW, settings(source, remembered), null));
  }

  /** What the store has of this very source, also under the names that earlier runs gave it. */
  private List<KnownSource> atSamePlace(FoundSource source) {
    List<KnownSource> known = new ArrayList<>(knownAt(source.location()));
    if (source.sheet() != null) {
      knownAt(source.holding().location()).stream()
          .filter(whole -> readsSameSheet(source, whole))
          .forEach(known::add);
    }
    if (known.isEmpty() && source.holding().member() != null) {
      // Format version 1 has _ for each letter that a zip archive wrote in a DOS code page.
      Path archive = source.holding().file();
      String name = archive.relativize(source.location()).toString();
      knownAt(archive.resolve(name.replaceAll("[^\\p{ASCII}]", "_"))).stream()
          .filter(old -> old.origin().bytes() == source.bytes())
          .filter(old -> !claimed.contains(old.origin().id()))
          .forEach(known::add);
    }
    return known;
  }

  private List<KnownSource> knownAt(Path location) {
    return byIdentity.getOrDefault(sourceIdentity(location), List.of());
  }

  /** Whether a source that the store has from this file is of the sheet that is wanted now. */
  private boolean readsSameSheet(FoundSource source, KnownSource known) {
    ReadSettings before = known.origin().options();
    ChosenSheet chosen = source.chosen();
    return chosen != null
        ? chosen.isMeantBy(before.get(ReadSetting.SHEET))
        : settings(source, before).get(ReadSetting.SHEET).equals(before.get(ReadSetting.SHEET));
  }

  /** Next year's sheets are read as this year's were, when no option names a sheet. */
  private ReadSettings ofEarlierSheets(FoundSource source) {
    SourceRecord last = lastSheets.get(source.register());
    return last == null
            || source.sheet() == null
            || options.plan().isPresent()
            || source.askedSheet(options.reading()).isPresent()
        ? ReadSettings.DEFAULT
        : last.options();
  }

  private void move(KnownSource known, FoundSource source) {
    claimed.add(known.origin().id());
    moves.add(
        new SourceMoves.Move(
            new SourceMoves.Place(known.key(), known.origin().location().path()),
            new SourceMoves.Place(key(source), source.location().toString())));
  }

  /** A workbook whose sheets become sources leaves the store, also if its own sheet is excluded. */
  private void retireWholeWorkbooks(List<FoundSource> sources) {
    for (FoundSource source : sources) {
      if (source.sheet() != null && source.placement().moves() && isEverySheet(source)) {
        knownAt(source.holding().location()).stream()
            .filter(whole -> !claimed.contains(whole.origin().id()))
            .forEach(whole -> move(whole, source));
      }
    }
  }

  private boolean isEverySheet(FoundSource source) {
    return source.askedSheet(options.reading()).filter(ChosenSheet::meansAll).isPresent();
  }

  private void warnOfBothParts(FoundSource source, KnownSource known) {
    report.tell(
        warning(
            "source-in-two-parts",
            source.path()
                + " goes to "
                + key(source)
                + ", and its rows also stay in "
                + known.key()
                + " until you run "
                + removeCommand(known)));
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
    boolean toldYear =
        source.placement().moves()
            || options.yearPattern().isPresent()
            || options.plan().isPresent();
    return candidates.stream()
        .filter(known -> known.key().equals(key(source)))
        .findFirst()
        .or(
            () ->
                candidates.stream()
                    .filter(known -> !toldYear)
                    .filter(
                        known ->
                            options.register().isEmpty()
                                || known.key().register().equals(source.register()))
                    .findFirst());
  }

  private Optional<SourcePlan> planKnown(FoundSource source, KnownSource known) throws IOException {
    SourceRecord origin = known.origin();
    if (!isSameFile(origin.path(), source.location())) {
      SourceFormat before = FormatRegistry.of(origin.path()).orElse(source.format());
      if (FormatRegistry.rank(before, origin.path()) < source.rank()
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

  /** The sources of this name and these bytes whose files are no longer where they were. */
  private List<KnownSource> gone(FoundSource source) throws IOException {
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
    return gone;
  }

  /** Given how its bytes compare, a source is also changed if it is to be read in another way. */
  private SourcePlan compare(FoundSource source, KnownSource known, Summary.Status bytes) {
    SourceRecord origin = known.origin();
    ReadSettings settings = settings(source, origin.options());
    boolean hasNewPeriod =
        (source.placement().moves() || options.plan().isPresent())
            && !Objects.equals(origin.period(), source.period());
    FoundSource placed =
        known.key().equals(key(source))
                && (hasNewPeriod || Objects.equals(origin.period(), source.period()))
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
        OutdatedSources.wasReadWith(settings, origin, source.format()) && !hasNewPeriod
            ? bytes
            : Summary.Status.CHANGED,
        settings,
        origin);
  }

  private ReadSettings settings(FoundSource source, ReadSettings remembered) {
    return source.settings(orders.settings(source).orElse(remembered), options.reading());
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
