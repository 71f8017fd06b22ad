package dev.annals.internal.run;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.internal.base.duckdb.Budget;
import dev.annals.internal.base.duckdb.Databases;
import dev.annals.internal.base.duckdb.Session;
import dev.annals.internal.base.message.Report;
import dev.annals.internal.base.message.Words;
import dev.annals.internal.harmonise.checks.Edit;
import dev.annals.internal.harmonise.update.Catalog;
import dev.annals.internal.store.convert.Converter;
import dev.annals.internal.store.files.Inventory;
import dev.annals.internal.store.files.Publisher;
import dev.annals.internal.store.files.Relocations;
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
final class Update implements AutoCloseable {
  final Inventory inventory;
  final Relocations relocations;

  private final StoreLayout layout;
  private final BuildOptions options;
  private final Report report;
  private final StoreLock lock;
  private final RunLog log;

  Update(StoreLayout layout, BuildOptions options, Report report) throws IOException {
    this.layout = layout;
    this.options = options;
    this.report = report;
    lock = StoreLock.acquire(layout);
    try {
      inventory = Inventory.latest(layout);
      relocations = new Relocations(layout);
      log = new RunLog(layout, report);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  void convert(List<PartPlan> plans) throws IOException {
    log.catchUp();
    new Converter(layout, lock.work(), relocations, options)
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
    new Publisher(layout).settle(inventory);
  }

  /** Publishes what waits, and updates the database, which it makes if need be. */
  void describe(@Nullable Edit edit, @Nullable String only, boolean afresh) {
    try (Session session = open()) {
      Budget budget = new Budget(options.memory());
      budget.limit(session, budget.threads());
      new Catalog(session, layout, options, report)
          .update(inventory, relocations, edit, only, afresh);
    } catch (IOException | AnnalsException e) {
      throw Words.about(layout.database(), e);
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
  private Session open() throws IOException {
    if (!Files.exists(layout.database())) {
      Path draft = lock.work().resolve(layout.database().getFileName());
      Databases.forWriting(draft).close();
      Files.deleteIfExists(Path.of(layout.database() + ".wal"));
      Publisher.move(draft, layout.database());
    }
    return Databases.forWriting(layout.database());
  }
}
