package dev.annals.internal.run;

import dev.annals.BuildOptions;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.PlacingMemory;
import dev.annals.internal.source.discover.PlanFile;
import dev.annals.internal.source.discover.SourceFinder;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.plan.RememberedPlacing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/** Finds a run's sources among its inputs or in its plan, with what the store remembers. */
record SourceSearch(StoreLayout layout, BuildOptions options, SummaryBuilder summary) {

  /** Also adds to the rules what the options say, and what the names have shown. */
  List<FoundSource> find(List<Path> inputs, RememberedPlacing placing) {
    PlacingMemory memory =
        new PlacingMemory(
            placing.rules(),
            this::storedLocations,
            options.dryRun() ? null : layout.state().resolve("work"));
    options.placing().forgotten().forEach(rule -> memory.forget(rule, summary));
    List<FoundSource> sources =
        options.plan().isPresent()
            ? PlanFile.sources(
                options.plan().get(),
                options,
                new OwnFiles(layout, List.of(layout.root())),
                memory,
                summary)
            : SourceFinder.find(inputs, options, new OwnFiles(layout, inputs), memory, summary);
    placing.set(memory.rules());
    return sources;
  }

  private Collection<Path> storedLocations() {
    try {
      MovedSources relocations = new MovedSources(layout);
      return PartInventory.latest(layout).parts().stream()
          .flatMap(part -> part.provenance().sources().stream())
          .map(entry -> relocations.current(entry.origin()).path())
          .toList();
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
  }
}
