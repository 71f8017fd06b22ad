package dev.annals.internal.use.query;

import dev.annals.AnnalsException;
import dev.annals.SqlDialect;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.io.RegisterNames;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.harmonise.defined.ResolvedTables;
import dev.annals.internal.harmonise.defined.StoredDefinitions;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.defined.DefinedTable;
import dev.annals.internal.sql.defined.TableDefinition;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.ScanningProbe;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A store's registers and defined tables, each read when it is first needed. It holds neither the
 * store's lock nor its database.
 */
public final class StoreCatalog {
  private final StoreLayout layout;
  private final DuckDbSession session;
  private final PartInventory inventory;
  private final List<TableDefinition> definitions;
  private final Map<String, RegisterDictionary> dictionaries = new HashMap<>();
  private @Nullable ResolvedTables defined;

  /** The session is a database in memory, which scans parts and gets the views. */
  public StoreCatalog(StoreLayout layout, DuckDbSession session) {
    this.layout = layout;
    this.session = session;
    this.definitions = StoredDefinitions.list(layout);
    try {
      this.inventory = PartInventory.published(layout);
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
  }

  /**
   * Returns the name of the defined table that a user gave in any letter case, unless it is a
   * register's.
   */
  public static Optional<String> definedNamed(StoreLayout layout, String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    try {
      return RegisterNames.isValid(lower)
              && Files.isDirectory(layout.state())
              && layout.partFiles(lower).isEmpty()
              && StoredDefinitions.list(layout).stream().anyMatch(one -> one.name().equals(lower))
          ? Optional.of(lower)
          : Optional.empty();
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
  }

  public Set<String> registers() {
    return inventory.byRegister().keySet();
  }

  public List<TableDefinition> definitions() {
    return definitions;
  }

  public RegisterDictionary dictionary(String register) {
    return dictionaries.computeIfAbsent(
        register,
        name ->
            RegisterOpener.describe(session, name, inventory, DictionaryReader.copy(layout, name)));
  }

  /** The store's defined tables. */
  public ResolvedTables defined() {
    if (defined == null) {
      defined = resolve(definitions);
    }
    return defined;
  }

  /** Tries other definitions on the store's registers. */
  public ResolvedTables resolve(List<TableDefinition> others) {
    return new ResolvedTables(others, registers(), this::dictionary);
  }

  /** Returns a register or defined table, last, and before it all that it is made from. */
  public Set<String> needs(String name) {
    Set<String> needed = new LinkedHashSet<>();
    addNeeds(name, needed);
    return needed;
  }

  /** Returns the statements that make a defined table, with the root for the store's folder. */
  public String script(String name, SqlDialect dialect, @Nullable String root) {
    Set<String> needed = needs(name);
    if (dialect == SqlDialect.SPARK) {
      throw new AnnalsException(
          name
              + " is a defined table, and its SELECT is not translated for Spark. Print the SQL of "
              + Phrases.some(needed.stream().filter(registers()::contains).toList())
              + ", and write the SELECT in Spark's SQL over those views");
    }
    DataProbe probe = new ScanningProbe(session, Map.of());
    List<String> scripts = new ArrayList<>();
    for (String table : needed) {
      if (registers().contains(table)) {
        scripts.add(DefinitionScript.of(dictionary(table), dialect, layout.root(), root, probe));
      } else {
        defined()
            .require(table)
            .createView()
            .forEach(statement -> scripts.add(SqlFragments.render(statement) + ";\n"));
      }
    }
    return String.join("\n", scripts);
  }

  private void addNeeds(String written, Set<String> needed) {
    List<String> known =
        Stream.concat(registers().stream(), definitions.stream().map(TableDefinition::name))
            .toList();
    String name =
        Phrases.named(
            written, known, one -> one, layout.root() + " has no register or defined table");
    if (!registers().contains(name) && !needed.contains(name)) {
      DefinedTable table = defined().require(name);
      table.uses().forEach(used -> addNeeds(used, needed));
    }
    needed.add(name);
  }
}
