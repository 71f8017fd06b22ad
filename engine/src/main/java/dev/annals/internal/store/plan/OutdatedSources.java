package dev.annals.internal.store.plan;

import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Objects.requireNonNull;

import dev.annals.AnnalsException;
import dev.annals.Summary;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.SourceFinder;
import dev.annals.internal.source.discover.SourceLocation;
import dev.annals.internal.source.discover.SourcePlacement;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceFormat;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.files.StoredPart;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Finds the sources whose format's reading has been corrected since they were converted, and has
 * them read again, whether or not they are among a run's inputs.
 */
public final class OutdatedSources {
  private final MovedSources relocations;
  private final SortedMap<PartKey, PartPlan> plans = new TreeMap<>();
  private final Set<String> readAgain = new LinkedHashSet<>();
  private final Set<String> outOfReach = new LinkedHashSet<>();

  private OutdatedSources(List<PartPlan> planned, MovedSources relocations) {
    this.relocations = relocations;
    planned.forEach(plan -> plans.put(plan.key(), plan));
  }

  /** Whether an earlier release may have misread the source. */
  public static boolean includes(SourceRecord source) {
    return format(source)
        .filter(source.options()::predates)
        .filter(format -> format.mayHaveMisread(source.path()))
        .isPresent();
  }

  /** Whether a source was read with these settings, but for a correction that cannot affect it. */
  static boolean wasReadWith(ReadSettings settings, SourceRecord source, SourceFormat format) {
    return settings.equals(source.options())
        || (settings.equals(source.options().revised(format))
            && !format.mayHaveMisread(source.path()));
  }

  /** Returns the plans with the store's outdated sources added, and says which those are. */
  public static List<PartPlan> addTo(
      List<PartPlan> planned,
      PartInventory inventory,
      MovedSources relocations,
      SummaryBuilder summary) {
    OutdatedSources outdated = new OutdatedSources(planned, relocations);
    inventory.parts().forEach(outdated::plan);
    if (!outdated.readAgain.isEmpty()) {
      summary.tell(
          note(
              "reading-corrected",
              "Reading again, since an earlier release may have misread them: ",
              Phrases.some(List.copyOf(outdated.readAgain))));
    }
    if (!outdated.outOfReach.isEmpty()) {
      summary.tell(
          warning(
              "reading-outdated",
              "An earlier release may have misread these sources, which are gone or have changed,"
                  + " so their rows stay as they are: ",
              Phrases.some(List.copyOf(outdated.outOfReach)),
              ". A build of the folder where they now are reads them again"));
    }
    return outdated.readAgain.isEmpty() ? planned : List.copyOf(outdated.plans.values());
  }

  private void plan(StoredPart part) {
    for (PartProvenance.SourceEntry entry : part.provenance().sources()) {
      SourceRecord origin = relocations.current(entry.origin());
      if (includes(origin)) {
        (isPlanned(part, origin) || add(part, origin) ? readAgain : outOfReach)
            .add(origin.path().toString());
      }
    }
  }

  private static Optional<SourceFormat> format(SourceRecord source) {
    Path path = source.path();
    Path file = SourceLocation.isSheet(path) ? requireNonNull(path.getParent()) : path;
    return FormatRegistry.of(file)
        .map(named -> FormatRegistry.readAs(named, file, source.options()));
  }

  /** An input of the run is read again anyway, since its settings hold the revision. */
  private boolean isPlanned(StoredPart part, SourceRecord origin) {
    PartPlan plan = plans.get(part.key());
    return plan != null
        && plan.sources().stream()
            .anyMatch(source -> source.known() != null && source.known().id().equals(origin.id()));
  }

  /** Plans the source with the options that it had, and returns whether it is still there. */
  private boolean add(StoredPart part, SourceRecord origin) {
    FoundSource found = unchanged(origin).orElse(null);
    if (found == null) {
      return false;
    }
    PartKey key = part.key();
    PartPlan plan =
        plans.getOrDefault(
            key, new PartPlan(key, part, List.of(), part.provenance().duplicates(), Set.of()));
    SourcePlacement placement =
        new SourcePlacement(
            key.register(),
            key.year(),
            origin.period(),
            origin.delivery(),
            found.placement().keys());
    List<SourcePlan> sources = new ArrayList<>(plan.sources());
    sources.add(
        new SourcePlan(
            found.placed(placement),
            Summary.Status.CHANGED,
            origin.options().revised(format(origin).orElseThrow()),
            origin));
    plans.put(key, new PartPlan(key, part, sources, plan.duplicates(), plan.removed()));
    return true;
  }

  /** A file with other bytes is a new delivery, which only a build that names it may take in. */
  private static Optional<FoundSource> unchanged(SourceRecord origin) {
    try {
      Optional<FoundSource> found = SourceFinder.at(origin.path());
      return found.isPresent() && found.get().holding().fingerprint().equals(origin.fingerprint())
          ? found
          : Optional.empty();
    } catch (IOException | AnnalsException unreadable) {
      return Optional.empty();
    }
  }
}
