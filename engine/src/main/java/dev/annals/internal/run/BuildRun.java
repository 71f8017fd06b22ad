package dev.annals.internal.run;

import static dev.annals.internal.base.message.UserNotice.failure;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.Summary;
import dev.annals.UninameCase;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.ShellCommands;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.harmonise.tables.UninameSpelling;
import dev.annals.internal.harmonise.update.UpdateRequest;
import dev.annals.internal.harmonise.workbook.WorkbookImport;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.PlacingRules;
import dev.annals.internal.store.doubts.PlacingDoubts;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.store.plan.BuildPlanner;
import dev.annals.internal.store.plan.DeliveryRules;
import dev.annals.internal.store.plan.OutdatedSources;
import dev.annals.internal.store.plan.PartPlan;
import dev.annals.internal.store.plan.RememberedPlacing;
import dev.annals.internal.store.plan.SourceMoves;
import dev.annals.internal.store.plan.SourceOrders;
import dev.annals.internal.store.plan.SourcePlan;
import dev.annals.internal.use.recipe.AppliedRecipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One build or conversion: discover, plan, convert and publish. */
public final class BuildRun {
  private record Planned(List<PartPlan> parts, List<SourceMoves.Move> moves) {}

  private final List<Path> inputs;
  private final StoreLayout layout;
  private final BuildOptions options;
  private final SummaryBuilder summary = new SummaryBuilder();

  private final DeliveryRuling ruling;

  private final StoreRollback rollback;
  private final LastBuild last;
  private @Nullable WorkbookImport workbook;
  private @Nullable AppliedRecipe recipe;

  /** The mistakes in the recipe that only the converted sources showed. */
  private @Nullable NoticeException refusal;

  private BuildRun(List<Path> inputs, Path store, BuildOptions options) {
    if (options.plan().isPresent() && !inputs.isEmpty()) {
      throw new IllegalArgumentException("a plan takes the place of the inputs");
    }
    if (options.recipe().isPresent()
        && (options.plan().isPresent() || options.dictionary().isPresent())) {
      throw new IllegalArgumentException("a recipe takes the place of a plan and a workbook");
    }
    this.inputs = options.plan().map(List::of).orElse(inputs);
    this.layout = StoreLayout.at(store);
    this.options = options;
    this.rollback = new StoreRollback(layout);
    this.last = new LastBuild(layout);
    this.ruling = new DeliveryRuling(layout, options, summary);
  }

  public static Summary build(List<Path> inputs, Path store, BuildOptions options) {
    return new BuildRun(inputs, store, options).run(true);
  }

  public static Summary convert(List<Path> inputs, Path store, BuildOptions options) {
    if (options.recipe().isPresent()) {
      throw new IllegalArgumentException("a recipe is for a build, which makes the dictionary");
    }
    return new BuildRun(inputs, store, options).run(false);
  }

