package dev.annals.internal.run;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.internal.convert.Converter;
import dev.annals.internal.dictionary.Catalog;
import dev.annals.internal.dictionary.Edit;
import dev.annals.internal.duckdb.Databases;
import dev.annals.internal.duckdb.Session;
import dev.annals.internal.plan.PartPlan;
import dev.annals.internal.report.Report;
import dev.annals.internal.report.Words;
import dev.annals.internal.store.Inventory;
import dev.annals.internal.store.Publisher;
import dev.annals.internal.store.Relocations;
import dev.annals.internal.store.StoreLayout;
import dev.annals.internal.store.StoreLock;
import java.io.IOException;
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

  Update(StoreLayout layout, BuildOptions options, Report report) throws IOException {
    this.layout = layout;
    this.options = options;
    this.report = report;
    lock = StoreLock.acquire(layout);
    try {
      inventory = Inventory.latest(layout);
      relocations = new Relocations(layout);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  void convert(List<PartPlan> plans) throws IOException {
    new Converter(layout, lock.work(), relocations, options).convert(plans, inventory, report);
  }

  /** Publishes what waits in a store that has no database. */
  void publish() throws IOException {
    new Publisher(layout).settle(inventory);
  }

  /** Publishes what waits, and updates the database, which it makes if need be. */
  void describe(@Nullable Edit edit, @Nullable String only) {
    try (Session session = Databases.forWriting(layout.database())) {
      new Catalog(session, layout, options, report).update(inventory, relocations, edit, only);
    } catch (IOException | AnnalsException e) {
      throw Words.about(layout.database(), e);
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
