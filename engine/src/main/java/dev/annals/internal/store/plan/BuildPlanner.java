package dev.annals.internal.store.plan;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Comparator.comparingInt;
import static java.util.function.Function.identity;

import dev.annals.BuildOptions;
import dev.annals.Duplicates;
import dev.annals.internal.base.io.PathSpellings;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.StoredPart;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Plans the parts that a run writes: the sources of each, their order, and its policy. */
public final class BuildPlanner {
  private final Path store;
  private final PartInventory inventory;
  private final BuildOptions options;
  private final SummaryBuilder summary;
  private SourceOrders orders = SourceOrders.NONE;
  private final PathSpellings spellings = new PathSpellings();
  private final SourcePlanner planner;

  public BuildPlanner(
      Path store,
      PartInventory inventory,
      MovedSources relocations,
      BuildOptions options,
      SummaryBuilder summary) {
    this.store = store;
    this.inventory = inventory;
    this.options = options;
    this.summary = summary;
    this.planner =
        new SourcePlanner(
            store,
            new KnownSources(inventory, relocations, spellings),
            relocations,
            options,
            summary);
  }

  public BuildPlanner following(SourceOrders given) {
    orders = given;
    planner.follow(given);
    return this;
  }

  /** A plan for each part that the sources go to, with its sources in their order of delivery. */
  public List<PartPlan> plan(List<FoundSource> sources) {
    SortedMap<PartKey, List<SourcePlan>> byPart = new TreeMap<>();
    for (FoundSource source : sources) {
      try {
        planner
            .plan(source)
            .ifPresent(
                plan ->
                    byPart
                        .computeIfAbsent(SourcePlanner.key(plan.source()), key -> new ArrayList<>())
                        .add(plan));
      } catch (IOException e) {
        summary.fail(source.path(), e);
      }
    }
    planner.retireWholeWorkbooks(sources);
    if (options.dryRun()) {
      SourceMoves.tell(moves(), false, summary);
    }
    List<PartPlan> plans = new ArrayList<>();
    byPart.forEach(
        (key, planned) -> {
          Optional<StoredPart> existing = inventory.part(key);
          Duplicates policy =
              options
                  .duplicates()
                  .or(() -> orders.policy(key))
                  .or(() -> existing.map(part -> part.provenance().duplicates()))
                  .orElse(Duplicates.ACROSS_FILES);
          if (mayWrite(key, sources)) {
            plans.add(
                new PartPlan(
                    key, existing.orElse(null), inDeliveryOrder(key, planned), policy, Set.of()));
          }
        });
    return plans;
  }

  /** The sources that the plans put in another part than the store has them in. */
  public List<SourceMoves.Move> moves() {
    return planner.moves();
  }

  /** Sources that the store has keep their order, and new ones follow in the order given. */
  private List<SourcePlan> inDeliveryOrder(PartKey key, List<SourcePlan> given) {
    List<SourcePlan> ordered =
        given.stream()
            .sorted(
                comparingInt(
                    plan -> plan.known() == null ? Integer.MAX_VALUE : plan.known().added()))
            .toList();
    if (options.plan().isPresent() && !ordered.equals(given)) {
      summary.tell(
          warning(
                  "plan-order-ignored",
                  "the plan does not reorder the sources that the store already has. They count as"
                      + " added in this order: ",
                  Phrases.some(
                      ordered.stream().map(plan -> plan.source().path().toString()).toList()))
              .about(key));
    }
    return ordered;
  }

  /**
   * Gives a policy to every part of the store, or of the register that the options name. A part
   * with one source gets it too, for its next delivery.
   */
  public List<PartPlan> planPolicy(Duplicates policy) {
    Set<String> registers = inventory.byRegister().keySet();
    Optional<String> named =
        options
            .register()
            .map(name -> Phrases.named(name, registers, identity(), store + " has no register"));
    List<PartPlan> plans =
        inventory.parts().stream()
            .filter(part -> named.isEmpty() || named.get().equals(part.key().register()))
            .map(part -> new PartPlan(part.key(), part, List.of(), policy, Set.of()))
            .filter(PartPlan::rejoins)
            .toList();
    if (!plans.isEmpty()) {
      summary.tell(
          note(
              "policy-changed",
              "the policy for duplicates changes in ",
              Phrases.some(plans.stream().map(plan -> plan.key().toString()).toList())));
    }
    return plans;
  }

  private boolean mayWrite(PartKey key, List<FoundSource> sources) {
    PartInventory.ForeignFile foreign = inventory.foreignFile(key).orElse(null);
    if (foreign == null) {
      return true;
    }
    if (sources.stream()
        .anyMatch(
            source ->
                spellings.unified(source.location()).equals(spellings.unified(foreign.file())))) {
      summary.fail(
          foreign.file(),
          failure(
              "source-in-the-way",
              "this source lies where its part would be written. Choose another folder with -o"));
      return false;
    }
    if (!options.overwrite()) {
      summary.fail(
          foreign.file(),
          failure(
              "foreign-file",
              foreign.why(),
              ", so ",
              key,
              " was not written over it. --overwrite replaces it"));
    }
    return options.overwrite();
  }
}
