package dev.annals.internal.run;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.RemoveOptions;
import dev.annals.Summary;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.store.plan.RemovalPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Changes to one register that read no source: an edit of its dictionary, or a removal. */
public final class RegisterEdits {
  private RegisterEdits() {}

  /** The name of a store's register, given in any letter case. */
  public static String register(StoreLayout layout, String name) {
    try {
      for (String spelling : List.of(name, name.toLowerCase(Locale.ROOT))) {
        if (layout.registerFolders().contains(spelling) && !layout.partFiles(spelling).isEmpty()) {
          return spelling;
        }
      }
      Set<String> registers = PartInventory.published(layout).byRegister().keySet();
      throw new AnnalsException(
          layout.root()
              + (registers.isEmpty()
                  ? " is not a store. Make one with annals build"
                  : " has no register " + name + ". It has " + Phrases.some(registers)));
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
  }

  public static Summary edit(StoreLayout layout, String register, DictionaryEdit edit) {
    SummaryBuilder report = new SummaryBuilder();
    try (StoreTransaction update = new StoreTransaction(layout, BuildOptions.defaults(), report)) {
      update.describe(edit, register, false);
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
    SummaryBuilder.throwIfAny(report.failures());
    return report;
  }

  public static Summary remove(Path store, String name, RemoveOptions options) {
    StoreLayout layout = StoreLayout.at(store);
    String register = register(layout, name);
    SummaryBuilder report = new SummaryBuilder();
    try {
      if (options.dryRun()) {
        RemovalPlan.plan(
            parts(PartInventory.latest(layout), register),
            options,
            new MovedSources(layout),
            report);
      } else {
        remove(layout, register, options, report);
      }
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
    SummaryBuilder.throwIfAny(report.failures());
    return report;
  }

  private static void remove(
      StoreLayout layout, String register, RemoveOptions options, SummaryBuilder report)
      throws IOException {
    try (StoreTransaction update = new StoreTransaction(layout, BuildOptions.defaults(), report)) {
      RemovalPlan removal =
          RemovalPlan.plan(parts(update.inventory, register), options, update.relocations, report);
      boolean hasDatabase = Files.exists(layout.database());
      if (hasDatabase) {
        // Finds out now, and not after a part has been rewritten, whether another program holds it.
        DuckDbOpener.forWriting(layout.database()).close();
      }
      update.convert(removal.rewrites());
      removal.whole().forEach(update.inventory::remove);
      if (hasDatabase) {
        update.describe(null, register, false);
      } else {
        update.publish();
      }
    }
  }

  private static List<StoredPart> parts(PartInventory inventory, String register) {
    List<StoredPart> parts = inventory.byRegister().get(register);
    if (parts == null) {
      throw new AnnalsException(
          "Annals did not make the files of " + register + ", so it does not remove them");
    }
    return parts;
  }
}
