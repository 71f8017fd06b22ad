package dev.annals.internal.use.check;

import dev.annals.BuildOptions;
import dev.annals.CheckResult;
import dev.annals.Finding;
import dev.annals.Notice;
import dev.annals.Progress;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.duckdb.MemoryBudget;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Checks the registers of a store. It changes nothing but the figures that the store keeps. */
public final class StoreChecker {
  /** What a check found, the worst first, with the accepted findings among the others. */
  public record Result(List<DataFinding> all, List<String> registers, List<Notice> notices)
      implements CheckResult {
    @Override
    public List<Finding> findings() {
      return List.copyOf(all.stream().filter(finding -> finding.acceptedNote() == null).toList());
    }

    @Override
    public List<Finding> accepted() {
      return List.copyOf(all.stream().filter(finding -> finding.acceptedNote() != null).toList());
    }
  }

  private StoreChecker() {}

  /** Checks these registers or, if there are none, all. */
  public static Result check(Path store, List<String> names, BuildOptions options) {
    return check(store, names, options, Map.of());
  }

  /** Likewise, where some of the names are of defined tables, whose rows have been written out. */
  public static Result check(
      Path store,
      List<String> names,
      BuildOptions options,
      Map<String, RegisterDictionary> defined) {
    StoreLayout layout = StoreLayout.at(store);
    SummaryBuilder notices = new SummaryBuilder();
    Path spill = layout.spill();
    try (DuckDbSession session = DuckDbOpener.inMemory(spill)) {
      MemoryBudget budget = new MemoryBudget(options.memory());
      budget.limit(session, budget.threads());
      session.execute("set preserve_insertion_order = false");
      layout.waitingNotice().ifPresent(notices::tell);
      StoreTables tables = new StoreTables(layout, session, notices);
      defined.values().forEach(rows -> tables.addDefined(rows, CountedValues.NONE));
      List<CheckedTable> checked =
          registers(layout, names).stream().map(tables).distinct().toList();
      Consumer<CheckedTable.Portion> progress = progress(checked, options.progress());
      List<DataFinding> found = new ArrayList<>();
      for (CheckedTable table : checked) {
        found.addAll(
            new TableChecker(session, table, tables.figures(table.name()))
                .findings(tables, new FailureCounter(session, spill != null), progress));
        tables.keepMeasurements(table.name());
      }
      found.sort(DataFinding.WORST_FIRST);
      return new Result(
          found, checked.stream().map(CheckedTable::name).toList(), notices.notices());
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
  }

  /** Checks a table whose dictionary is at hand, in the database that has its counted values. */
  public static List<DataFinding> findings(
      StoreLayout layout, RegisterDictionary table, DuckDbSession session, CountedValues counted) {
    StoreTables tables = new StoreTables(layout, session, new SummaryBuilder());
    // A defined table is written out among the store's own files, for a while.
    if (Path.of(table.parts().get(0).file().path()).startsWith(layout.state())) {
      tables.addDefined(table, counted);
    } else {
      tables.add(table, counted);
    }
    return new TableChecker(
            session, tables.apply(table.register()), tables.figures(table.register()))
            .findings(tables, new FailureCounter(session, layout.spill() != null), portion -> {})
            .stream()
            .sorted(DataFinding.WORST_FIRST)
            .toList();
  }

  private static Collection<String> registers(StoreLayout layout, List<String> names)
      throws IOException {
    Collection<String> registers =
        names.isEmpty() ? PartInventory.published(layout).byRegister().keySet() : names;
    if (registers.isEmpty()) {
      throw layout.notAStore();
    }
    return registers;
  }

  private static Consumer<CheckedTable.Portion> progress(
      List<CheckedTable> tables, Progress listener) {
    long all =
        tables.stream()
            .flatMap(table -> table.portions().stream())
            .mapToLong(CheckedTable.Portion::bytes)
            .sum();
    AtomicLong done = new AtomicLong();
    return portion -> listener.update(done.addAndGet(portion.bytes()), all);
  }
}
