package dev.annals.internal.run;

import dev.annals.AnnalsException;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.harmonise.defined.ResolvedTables;
import dev.annals.internal.harmonise.defined.StoredDefinitions;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.harmonise.tables.StoredDictionary;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.ScanningProbe;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.store.plan.PartPlan;
import dev.annals.internal.store.plan.RemovalPlan;
import dev.annals.internal.use.query.StoreCatalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Refuses a removal, or the dry run of an edit, that would break a defined table. */
final class DefinitionGuard {
  private DefinitionGuard() {}

  /** Returns the name of a register that is to be changed, and refuses that of a defined table. */
  static String registerNamed(StoreLayout layout, String name) {
    if (StoreCatalog.definedNamed(layout, name).isPresent()) {
      throw new AnnalsException(
          name
              + " is a defined table, which has no dictionary or parts of its own. Change its"
              + " registers, or use annals define");
    }
    return layout.registerNamed(name);
  }

  static void checkEdit(StoreLayout layout, RegisterDictionary edited) {
    check(layout, edited.register(), session -> Optional.of(edited));
  }

  /** Call before any part is rewritten, since the next build would publish it. */
  static void checkRemoval(StoreLayout layout, List<StoredPart> parts, RemovalPlan removal) {
    String register = removal.record().register();
    check(
        layout,
        register,
        session -> {
          List<Part> left = parts.stream().flatMap(part -> whatIsLeft(part, removal)).toList();
          StoredDictionary recorded = DictionaryReader.copy(layout, register);
          ScanningProbe probe = new ScanningProbe(session, recorded.measurements());
          return left.isEmpty()
              ? Optional.empty()
              : Optional.of(RegisterDictionary.of(register, left, recorded.choices(), probe));
        });
  }

  /** The change gives the register's new dictionary, or nothing if the register goes. */
  private static void check(
      StoreLayout layout,
      String register,
      Function<DuckDbSession, Optional<RegisterDictionary>> change) {
    if (StoredDefinitions.list(layout).isEmpty()) {
      return;
    }
    try (DuckDbSession session = DuckDbOpener.inMemory(layout.spill())) {
      StoreCatalog catalog = new StoreCatalog(layout, session);
      Optional<RegisterDictionary> after = change.apply(session);
      Set<String> registers = new TreeSet<>(catalog.registers());
      if (after.isEmpty()) {
        registers.remove(register);
      }
      new ResolvedTables(
              catalog.definitions(),
              registers,
              name -> name.equals(register) ? after.orElseThrow() : catalog.dictionary(name))
          .refuseIfBroken(catalog.defined(), Set.of());
    }
  }

  /** Returns the part without the columns that only its outgoing sources have, unless it goes. */
  private static Stream<Part> whatIsLeft(StoredPart stored, RemovalPlan removal) {
    List<PartProvenance.SourceEntry> sources = new ArrayList<>(stored.provenance().sources());
    for (PartPlan rewrite : removal.rewrites()) {
      sources.removeIf(source -> rewrite.removed().contains(source.origin().id()));
    }
    if (sources.isEmpty() || removal.whole().contains(stored.key())) {
      return Stream.empty();
    }
    Part part = stored.described();
    Set<String> gone = columnsOf(stored.provenance().sources());
    gone.removeAll(columnsOf(sources));
    List<PartColumn> columns =
        part.columns().stream().filter(column -> !gone.contains(column.name())).toList();
    return Stream.of(
        new Part(part.year(), part.file(), part.id(), part.rows(), columns, part.runs()));
  }

  private static Set<String> columnsOf(List<PartProvenance.SourceEntry> sources) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    sources.forEach(source -> source.origin().columns().forEach(one -> names.add(one.name())));
    return names;
  }
}
