package dev.annals.internal.store.convert;

import static java.util.stream.Collectors.groupingBy;

import dev.annals.BuildOptions;
import dev.annals.internal.base.duckdb.MemoryBudget;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartBatch;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.store.plan.DeliveryRules;
import dev.annals.internal.store.plan.PartPlan;
import dev.annals.internal.store.plan.RegisterPlan;
import dev.annals.internal.store.plan.RememberedPlacing;
import dev.annals.internal.store.plan.SourceMoves;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Carries out the plans of a run, several sources at a time. */
public final class PlanExecutor {
  /**
   * What the jobs of one run share.
   *
   * @param inTheWay the files of other programs that no part may replace
   */
  record Tools(
      ReadContext context,
      MovedSources relocations,
      PieceWriter pieces,
      EarlierPieces earlier,
      PartWriter parts,
      YearDivider divider,
      PartBatch batch,
      DeclaredKeys keys,
      List<PartInventory.ForeignFile> inTheWay) {

    Optional<PartInventory.ForeignFile> foreignFile(PartKey key) {
      return inTheWay.stream().filter(foreign -> foreign.key().equals(key)).findFirst();
    }
  }

  private final StoreLayout layout;
  private final Path work;
  private final MovedSources relocations;
  private final BuildOptions options;
  private final DeclaredKeys keys;

  public PlanExecutor(
      StoreLayout layout,
      Path work,
      MovedSources relocations,
      BuildOptions options,
      DeclaredKeys keys) {
    this.layout = layout;
    this.work = work;
    this.relocations = relocations;
    this.options = options;
    this.keys = keys;
  }

  /**
   * Adds the parts that it writes to the inventory, and tells of each in the order of the plans.
   *
   * @param registers those to bring in line with the store's {@link DeliveryRules}, beside the
   *     plans'
   * @return false if the disk failed a write
   */
  public boolean convert(
      List<PartPlan> plans,
      Set<String> registers,
      PartInventory inventory,
      Consumer<SummaryBuilder> told)
      throws IOException {
    DeliveryRules rules = new DeliveryRules(new RememberedPlacing(layout).rules());
    Map<String, RegisterPlan> arranged = arranged(plans, registers, inventory, rules);
    List<StoredPart> rekeyed =
        inventory.parts().stream()
            .filter(
                part ->
                    registers.contains(part.key().register())
                        && JoinPolicy.hasFormerKey(part, keys))
            .toList();
    Map<PartKey, PartPlan> due = new LinkedHashMap<>();
    plans.stream()
        .filter(plan -> !plan.toRead().isEmpty() || plan.rejoins())
        .forEach(plan -> due.put(plan.key(), plan));
    for (StoredPart part : rekeyed) {
      due.putIfAbsent(
          part.key(),
          new PartPlan(part.key(), part, List.of(), part.provenance().duplicates(), Set.of()));
      Optional.ofNullable(arranged.get(part.key().register()))
          .ifPresent(plan -> plan.rejoin(part.key()));
    }
    List<RegisterPlan> dueRegisters =
        arranged.values().stream().filter(plan -> RegisterJob.isDue(plan, relocations)).toList();
    List<PartPlan> dueParts =
        due.values().stream().filter(plan -> !arranged.containsKey(plan.key().register())).toList();
    if (dueParts.isEmpty() && dueRegisters.isEmpty()) {
      return true;
    }
    boolean diskIsSound = true;
    ProgressMeter meter =
        new ProgressMeter(
            options.progress(), plans.stream().mapToLong(PartPlan::bytesToRead).sum());
    try (ReadContext context = new ReadContext(work, new MemoryBudget(options.memory()));
        WorkerPool writers = new WorkerPool(context.threads());
        WorkerPool workers = new WorkerPool(options.workers())) {
      Tools tools =
          new Tools(
              context,
              relocations,
              new PieceWriter(context, writers, meter),
              new EarlierPieces(layout, context),
              new PartWriter(context, layout),
              new YearDivider(context, writers),
              new PartBatch(layout),
              keys,
              options.overwrite() ? List.of() : inventory.foreignFiles());
      NewSourceReview review = new NewSourceReview(layout, rules, context, inventory.parts());
      List<Future<JobOutcome>> jobs = new ArrayList<>();
      dueParts.forEach(plan -> jobs.add(new PartJob(plan, tools).start(workers)));
      dueRegisters.forEach(plan -> jobs.add(new RegisterJob(plan, tools).start(workers)));
      for (Future<JobOutcome> job : jobs) {
        JobOutcome outcome = WorkerPool.await(job);
        told.accept(outcome.summary());
        diskIsSound &= !outcome.diskFailed();
        outcome.emptied().forEach(inventory::remove);
        outcome.written().forEach(inventory::put);
      }
      if (diskIsSound) {
        told.accept(review.of(inventory, new SourceMoves(layout, relocations)));
      }
    }
    return diskIsSound;
  }

  private Map<String, RegisterPlan> arranged(
      List<PartPlan> plans, Set<String> registers, PartInventory inventory, DeliveryRules rules) {
    Map<String, List<PartPlan>> byRegister =
        plans.stream()
            .collect(groupingBy(plan -> plan.key().register(), TreeMap::new, Collectors.toList()));
    registers.forEach(register -> byRegister.putIfAbsent(register, List.of()));
    Map<String, RegisterPlan> arranged = new TreeMap<>();
    byRegister.forEach(
        (register, own) -> {
          if (rules.arranges(register, inventory.parts(register), own)) {
            arranged.put(
                register,
                new RegisterPlan(
                    register, inventory.parts(register), own, rules, options.duplicates()));
          }
        });
    return arranged;
  }
}
