package dev.annals.internal.convert;

import dev.annals.BuildOptions;
import dev.annals.internal.plan.PartPlan;
import dev.annals.internal.read.Workbench;
import dev.annals.internal.report.Report;
import dev.annals.internal.store.Inventory;
import dev.annals.internal.store.Publisher;
import dev.annals.internal.store.Relocations;
import dev.annals.internal.store.StoreLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;

/** Carries out the plans of a run, several register-years at a time. */
public final class Converter {
  /** Each thread holds a row group in memory, and beyond this many the disk is the limit. */
  private static final int MAX_THREADS = 16;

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

  /** Adds the parts that it writes to the inventory. */
  public void convert(List<PartPlan> plans, Inventory inventory, Report report) throws IOException {
    List<PartPlan> due =
        plans.stream().filter(plan -> !plan.toRead().isEmpty() || plan.rejoins()).toList();
    if (due.isEmpty()) {
      return;
    }
    Meter meter =
        new Meter(options.progress(), due.stream().mapToLong(PartPlan::bytesToRead).sum());
    try (Workbench bench = new Workbench(work);
        Threads writers =
            new Threads(Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors()));
        Threads workers = new Threads(options.workers())) {
      Tools tools =
          new Tools(
              bench,
              relocations,
              new PieceWriter(bench, writers, meter),
              new EarlierPieces(layout, bench),
              new PartWriter(bench, new Publisher(layout)));
      List<Future<PartJob.Outcome>> jobs =
          due.stream().map(plan -> workers.submit(new PartJob(plan, tools)::run)).toList();
      for (Future<PartJob.Outcome> job : jobs) {
        PartJob.Outcome outcome = Threads.await(job);
        report.add(outcome.report());
        if (outcome.written() != null) {
          inventory.put(outcome.written());
        }
      }
    }
  }
}
