package dev.annals.internal.run;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.duckdb.MemoryBudget;
import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.harmonise.update.DatabaseUpdater;
import dev.annals.internal.store.convert.PlanExecutor;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartPublisher;
import dev.annals.internal.store.files.RunLog;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoreLock;
import dev.annals.internal.store.plan.PartPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change to a store, from taking its lock to describing the result. */
final class StoreTransaction implements AutoCloseable {
  final PartInventory inventory;
  final MovedSources relocations;

  private final StoreLayout layout;
  private final BuildOptions options;
  private final SummaryBuilder report;
  private final StoreLock lock;
  private final RunLog log;

  StoreTransaction(StoreLayout layout, BuildOptions options, SummaryBuilder report)
      throws IOException {
    this.layout = layout;
    this.options = options;
    this.report = report;
    lock = StoreLock.acquire(layout);
    try {
      inventory = PartInventory.latest(layout);
      relocations = new MovedSources(layout);
      log = new RunLog(layout, report);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  void convert(List<PartPlan> plans) throws IOException {
    log.catchUp();
    new PlanExecutor(layout, lock.work(), relocations, options)
        .convert(
            plans,
            inventory,
            ofPart -> {
              report.add(ofPart);
              log.catchUp();
            });
  }

  /** Publishes what waits in a store that has no database. */
  void publish() throws IOException {
    new PartPublisher(layout).settle(inventory);
  }

  /** Publishes what waits, and updates the database, which it makes if need be. */
  void describe(@Nullable DictionaryEdit edit, @Nullable String only, boolean afresh) {
    try (DuckDbSession session = open()) {
      MemoryBudget budget = new MemoryBudget(options.memory());
      budget.limit(session, budget.threads());
      new DatabaseUpdater(session, layout, options, report)
          .update(inventory, relocations, edit, only, afresh);
    } catch (IOException | AnnalsException e) {
      throw Phrases.about(layout.database(), e);
    }
  }

  @Override
  public void close() throws IOException {
    log.close();
    lock.close();
  }

  /**
   * A database is made elsewhere and moved in, since DuckDB cannot open one whose making was
   * interrupted.
   */
  private DuckDbSession open() throws IOException {
    if (!Files.exists(layout.database())) {
      Path draft = lock.work().resolve(layout.database().getFileName());
      DuckDbOpener.forWriting(draft).close();
      Files.deleteIfExists(Path.of(layout.database() + ".wal"));
      DurableFiles.move(draft, layout.database());
    }
    return DuckDbOpener.forWriting(layout.database());
  }
}
