package dev.annals.internal.run;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.duckdb.MemoryBudget;
import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.update.ClientFiles;
import dev.annals.internal.harmonise.update.DatabaseUpdater;
import dev.annals.internal.harmonise.update.SettledRegisters;
import dev.annals.internal.harmonise.update.UpdateContext;
import dev.annals.internal.harmonise.update.UpdateRequest;
import dev.annals.internal.store.convert.DeclaredKeys;
import dev.annals.internal.store.convert.PlanExecutor;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartBatch;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartPublisher;
import dev.annals.internal.store.files.RunLog;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoreLock;
import dev.annals.internal.store.plan.PartPlan;
import dev.annals.internal.use.check.FigureFiles;
import dev.annals.internal.use.check.FooterChecks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * The one way in which a command changes a store. It takes the lock, writes new parts under {@code
 * .annals/pending}, where no client sees them, and then publishes them all together.
 */
final class StoreTransaction implements AutoCloseable {
  final PartInventory inventory;
  final MovedSources relocations;

  private final StoreLayout layout;
  private final BuildOptions options;
  private final SummaryBuilder summary;
  private final StoreLock lock;
  private final RunLog log;
  private UnaryOperator<DeclaredKeys> keys = UnaryOperator.identity();

  /**
   * Starts from the published parts. A command adds to the inventory those waiting that it owns.
   */
  StoreTransaction(StoreLayout layout, BuildOptions options, SummaryBuilder summary)
      throws IOException {
    this.layout = layout;
    this.options = options;
    this.summary = summary;
    lock = StoreLock.acquire(layout);
    try {
      new PartBatch(layout).settle();
      inventory = PartInventory.published(layout);
      relocations = new MovedSources(layout);
      treatDoubtfulNamesAsValues();
      log = new RunLog(layout, summary);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** Has corrections go by other keys than those that the dictionaries declare. */
  void overruleKeys(UnaryOperator<DeclaredKeys> others) {
    keys = others;
  }

  /** Writes the planned parts. Returns false if the disk failed one, so that none is published. */
  boolean convert(List<PartPlan> plans) throws IOException {
    return convert(plans, Set.of());
  }

  /** Likewise, and also brings these registers in line with the rules for which rows count. */
  boolean convert(List<PartPlan> plans, Set<String> registers) throws IOException {
    treatDoubtfulNamesAsValues();
    log.catchUp();
    return new PlanExecutor(
            layout, lock.work(), relocations, options, keys.apply(new RegisterKeys(layout)))
        .convert(
            plans,
            registers,
            inventory,
            ofPart -> {
              summary.add(ofPart);
              log.catchUp();
            });
  }

  /** Publishes the inventory and updates the database, which it makes if need be. */
  void publish(UpdateRequest request) {
    Set<String> changing = new TreeSet<>(inventory.changingRegisters());
    updateDatabase(request);
    dropOldFigures(changing);
    if (request.purpose() == UpdateRequest.Purpose.BUILD) {
      changing.forEach(name -> FooterChecks.tell(layout, name, inventory.parts(name), summary));
    }
  }

  private void dropOldFigures(Set<String> registers) {
    registers.forEach(name -> FigureFiles.of(layout, name).keepOnly(inventory.parts(name)));
  }

  private void updateDatabase(UpdateRequest request) {
    UpdateContext context = new UpdateContext(layout, inventory, relocations, options);
    SettledRegisters settled = new SettledRegisters(context, request);
    SummaryBuilder done;
    try (DuckDbSession session = openDatabase()) {
      MemoryBudget budget = new MemoryBudget(options.memory());
      budget.limit(session, budget.threads());
      done = new DatabaseUpdater(session, context, request, settled).update();
      summary.add(done);
    } catch (IOException | AnnalsException e) {
      throw Phrases.about(layout.database(), e);
    }
    settled.save(done);
  }

  /** Publishes the inventory of a store that has no database and is to get none. */
  void publishFiles() throws IOException {
    PartPublisher publisher = new PartPublisher(layout, inventory);
    dropOldFigures(inventory.changingRegisters());
    new ClientFiles(layout).close(publisher.begin());
    publisher.swap();
    relocations.save();
    publisher.finish();
  }

  @Override
  public void close() throws IOException {
    log.close();
    lock.close();
  }

  /** Keeps the first row of a stored file without a header out of the log. */
  private void treatDoubtfulNamesAsValues() {
    summary.treatAsValues(
        inventory.parts().stream()
            .flatMap(part -> part.provenance().sources().stream())
            .flatMap(source -> source.origin().namesThatMayBeCells()));
  }

  /** A new database is made elsewhere and moved in, since DuckDB cannot open a half-made one. */
  private DuckDbSession openDatabase() throws IOException {
    if (!Files.exists(layout.database())) {
      Path draft = lock.work().resolve(layout.database().getFileName());
      DuckDbOpener.forWriting(draft).close();
      DurableFiles.delete(Path.of(layout.database() + ".wal"));
      DurableFiles.move(draft, layout.database());
    }
    return DuckDbOpener.forWriting(layout.database());
  }
}
