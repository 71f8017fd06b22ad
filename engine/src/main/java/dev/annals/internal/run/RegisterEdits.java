package dev.annals.internal.run;

import static dev.annals.internal.base.message.UserNotice.failure;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.RemoveOptions;
import dev.annals.Summary;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.harmonise.update.UpdateRequest;
import dev.annals.internal.source.discover.PlacingMemory;
import dev.annals.internal.source.discover.PlacingRules;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.plan.RememberedPlacing;
import dev.annals.internal.store.plan.RemovalPlan;
import dev.annals.internal.store.plan.RemovalRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Changes to one register that read no source: an edit of its dictionary, or a removal. */
public final class RegisterEdits {
  private RegisterEdits() {}

  static Summary edit(StoreLayout layout, String register, DictionaryEdit edit) {
    SummaryBuilder summary = new SummaryBuilder();
    try (StoreTransaction change = new StoreTransaction(layout, BuildOptions.defaults(), summary)) {
      change.publish(UpdateRequest.of(register, edit));
      layout.waitingNotice().ifPresent(summary::tell);
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
    SummaryBuilder.throwIfAny(summary.failures());
    return summary;
  }

  public static Summary remove(Path store, String name, RemoveOptions options) {
    StoreLayout layout = StoreLayout.at(store);
    SummaryBuilder summary = new SummaryBuilder();
    try {
      // A register that the last removal took out whole may have no folder any more.
      String register =
          RemovalRecord.last(layout)
              .map(RemovalRecord::register)
              .filter(name::equalsIgnoreCase)
              .orElseGet(() -> DefinitionGuard.registerNamed(layout, name));
      RemovalRecord asked = RemovalRecord.of(register, options);
      if (options.dryRun()) {
        PartInventory inventory = PartInventory.latest(layout);
        DefinitionGuard.checkRemoval(
            layout, inventory.parts(register), RemovalPlan.plan(layout, inventory, asked, summary));
      } else {
        remove(layout, asked, summary);
      }
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
    SummaryBuilder.throwIfAny(summary.failures());
    return summary;
  }

  /** Keeps the removed sources out of what the store's recipe builds. */
  private static void remember(StoreLayout layout, RemovalRecord removal) throws IOException {
    RememberedPlacing placing = new RememberedPlacing(layout);
    placing.set(
        placing
            .rules()
            .with(
                new PlacingRules(
                    removal.paths().stream()
                        .map(path -> new PlacingRules.Rule(PlacingMemory.REMOVED, path, ""))
                        .toList())));
    placing.save();
  }

  private static void remove(StoreLayout layout, RemovalRecord asked, SummaryBuilder summary)
      throws IOException {
    try (StoreTransaction change = new StoreTransaction(layout, BuildOptions.defaults(), summary)) {
      change.inventory.addWaiting(key -> key.register().equals(asked.register()));
      RemovalPlan removal = RemovalPlan.plan(layout, change.inventory, asked, summary);
      DefinitionGuard.checkRemoval(layout, change.inventory.parts(asked.register()), removal);
      boolean hasDatabase = Files.exists(layout.database());
      if (hasDatabase) {
        // Finds out now, and not after a part has been rewritten, whether another program holds it.
        DuckDbOpener.forWriting(layout.database()).close();
      }
      removal.record().save(layout);
      remember(layout, removal.record());
      change.convert(removal.rewrites());
      SummaryBuilder.throwIfAny(summary.failures());
      removal.whole().forEach(change.inventory::remove);
      try {
        if (hasDatabase) {
          change.publish(UpdateRequest.of(asked.register(), null));
        } else {
          change.publishFiles();
        }
      } catch (IOException | AnnalsException e) {
        UserNotice unfinished =
            failure(
                "unfinished",
                NoticeException.noticeOf(e, layout.root()).marked(),
                "\nTo finish the removal, run the same command again");
        summary.refuse(layout.root(), unfinished);
      }
    }
  }
}
