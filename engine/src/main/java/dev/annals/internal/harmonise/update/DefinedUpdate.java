package dev.annals.internal.harmonise.update;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.AnnalsException;
import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.DuckDbSandbox;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.DictionaryRevision;
import dev.annals.internal.harmonise.checks.ReplacingEdit;
import dev.annals.internal.harmonise.defined.DefinitionRevision;
import dev.annals.internal.harmonise.defined.ResolvedTables;
import dev.annals.internal.harmonise.defined.StoredDefinitions;
import dev.annals.internal.harmonise.tables.DatabaseViews;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.harmonise.tables.StoredDictionary;
import dev.annals.internal.sql.defined.DefinedTable;
import dev.annals.internal.sql.defined.TableDefinition;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.ScanningProbe;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The update of a store's defined tables, whose views are made again with every change. */
final class DefinedUpdate {
  private final DuckDbSession session;
  private final UpdateContext context;
  private final DictionaryReader reader;
  private final SummaryBuilder summary;
  private final List<TableDefinition> stored;
  private final Map<String, RegisterDictionary> dictionaries = new HashMap<>();
  private ResolvedTables resolved;

  DefinedUpdate(
      DuckDbSession session,
      UpdateContext context,
      DictionaryReader reader,
      SummaryBuilder summary) {
    this.session = session;
    this.context = context;
    this.reader = reader;
    this.summary = summary;
    this.stored = StoredDefinitions.list(session, context.layout());
    this.resolved = resolve(List.of());
  }

  /** The defined tables as they are after the update. */
  ResolvedTables resolved() {
    return resolved;
  }

  /** Refuses an edit of a register that breaks a defined table. */
  void checkEdit(DictionaryRevision revision) {
    String register = revision.after().register();
    dictionaries.put(register, revision.before());
    ResolvedTables before = resolve(stored);
    dictionaries.put(register, revision.after());
    try {
      resolve(stored).refuseIfBroken(before, Set.of());
    } finally {
      dictionaries.remove(register);
    }
  }

  /** Works the tables out on the revised registers, before any file moves. */
  void revise(List<RegisterUpdate> updates, @Nullable UnaryOperator<List<TableDefinition>> edit) {
    dictionaries.clear();
    updates.forEach(
        update -> update.revised().ifPresent(after -> dictionaries.put(update.register(), after)));
    resolved = resolve(stored);
    if (edit != null) {
      try {
        ResolvedTables after = resolve(edit.apply(stored));
        new DatabaseViews(session).refuseTaken(namesOf(after.definitions()).toList());
        DefinitionRevision.check(resolved, after, summary);
        resolved = after;
      } catch (AnnalsException e) {
        summary.refuse(context.layout().root(), e);
      }
    }
  }

  /** Takes the edit's definitions, or throws for a mistake in them. Call after {@link #revise}. */
  void replace(ReplacingEdit edit) {
    resolved = resolve(edit.definitions(stored));
    edit.checkTables(resolved.faults());
    if (!resolved.definitions().isEmpty()) {
      new DatabaseViews(session).refuseTaken(namesOf(resolved.definitions()).toList());
    }
  }

  /** Call once the registers have their new views. */
  void apply() {
    if (stored.isEmpty() && resolved.definitions().isEmpty()) {
      return;
    }
    StoredDefinitions.write(session, resolved.definitions());
    DatabaseViews views = new DatabaseViews(session);
    Stream.concat(namesOf(stored), namesOf(resolved.definitions()))
        .distinct()
        .filter(name -> !isRegister(name))
        .forEach(name -> views.drop(name, List.of()));
    resolved.tables().forEach(table -> create(table, views));
    resolved.faults().keySet().forEach(name -> close(name, resolved.brokenText(name), views));
  }

  /** Call once the transaction is committed. */
  void backUp() throws IOException {
    StoredDefinitions.backUp(context.layout(), resolved.definitions());
  }

  private void create(DefinedTable table, DatabaseViews views) {
    try {
      table.createView().forEach(session::execute);
    } catch (DatabaseException e) {
      close(
          table.name(),
          MarkedText.of(
              "the view of the defined table " + table.name() + " could not be made: ",
              MarkedText.value(DuckDbSandbox.cause(e))),
          views);
    }
  }

  private void close(String name, MarkedText why, DatabaseViews views) {
    summary.tell(warning("broken-defined-table", why));
    if (!isRegister(name) && !name.isEmpty() && views.inTheWay(name, List.of()).isEmpty()) {
      views.createFailing(name, why.text());
    }
  }

  private boolean isRegister(String name) {
    return context.inventory().byRegister().containsKey(name);
  }

  private ResolvedTables resolve(List<TableDefinition> definitions) {
    return new ResolvedTables(
        definitions, context.inventory().byRegister().keySet(), this::dictionary);
  }

  private RegisterDictionary dictionary(String register) {
    StoredDictionary recorded = reader.read(register);
    for (Integer year : recorded.built().years()) {
      PartKey key = new PartKey(register, year);
      if (context.inventory().foreignFile(key).isPresent()) {
        throw new NoticeException(failure("unusable-part", "the part ", key, " cannot be used"));
      }
    }
    return dictionaries.computeIfAbsent(
        register,
        name ->
            RegisterDictionary.of(
                name,
                recorded.partsOf(name, context.inventory()),
                recorded.built().choices(),
                new ScanningProbe(session, recorded.measurements())));
  }

  private static Stream<String> namesOf(List<TableDefinition> definitions) {
    return definitions.stream().map(TableDefinition::name);
  }
}
