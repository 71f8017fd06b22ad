package dev.annals.internal.store.convert;

import dev.annals.BuildOptions;
import dev.annals.internal.base.duckdb.Budget;
import dev.annals.internal.base.message.Report;
import dev.annals.internal.source.read.Workbench;
import dev.annals.internal.store.files.Inventory;
import dev.annals.internal.store.files.Publisher;
import dev.annals.internal.store.files.Relocations;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.plan.PartPlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Carries out the plans of a run, several sources at a time. */
public final class Converter {

  /** What the jobs of one run share. */
  record Tools(
      Workbench bench,
      Relocations relocations,
      PieceWriter pieces,
      EarlierPieces earlier,
      PartWriter parts) {}

  private final StoreLayout layout;
  private final Path work;
  private final Relocations relocations;
  private final BuildOptions options;

  public Converter(StoreLayout layout, Path work, Relocations relocations, BuildOptions options) {
    this.layout = layout;
    this.work = work;
    this.relocations = relocations;
    this.options = options;
  }

  /**
   * Adds the parts that it writes to the inventory, and tells of each in the order of the plans.
   */
  public void convert(List<PartPlan> plans, Inventory inventory, Consumer<Report> told)
      throws IOException {
    List<PartPlan> due =
        plans.stream().filter(plan -> !plan.toRead().isEmpty() || plan.rejoins()).toList();
    if (due.isEmpty()) {
      return;
    }
    Meter meter =
        new Meter(options.progress(), due.stream().mapToLong(PartPlan::bytesToRead).sum());
    try (Workbench bench = new Workbench(work, new Budget(options.memory()));
        Threads writers = new Threads(bench.threads());
        Threads workers = new Threads(options.workers())) {
      Tools tools =
          new Tools(
              bench,
              relocations,
              new PieceWriter(bench, writers, meter),
              new EarlierPieces(layout, bench),
              new PartWriter(bench, new Publisher(layout)));
      for (Future<PartJob.Outcome> job :
          due.stream().map(plan -> new PartJob(plan, tools).start(workers)).toList()) {
        PartJob.Outcome outcome = Threads.await(job);
        told.accept(outcome.report());
        if (outcome.written() != null) {
          inventory.put(outcome.written());
        }
      }
    }
  }
}
