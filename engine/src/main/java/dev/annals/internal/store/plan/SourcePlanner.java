package dev.annals.internal.store.plan;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.BuildOptions;
import dev.annals.Summary;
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
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.plan.KnownSources.KnownSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Decides whether a source is new, changed, unchanged or only moved, and which part it goes to. */
final class SourcePlanner {
  private final Path store;
  private final KnownSources stored;
  private final MovedSources relocations;
  private final BuildOptions options;
  private final SummaryBuilder summary;
  private SourceOrders orders = SourceOrders.NONE;

  /** The ids of the known sources that this run has already found at a new path. */
  private final Set<String> claimed = new HashSet<>();

  private final List<SourceMoves.Move> moves = new ArrayList<>();

  SourcePlanner(
      Path store,
      KnownSources stored,
      MovedSources relocations,
      BuildOptions options,
      SummaryBuilder summary) {
    this.store = store;
    this.stored = stored;
    this.relocations = relocations;
    this.options = options;
    this.summary = summary;
  }

  void follow(SourceOrders given) {
    orders = given;
  }

  /** The sources planned so far that go to another part than the store has them in. */
  List<SourceMoves.Move> moves() {
    return List.copyOf(moves);
  }

  /** Returns nothing for a file that the store has in a better format. */
  Optional<SourcePlan> plan(FoundSource source) throws IOException {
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
    List<KnownSource> known = new ArrayList<>(stored.at(source.location()));
    if (source.sheet() != null) {
      stored.at(source.holding().location()).stream()
          .filter(whole -> readsSameSheet(source, whole))
          .forEach(known::add);
    }
    if (known.isEmpty() && source.holding().member() != null) {
      // Format version 1 has _ for each letter that a zip archive wrote in a DOS code page.
      Path archive = source.holding().file();
      String name = archive.relativize(source.location()).toString();
      stored.at(archive.resolve(name.replaceAll("[^\\p{ASCII}]", "_"))).stream()
          .filter(old -> old.origin().bytes() == source.bytes())
          .filter(old -> !claimed.contains(old.origin().id()))
          .forEach(known::add);
    }
    return known;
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
    SourceRecord last = stored.lastSheet(source.register());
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
  void retireWholeWorkbooks(List<FoundSource> sources) {
    for (FoundSource source : sources) {
      if (source.sheet() != null && source.placement().moves() && isEverySheet(source)) {
        stored.at(source.holding().location()).stream()
            .filter(whole -> !claimed.contains(whole.origin().id()))
            .forEach(whole -> move(whole, source));
      }
    }
  }

  private boolean isEverySheet(FoundSource source) {
    return source.askedSheet(options.reading()).filter(ChosenSheet::meansAll).isPresent();
  }

  private void warnOfBothParts(FoundSource source, KnownSource known) {
    summary.tell(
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
    if (!stored.isSameFile(origin.path(), source.location())) {
      SourceFormat before = FormatRegistry.of(origin.path()).orElse(source.format());
      if (FormatRegistry.rank(before, origin.path()) < source.rank()
          && SourceLocation.exists(origin.path())) {
        summary.tell(SourceFinder.betterTwin(source, origin.path()));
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
    for (KnownSource known : stored.namedAs(source.location())) {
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

  static PartKey key(FoundSource source) {
    return new PartKey(source.register(), source.year());
  }
}
