package dev.annals.internal.use.query;

import dev.annals.BuildOptions;
import dev.annals.CheckResult;
import dev.annals.internal.base.duckdb.MemoryBudget;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.use.check.StoreChecker;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks the tables that a user names, whether they are registers or defined. */
public final class NamedTablesCheck {
  private NamedTablesCheck() {}

  /** With no names it checks the registers alone, whose findings a defined table would repeat. */
  public static CheckResult check(Path store, List<String> names, BuildOptions options) {
    StoreLayout layout = StoreLayout.at(store);
    List<String> defined =
        names.stream().flatMap(name -> StoreCatalog.definedNamed(layout, name).stream()).toList();
    if (defined.isEmpty()) {
      return StoreChecker.check(store, names, options);
    }
    try (DefinedSnapshots snapshots =
        new DefinedSnapshots(layout, new MemoryBudget(options.memory()))) {
      Map<String, RegisterDictionary> taken = new HashMap<>();
      defined.forEach(name -> taken.computeIfAbsent(name, snapshots::take));
      return StoreChecker.check(store, names, options, taken);
    }
  }
}
