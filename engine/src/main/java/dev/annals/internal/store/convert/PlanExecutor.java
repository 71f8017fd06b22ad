package dev.annals.internal.store.convert;

import dev.annals.BuildOptions;
import dev.annals.internal.base.duckdb.MemoryBudget;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.plan.PartPlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Carries out the plans of a run, several sources at a time. */
public final class PlanExecutor {

  /** What the jobs of one run share. */
  record Tools(
      ReadContext context,
      MovedSources relocations,
      PieceWriter pieces,
      EarlierPieces earlier,
      PartWriter parts) {}

  private final StoreLayout layout;
  private final Path work;
  private final MovedSources relocations;
  private final BuildOptions options;

  public PlanExecutor(
      StoreLayout layout, Path work, MovedSources relocations, BuildOptions options) {
    this.layout = layout;
    this.work = work;
    this.relocations = relocations;
    this.options = options;
  }

  /**
   * Adds the parts that it writes to the inventory, and tells of each in the order of the plans.
   *
   * @return false if the disk failed a write
   */
  public boolean convert(
      List<PartPlan> plans, PartInventory inventory, Consumer<SummaryBuilder> told)
      throws IOException {
    List<PartPlan> due =
        plans.stream().filter(plan -> !plan.toRead().isEmpty() || plan.rejoins()).toList();
    if (due.isEmpty()) {
      return true;
    }
    boolean diskIsSound = true;
    ProgressMeter meter =
        new ProgressMeter(options.progress(), due.stream().mapToLong(PartPlan::bytesToRead).sum());
    try (ReadContext context = new ReadContext(work, new MemoryBudget(options.memory()));
        WorkerPool writers = new WorkerPool(context.threads());
        WorkerPool workers = new WorkerPool(options.workers())) {
      Tools tools =
          new Tools(
              context,
              relocations,
              new PieceWriter(context, writers, meter),
              new EarlierPieces(layout, context),
              new PartWriter(context, layout));
      for (Future<PartJob.Outcome> job :
          due.stream().map(plan -> new PartJob(plan, tools).start(workers)).toList()) {
        PartJob.Outcome outcome = WorkerPool.await(job);
        told.accept(outcome.summary());
        diskIsSound &= !outcome.diskFailed();
        if (outcome.written() != null) {
          inventory.put(outcome.written());
        }
      }
    }
    return diskIsSound;
  }
}
