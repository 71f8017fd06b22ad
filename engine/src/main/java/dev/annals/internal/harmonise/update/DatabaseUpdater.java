package dev.annals.internal.harmonise.update;

import dev.annals.BuildOptions;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.harmonise.tables.DatabaseViews;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.harmonise.tables.DictionarySchema;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartPublisher;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Brings a store's database up to date with its parts, in place and in one transaction. */
public final class DatabaseUpdater {
  private final DuckDbSession session;
  private final StoreLayout layout;
  private final BuildOptions options;
  private final SummaryBuilder report;

  public DatabaseUpdater(
      DuckDbSession session, StoreLayout layout, BuildOptions options, SummaryBuilder report) {
    this.session = session;
    this.layout = layout;
    this.options = options;
    this.report = report;
  }

  /**
   * Publishes the parts that wait, and describes the registers. If it fails, closing the session
   * undoes it. An edit that is refused is a failure in the report, and the rest goes ahead.
   *
   * @param only the one register that needs describing unless other parts have changed, or null for
   *     all
   * @param afresh whether to make the views again even where nothing has changed
   */
  public void update(
      PartInventory inventory,
      MovedSources relocations,
      @Nullable DictionaryEdit edit,
      @Nullable String only,
      boolean afresh)
      throws IOException {
    session.execute("begin");
    DictionaryReader reader = new DictionaryReader(session, layout);
    SortedSet<String> registers = new TreeSet<>(reader.registers());
    registers.addAll(inventory.byRegister().keySet());
    if (only != null
        && reader.isCurrent()
        && inventory.parts().stream()
            .noneMatch(
                part -> layout.isPending(part.file()) && !part.key().register().equals(only))) {
      registers.retainAll(Set.of(only));
    }
    if (!reader.exists()) {
      DictionarySchema.create(session);
    }
    // Edits are checked before any part moves, so that a mistaken one leaves the views whole.
    SummaryBuilder done = new SummaryBuilder();
    reader.strayRows().forEach(done::warn);
    List<RegisterUpdate> updates = new ArrayList<>();
    Map<String, List<StoredPart>> latest = inventory.byRegister();
    for (String register : registers) {
      RegisterUpdate update =
          new RegisterUpdate(session, layout, register, reader.read(register), options, done);
      update.revise(latest.getOrDefault(register, List.of()), edit);
      updates.add(update);
    }
    new PartPublisher(layout).settle(inventory);

    DatabaseViews views = new DatabaseViews(session);
    Map<String, List<Long>> described =
        afresh || relocations.hasChanged() ? Map.of() : reader.stamps();
    Map<String, List<StoredPart>> published = inventory.byRegister();
    for (RegisterUpdate update : updates) {
      List<StoredPart> parts = published.getOrDefault(update.register(), List.of());
      update.apply(parts, areAsDescribed(parts, described), inventory, views, relocations);
    }
    session.execute("commit");
    report.add(done);
    for (RegisterUpdate update : updates) {
      update.backUp();
    }
  }

  private static boolean areAsDescribed(List<StoredPart> parts, Map<String, List<Long>> stamps)
      throws IOException {
    for (StoredPart part : parts) {
      if (!StoredPart.stamp(part.file()).equals(stamps.get(part.file().toString()))) {
        return false;
      }
    }
    return true;
  }
}
