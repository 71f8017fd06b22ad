package dev.annals.internal.store.doubts;

import static dev.annals.internal.base.message.UserNotice.warning;
import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.stream.Collectors.toSet;

import dev.annals.BuildOptions;
import dev.annals.Summary;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.PlacingRules;
import dev.annals.internal.source.discover.SourceLocation;
import dev.annals.internal.source.discover.SourceName;
import dev.annals.internal.source.discover.SourcePlacement;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.store.plan.PartPlan;
import dev.annals.internal.store.plan.SourcePlan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Looks over a run's new sources once they are converted. It reads no file: the names and the
 * columns that the parts' footers list are enough.
 */
public final class PlacingDoubts {
  private record PathInPart(PartKey part, Path location) {}

  private final BuildOptions options;
  private final PlacingRules rules;
  private final SummaryBuilder summary;

  public PlacingDoubts(BuildOptions options, PlacingRules rules, SummaryBuilder summary) {
    this.options = options;
    this.rules = rules;
    this.summary = summary;
  }

  public void tell(List<PartPlan> plans, PartInventory inventory, MovedSources relocations) {
    List<SourcePlan> planned = plans.stream().flatMap(plan -> plan.sources().stream()).toList();
    tellOfRewrittenFolders(plans, inventory, relocations);
    if (options.plan().isPresent()
        || options.register().isPresent()
        || planned.stream().noneMatch(plan -> plan.status() == Summary.Status.NEW)) {
      return;
    }
    List<PlacedSource> sources = new ArrayList<>(placed(planned, inventory, relocations));
    setAside(new DateDoubts(rules, summary).tell(sources), sources);
    setAside(new WaveDoubts(rules, summary).tell(sources), sources);
    RegisterDoubts registers = new RegisterDoubts(rules, summary);
    registers.tellOfMixedTables(sources);
    registers.tellOfCodedFiles(sources);
    registers.tellOfRenamedFiles(sources);
  }

  /**
   * Warns of a folder that has both new and lost files. Spark names its files anew each time that
   * it writes a folder, so none replaces another.
   */
  private void tellOfRewrittenFolders(
      List<PartPlan> plans, PartInventory inventory, MovedSources relocations) {
    for (PartPlan plan : plans) {
      Set<Path> folders =
          plan.sources().stream()
              .filter(one -> one.status() == Summary.Status.NEW && one.source().name().isChunk())
              .map(one -> one.source().location().resolveSibling(""))
              .collect(toSet());
      List<Path> gone =
          inventory.part(plan.key()).stream()
              .flatMap(part -> part.provenance().sources().stream())
              .map(entry -> relocations.current(entry.origin()).path())
              .filter(
                  path -> folders.contains(path.resolveSibling("")) && !SourceLocation.exists(path))
              .toList();
      if (!gone.isEmpty()) {
        summary.tell(
            warning(
                    "data-set-rewritten",
                    gone.get(0).getParent() + " has new files, and has lost ",
                    Phrases.count(gone.size(), "file"),
                    " whose rows stay in the store. If it was written again, its rows now count"
                        + " twice: take the year out with annals remove --years, and build again")
                .about(plan.key()));
      }
    }
  }

  /** The printed command moves these sources, so it must not also name their present registers. */
  private void setAside(Collection<PlacedSource> moving, List<PlacedSource> sources) {
    sources.removeAll(Set.copyOf(moving));
    summary.withdrawRemedies(moving.stream().map(PlacedSource::register).collect(toSet()));
  }

  private static List<PlacedSource> placed(
      List<SourcePlan> planned, PartInventory inventory, MovedSources relocations) {
    Map<PathInPart, PartProvenance.SourceEntry> stored = new LinkedHashMap<>();
    for (StoredPart part : inventory.parts()) {
      for (PartProvenance.SourceEntry entry : part.provenance().sources()) {
        stored.put(new PathInPart(part.key(), relocations.current(entry.origin()).path()), entry);
      }
    }
    List<PlacedSource> sources = new ArrayList<>();
    for (SourcePlan plan : planned) {
      FoundSource source = plan.source();
      PartProvenance.SourceEntry entry =
          stored.remove(
              new PathInPart(new PartKey(source.register(), source.year()), source.location()));
      sources.add(
          new PlacedSource(
              source.path(),
              source.name(),
              source.placement(),
              entry == null ? Set.of() : columns(entry.origin()),
              plan.status() == Summary.Status.NEW
                  ? PlacedSource.Presence.NEW
                  : PlacedSource.Presence.KNOWN,
              entry != null && entry.kept() < entry.origin().rows()));
    }
    stored.forEach(
        (where, entry) -> {
          if (SourceLocation.exists(where.location())) {
            sources.add(notInRun(where, entry.origin()));
          }
        });
    return sources;
  }

  private static PlacedSource notInRun(PathInPart where, SourceRecord origin) {
    SourceName name = SourceName.of(where.location(), null);
    SourcePlacement place =
        name.placement().in(where.part().register()).at(where.part().year(), origin.period());
    return new PlacedSource(
        where.location(), name, place, columns(origin), PlacedSource.Presence.NOT_IN_RUN, false);
  }

  private static Set<String> columns(SourceRecord origin) {
    return origin.columns().stream()
        .map(column -> fold(column.name()).toLowerCase(Locale.ROOT))
        .collect(toSet());
  }
}
