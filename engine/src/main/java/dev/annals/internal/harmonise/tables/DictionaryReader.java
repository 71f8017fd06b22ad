package dev.annals.internal.harmonise.tables;

import static dev.annals.internal.base.message.UserNotice.warning;
import static org.jooq.impl.DSL.inline;

import dev.annals.AnnalsException;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.StoreLayout;
import java.nio.file.Files;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Reads the dictionary tables, as they are. It refuses those that a later release wrote. */
public final class DictionaryReader {
  private final DuckDbSession session;
  private final StoreLayout layout;
  private final DictionarySchema schema;
  private final boolean exists;
  private final @Nullable UninameSpelling spelling;

  public DictionaryReader(DuckDbSession session, StoreLayout layout) {
    this.session = session;
    this.layout = layout;
    this.schema = new DictionarySchema(session);
    this.exists = schema.has("store");
    StoreLayout.checkVersion(schema.version(), layout.database());
    this.spelling = UninameSpelling.read(layout).orElse(null);
  }

  /**
   * Opens a store's database, if it has one, for just long enough to read a register's dictionary.
   */
  public static StoredDictionary copy(StoreLayout layout, String register) {
    if (!Files.exists(layout.database())) {
      return StoredDictionary.fromBackup(layout, register);
    }
    try (DuckDbSession session = DuckDbOpener.forReading(layout.database())) {
      return new DictionaryReader(session, layout).read(register);
    } catch (AnnalsException e) {
      throw Phrases.about(layout.database(), e);
    }
  }

  public boolean exists() {
    return exists;
  }

  public List<String> registers() {
    return list("select register from dictionary.built order by 1", row -> row.getString(1));
  }

  /**
   * Returns a warning for rows that users have added for a register that the store does not have.
   */
  public List<UserNotice> strayRows() {
    List<UserNotice> warnings = new ArrayList<>();
    Set<String> known = new HashSet<>(registers());
    Map<String, Set<@Nullable String>> named = exists ? schema.registersWithChoices() : Map.of();
    for (ChoiceKind<?> kind : ChoiceKinds.ALL) {
      named.getOrDefault(kind.table(), Set.of()).stream()
          .filter(register -> !known.contains(register))
          .map(
              register ->
                  warning(
                      "stray-dictionary-rows",
                      "dictionary." + kind.table() + " has rows for " + register,
                      ", which is no register, so they have no effect. Registers are named in lower"
                          + " case"))
          .forEach(warnings::add);
    }
    return warnings;
  }

  /** Returns the other registers that have a link to this one. */
  public List<String> linkingTo(String register) {
    return schema.has("links")
        ? texts(
            "select distinct register from dictionary.links where lower(to_register) = lower({0})"
                + " and register <> {0} and register in (select register from dictionary.built)",
            register)
        : List.of();
  }

  /** What the footer of each part said when the views were made. */
  public Map<PartKey, PartProvenance> provenances() {
    return map(
        "select register, \"year\", provenance from dictionary.parts",
        row -> Map.entry(key(row), PartProvenance.parse(row.getString(3))));
  }

  public StoredDictionary read(String register) {
    return read(
        register,
        built ->
            new TableDigest(session, schema, register).holds()
                ? built.choices()
                : new EditedTables(session, schema, register, built).choices());
  }

  /** Passes over the edits that wait in the tables, so that a mistake among them does no harm. */
  public StoredDictionary readAsBuilt(String register) {
    return read(register, BuildSnapshot::choices);
  }

  private StoredDictionary read(String register, Function<BuildSnapshot, Choices> choices) {
    List<String> state = texts("select state from dictionary.built where register = {0}", register);
    if (state.isEmpty()) {
      return StoredDictionary.fromBackup(layout, register);
    }
    BuildSnapshot built = BuildSnapshot.parse(state.get(0));
    return new StoredDictionary(
        built,
        choices.apply(built),
        map(
            "select question, answer from dictionary.measurements where register = {0}",
            row -> Map.entry(row.getString(1), row.getString(2)), inline(register)),
        Set.copyOf(texts("select id from dictionary.parts where register = {0}", register)),
        spelling);
  }

  private static PartKey key(ResultSet row) throws SQLException {
    return new PartKey(row.getString(1), (Integer) row.getObject(2));
  }

  private List<String> texts(String query, String register) {
    return list(query, row -> row.getString(1), inline(register));
  }

  /** Runs a query on the tables, and returns no rows where the database has no dictionary yet. */
  private <T> List<T> list(String query, DuckDbSession.RowReader<T> reader, QueryPart... parts) {
    return exists ? session.list(DSL.sql(query, parts), reader) : List.of();
  }

  private <K, V> Map<K, V> map(
      String query, DuckDbSession.RowReader<Map.Entry<K, V>> reader, QueryPart... parts) {
    Map<K, V> map = new HashMap<>();
    list(query, reader, parts).forEach(entry -> map.put(entry.getKey(), entry.getValue()));
    return map;
  }
}
