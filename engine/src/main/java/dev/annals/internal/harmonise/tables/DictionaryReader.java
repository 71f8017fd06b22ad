package dev.annals.internal.harmonise.tables;

import static org.jooq.impl.DSL.inline;

import dev.annals.AnnalsException;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jooq.impl.DSL;

/** Reads the dictionary tables. */
public final class DictionaryReader {
  private final DuckDbSession session;
  private final StoreLayout layout;
  private final boolean exists;

  public DictionaryReader(DuckDbSession session, StoreLayout layout) {
    this.session = session;
    this.layout = layout;
    this.exists = DictionarySchema.exists(session, layout.database());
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
    return exists
        ? session.list(
            DSL.sql("select register from dictionary.built order by 1"), row -> row.getString(1))
        : List.of();
  }

  /** Tells of rows that users have added for a register that the store does not have. */
  public List<String> strayRows() {
    return !exists
        ? List.of()
        : session.list(
            DSL.sql(
                """
                select distinct t, register from (
                  select 'recodes' as t, register from dictionary.recodes
                  union all select 'labels', register from dictionary.labels
                  union all select 'derivations', register from dictionary.derivations)
                where register is null or register not in (select register from dictionary.built) order by all
                """),
            row ->
                "dictionary."
                    + row.getString(1)
                    + " has rows for "
                    + row.getString(2)
                    + ", which is no register, so they have no effect. Registers are named in lower"
                    + " case");
  }

  /** The parts that the views were made for. */
  public List<PartKey> parts() {
    return exists
        ? session.list(
            DSL.sql("select register, \"year\" from dictionary.parts"),
            row -> new PartKey(row.getString(1), (Integer) row.getObject(2)))
        : List.of();
  }

  /** Whether the views were made for exactly the files that now lie in the store. */
  public boolean isCurrent() throws IOException {
    if (!exists) {
      return false;
    }
    Map<String, List<Long>> described = stamps();
    for (String register : layout.registerFolders()) {
      for (Path file : layout.partFiles(register).keySet()) {
        List<Long> stamp = described.remove(file.toString());
        if (stamp == null ? PartProvenance.isPart(file) : !stamp.equals(StoredPart.stamp(file))) {
          return false;
        }
      }
    }
    return described.isEmpty();
  }

  /** The size and time of each file that the views were made for. */
  public Map<String, List<Long>> stamps() {
    Map<String, List<Long>> described = new HashMap<>();
    session
        .list(
            DSL.sql("select file, bytes, modified from dictionary.parts"),
            row -> Map.entry(row.getString(1), List.of(row.getLong(2), row.getLong(3))))
        .forEach(part -> described.put(part.getKey(), part.getValue()));
    return described;
  }

  /** What the footer of each part said when the views were made. */
  public Map<PartKey, PartProvenance> provenances() {
    return !exists
        ? Map.of()
        : session
            .list(
                DSL.sql("select register, \"year\", provenance from dictionary.parts"),
                row ->
                    Map.entry(
                        new PartKey(row.getString(1), (Integer) row.getObject(2)),
                        PartProvenance.parse(row.getString(3))))
            .stream()
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  public StoredDictionary read(String register) {
    List<String> state =
        exists
            ? session.list(
                DSL.sql(
                    "select state from dictionary.built where register = {0}", inline(register)),
                row -> row.getString(1))
            : List.of();
    if (state.isEmpty()) {
      return StoredDictionary.fromBackup(layout, register);
    }
    Map<String, String> measurements = new HashMap<>();
    session
        .list(
            DSL.sql(
                "select question, answer from dictionary.measurements where register = {0}",
                inline(register)),
            row -> Map.entry(row.getString(1), row.getString(2)))
        .forEach(one -> measurements.put(one.getKey(), one.getValue()));
    BuildSnapshot built = BuildSnapshot.parse(state.get(0));
    return new StoredDictionary(
        built, new EditedTables(session, register, built).choices(), measurements);
  }
}
