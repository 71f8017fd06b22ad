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
import dev.annals.internal.store.plan.SourcePlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One build or conversion: discover, plan, convert and publish. */
public final class BuildRun {
  private record Planned(List<PartPlan> parts, List<SourceMoves.Move> moves) {}

  private final List<Path> inputs;
  private final StoreLayout layout;
  private final BuildOptions options;
  private final SummaryBuilder summary = new SummaryBuilder();

  private final DeliveryRuling ruling;

  private @Nullable WorkbookImport workbook;

  private BuildRun(List<Path> inputs, Path store, BuildOptions options) {
    if (options.plan().isPresent() && !inputs.isEmpty()) {
      throw new IllegalArgumentException("a plan takes the place of the inputs");
    }
    this.inputs = options.plan().map(List::of).orElse(inputs);
    this.layout = StoreLayout.at(store);
    this.options = options;
    this.ruling = new DeliveryRuling(layout, options, summary);
  }

  public static Summary build(List<Path> inputs, Path store, BuildOptions options) {
    return new BuildRun(inputs, store, options).run(true);
  }

  public static Summary convert(List<Path> inputs, Path store, BuildOptions options) {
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
      }
      workbook = makeDatabase ? options.dictionary().map(WorkbookImport::read).orElse(null) : null;
      RememberedPlacing placing = new RememberedPlacing(layout);
      List<FoundSource> sources =
          ruling.apply(placing, new SourceSearch(layout, options, summary).find(inputs, placing));
      IdleOptions.warnOf(options, sources, summary);

      if (options.dryRun()) {
        options
            .uninames()
            .filter(wanted -> wanted != UninameSpelling.of(layout))
            .ifPresent(this::foretell);
        PartInventory inventory = PartInventory.latest(layout);
        MovedSources relocations = new MovedSources(layout);
        PartInventory named = inventory.asNamed();
        List<PartPlan> plans = plan(sources, named, relocations).parts();
        ruling.foretell(new DeliveryRules(placing.rules()), inventory, plans);
        new PlacingDoubts(options, placing.rules(), summary).tell(plans, named, relocations);
      } else if (!sources.isEmpty() || inputs.isEmpty()) {
        change(sources, placing, makeDatabase);
      }
      RemedyScopes.limit(summary, sources, options.reading());
      return summary;
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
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
      change.inventory.addWaiting(key -> true);
      placing.save();
      if (options.uninames().isPresent()) {
        UninameSpelling.set(layout, options.uninames().get());
      }
      Planned planned = plan(sources, change.inventory.asNamed(), change.relocations);
      SourceMoves moves = new SourceMoves(layout, change.relocations);
      moves.add(planned.moves());
      if (!change.convert(planned.parts(), change.inventory.byRegister().keySet())
          || !change.convert(moves.leave(change.inventory, summary))) {
        summary.fail(
            layout.root(),
            failure(
                "unfinished",
                "nothing was published, since a file could not be written. What was converted is"
                    + " kept. Make room on the disk, and run the same command again"));
        return;
      }
      ruling.dropIdle(placing.stored(), change.inventory);
      new PlacingDoubts(options, placing.rules(), summary)
          .tell(planned.parts(), change.inventory.asNamed(), change.relocations);
      try {
        if (Files.exists(layout.database())
            || (makeDatabase && !change.inventory.parts().isEmpty())) {
          checkWorkbook(change.inventory);
          change.publish(
              new UpdateRequest(
                  inputs.isEmpty() ? UpdateRequest.Purpose.REBUILD : UpdateRequest.Purpose.BUILD,
                  null,
                  workbook));
        } else {
          change.publishFiles();
        }
        moves.finish(change.inventory);
      } catch (IOException | AnnalsException e) {
        summary.refuse(layout.database(), unfinished(e, makeDatabase));
      }
    }
  }

  private Planned plan(
      List<FoundSource> sources, PartInventory inventory, MovedSources relocations) {
    BuildPlanner planner =
        new BuildPlanner(layout.root(), inventory, relocations, options, summary);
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
        makeDatabase || Files.exists(layout.database())
            ? ShellCommands.command(command)
            : "the same command again");
  }

  private boolean isOfWorkbook(Map.Entry<String, List<StoredPart>> register) {
    return workbook != null
        && workbook.concerns(
            register.getKey(), register.getValue().stream().map(StoredPart::described).toList());
  }
}