  private Summary run(boolean makeDatabase) {
    try {
      if (inputs.isEmpty()
          && !Files.exists(layout.database())
          && PartInventory.latest(layout).parts().isEmpty()) {
        throw new AnnalsException(
            layout.root() + " is not a store, and no input was given to make it from");
      }
      if (makeDatabase) {
        checkDatabasePath();
        if (last.repeat(inputs, options, summary)) {
          return summary;
        }
      }
      workbook = makeDatabase ? options.dictionary().map(WorkbookImport::read).orElse(null) : null;
      RememberedPlacing placing = new RememberedPlacing(layout);
      List<FoundSource> sources = find(placing);
      IdleOptions.warnOf(options, sources, summary);

      if (options.dryRun()) {
        uninames().filter(wanted -> wanted != UninameSpelling.of(layout)).ifPresent(this::foretell);
        PartInventory inventory = PartInventory.latest(layout);
        MovedSources relocations = new MovedSources(layout);
        PartInventory named = inventory.asNamed();
        List<PartPlan> plans = plan(sources, named, relocations).parts();
        ruling.foretell(new DeliveryRules(placing.rules()), inventory, plans);
        tellDoubts(plans, placing, named, relocations);
        if (recipe != null) {
          recipe.foretell(summary);
        }
      } else if (!sources.isEmpty() || inputs.isEmpty()) {
        change(sources, placing, makeDatabase);
      }
      if (refusal != null) {
        rollback.removeIfNew();
        throw Phrases.about(options.recipe().orElseThrow(), refusal);
      }
      RemedyScopes.limit(summary, sources, options.reading());
      last.save(summary);
      return summary;
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
  }

  private List<FoundSource> find(RememberedPlacing placing) throws IOException {
    if (options.recipe().isEmpty()) {
      return ruling.apply(
          placing, new SourceSearch(layout, options, summary).find(inputs, placing));
    }
    recipe =
        new AppliedRecipe(options.recipe().get(), inputs, options, new OwnFiles(layout, inputs));
    Path scratch = options.dryRun() ? null : layout.state().resolve("work");
    return ruling.apply(placing, recipe.find(placing, scratch, summary));
  }

  private Optional<UninameCase> uninames() {
    return options.uninames().or(() -> Optional.ofNullable(recipe).map(AppliedRecipe::uninames));
  }

  /** The sources that a recipe lists are where the user wants them. */
  private void tellDoubts(
      List<PartPlan> plans,
      RememberedPlacing placing,
      PartInventory named,
      MovedSources relocations) {
    AppliedRecipe given = recipe;
    List<PartPlan> unsettled =
        plans.stream()
            .filter(
                plan ->
                    given == null
                        || !plan.sources().stream().map(SourcePlan::source).allMatch(given::lists))
            .toList();
    if (given == null || !unsettled.isEmpty()) {
      new PlacingDoubts(options, placing.rules(), summary).tell(unsettled, named, relocations);
    }
  }

  private void foretell(UninameCase wanted) {
    String change = wanted == UninameCase.LOWER ? "be in lower case" : "get their capitals back";
    summary.tell(UserNotice.note("uninames-respelled", "the store's uninames would " + change));
  }

  private void checkDatabasePath() {
    try {
      DuckDbOpener.checkPath(layout.database());
    } catch (AnnalsException e) {
      throw Phrases.about(layout.root(), e);
    }
  }

  private void change(List<FoundSource> sources, RememberedPlacing placing, boolean makeDatabase)
      throws IOException {
    try (StoreTransaction change = new StoreTransaction(layout, options, summary)) {
      if (recipe != null) {
        rollback.mark();
        change.overruleKeys(recipe::keys);
      }
      change.inventory.addWaiting(key -> true);
      placing.save();
      if (uninames().isPresent()) {
        UninameSpelling.set(layout, uninames().get());
      }
      SourceMoves moves = new SourceMoves(layout, change.relocations);
      List<PartPlan> plans = new ArrayList<>();
      if (!convertAll(sources, change, moves, plans)) {
        summary.fail(
            layout.root(),
            failure(
                "unfinished",
                "nothing was published, since a file could not be written. What was converted is"
                    + " kept. Make room on the disk, and run the same command again"));
        return;
      }
      ruling.dropIdle(placing.stored(), change.inventory);
      tellDoubts(plans, placing, change.inventory.asNamed(), change.relocations);
      try {
        publish(change, makeDatabase);
        moves.finish(change.inventory);
        last.published();
      } catch (IOException | AnnalsException e) {
        refusal = recipe == null ? null : AppliedRecipe.mistakesIn(e).orElse(null);
        if (refusal == null) {
          summary.refuse(layout.database(), unfinished(e, makeDatabase));
        } else {
          rollback.restore();
        }
      }
    }
  }

  /** Adds the plans that it carries out to the list. Returns false if the disk failed a write. */
  private boolean convertAll(
      List<FoundSource> sources, StoreTransaction change, SourceMoves moves, List<PartPlan> plans)
      throws IOException {
    for (AppliedRecipe.Round round :
        recipe == null
            ? List.of(new AppliedRecipe.Round(sources, PlacingRules.NONE))
            : recipe.rounds()) {
      Planned planned = plan(round.sources(), change.inventory.asNamed(), change.relocations);
      last.planned(planned.parts(), summary);
      moves.add(planned.moves());
      plans.addAll(planned.parts());
      if (!convertUnder(round.yearColumns(), planned.parts(), change)) {
        return false;
      }
    }
    return change.convert(moves.leave(change.inventory, summary))
        && (recipe == null || change.convert(recipe.removals(change.inventory)));
  }

  /** Converts with some rules that hold only meanwhile. */
  private boolean convertUnder(PlacingRules passing, List<PartPlan> plans, StoreTransaction change)
      throws IOException {
    RememberedPlacing during = new RememberedPlacing(layout);
    during.set(during.rules().with(passing));
    during.save();
    List<String> earlier = summary.warnings();
    boolean written = change.convert(plans, change.inventory.byRegister().keySet());
    last.converted(earlier, summary);
    RememberedPlacing after = new RememberedPlacing(layout);
    after.set(during.stored());
    after.save();
    return written;
  }

  private void publish(StoreTransaction change, boolean makeDatabase) throws IOException {
    if (Files.exists(layout.database()) || (makeDatabase && !change.inventory.parts().isEmpty())) {
      checkWorkbook(change.inventory);
      change.publish(
          new UpdateRequest(
              inputs.isEmpty() ? UpdateRequest.Purpose.REBUILD : UpdateRequest.Purpose.BUILD,
              null,
              recipe == null
                  ? workbook
                  : recipe.edit(layout, change.inventory, change.relocations, summary)));
    } else {
      change.publishFiles();
    }
  }

  private Planned plan(
      List<FoundSource> sources, PartInventory inventory, MovedSources relocations) {
    BuildPlanner planner =
        new BuildPlanner(layout.root(), inventory, relocations, options, summary)
            .following(recipe == null ? SourceOrders.NONE : recipe);
    List<PartPlan> plans =
        options
            .duplicates()
            .filter(policy -> inputs.isEmpty())
            .map(planner::planPolicy)
            .orElseGet(() -> planner.plan(sources));
    plans = OutdatedSources.addTo(plans, inventory, relocations, summary);
    for (SourcePlan plan : plans.stream().flatMap(part -> part.sources().stream()).toList()) {
      if (options.dryRun() || !plan.status().isRead()) {
        summary.source(
            plan.source(),
            plan.status(),
            plan.status().isRead() || plan.known() == null ? 0 : plan.known().rows());
      }
    }
    return new Planned(plans, planner.moves());
  }

  private void checkWorkbook(PartInventory inventory) {
    if (workbook != null
        && inventory.byRegister().entrySet().stream().noneMatch(this::isOfWorkbook)) {
      summary.fail(
          options.dictionary().orElseThrow(),
          failure(
              "foreign-workbook",
              "no column of its sheet colname is headed by a source of this store"));
    }
  }

  private UserNotice unfinished(Exception cause, boolean makeDatabase) {
    List<String> command = new ArrayList<>(List.of("build", "-o", layout.root().toString()));
    options
        .dictionary()
        .ifPresent(file -> command.addAll(List.of("--dictionary", file.toString())));
    return failure(
        "unfinished",
        NoticeException.noticeOf(cause, layout.root()).marked(),
        "\nWhat was converted is kept. To finish the job, run ",
        recipe == null && (makeDatabase || Files.exists(layout.database()))
            ? ShellCommands.command(command)
            : "the same command again");
  }

  private boolean isOfWorkbook(Map.Entry<String, List<StoredPart>> register) {
    return workbook != null
        && workbook.concerns(
            register.getKey(), register.getValue().stream().map(StoredPart::described).toList());
  }
}
