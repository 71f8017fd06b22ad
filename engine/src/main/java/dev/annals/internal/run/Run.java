package dev.annals.internal.run;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.Summary;
import dev.annals.internal.convert.Converter;
import dev.annals.internal.dictionary.Catalog;
import dev.annals.internal.discover.Discovery;
import dev.annals.internal.discover.Source;
import dev.annals.internal.duckdb.Databases;
import dev.annals.internal.duckdb.Session;
import dev.annals.internal.plan.PartPlan;
import dev.annals.internal.plan.Planner;
import dev.annals.internal.plan.SourcePlan;
import dev.annals.internal.report.Report;
import dev.annals.internal.report.Words;
import dev.annals.internal.store.Inventory;
import dev.annals.internal.store.Publisher;
import dev.annals.internal.store.Relocations;
import dev.annals.internal.store.StoreLayout;
import dev.annals.internal.store.StoreLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One build or conversion: discover, plan, convert, publish, describe. */
public final class Run {
  private final List<Path> inputs;
  private final StoreLayout layout;
  private final BuildOptions options;
  private final Report report = new Report();

  private Run(List<Path> inputs, Path store, BuildOptions options) {
    this.inputs = inputs;
    this.layout = StoreLayout.at(store);
    this.options = options;
  }

  public static Summary build(List<Path> inputs, Path store, BuildOptions options) {
    return new Run(inputs, store, options).run(true);
  }

  public static Summary convert(List<Path> inputs, Path store, BuildOptions options) {
    return new Run(inputs, store, options).run(false);
  }

  private Summary run(boolean makeDatabase) {
    try {
      if (inputs.isEmpty()
          && !Files.exists(layout.database())
          && Inventory.latest(layout).parts().isEmpty()) {
        throw new AnnalsException(
            layout.root() + " is not a store, and no input was given to make it from");
      }
      List<Source> sources = Discovery.find(inputs, options, new OwnFiles(layout, inputs), report);
      if (options.dryRun()) {
        plan(sources, Inventory.latest(layout), new Relocations(layout));
      } else if (!sources.isEmpty() || inputs.isEmpty()) {
        change(sources, makeDatabase);
      }
      return report;
    } catch (IOException e) {
      throw Words.about(layout.root(), e);
    }
  }

  private void change(List<Source> sources, boolean makeDatabase) throws IOException {
    try (StoreLock lock = StoreLock.acquire(layout)) {
      Inventory inventory = Inventory.latest(layout);
      Relocations relocations = new Relocations(layout);
      List<PartPlan> plans = plan(sources, inventory, relocations);
      relocations.save();
      new Converter(layout, lock.work(), relocations, options).convert(plans, inventory, report);
      if (Files.exists(layout.database()) || (makeDatabase && !inventory.parts().isEmpty())) {
        describe(inventory, relocations);
      } else {
        new Publisher(layout).settle(inventory);
      }
    }
  }

  private List<PartPlan> plan(List<Source> sources, Inventory inventory, Relocations relocations) {
    List<PartPlan> plans = new Planner(inventory, relocations, options, report).plan(sources);
    for (SourcePlan plan : plans.stream().flatMap(part -> part.sources().stream()).toList()) {
      if (options.dryRun() || !plan.status().isRead()) {
        report.source(
            plan.source(),
            plan.status(),
            plan.status().isRead() || plan.known() == null ? 0 : plan.known().rows());
      }
    }
    return plans;
  }

  private void describe(Inventory inventory, Relocations relocations) {
    try (Session session = Databases.forWriting(layout.database())) {
      new Catalog(session, layout, options, report).update(inventory, relocations);
    } catch (IOException | AnnalsException e) {
      report.fail(
          layout.database(),
          Words.cause(e, layout.database())
              + ". What was converted is kept, and the next build of this store finishes the job");
    }
  }
}
