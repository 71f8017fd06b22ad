package dev.annals.internal.harmonise.defined;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Objects.requireNonNull;

import dev.annals.AnnalsException;
import dev.annals.internal.base.duckdb.DuckDbSandbox;
import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.defined.DefinedTable;
import dev.annals.internal.sql.defined.TableColumn;
import dev.annals.internal.sql.defined.TableDefinition;
import dev.annals.internal.sql.derive.ParsedSelect;
import dev.annals.internal.sql.derive.RefusedExpression;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Definitions as DuckDB understands them on some registers: each is a table, or has a fault. They
 * are tried on empty tables with the registers' columns, so no row is read.
 */
public final class ResolvedTables {
  private final List<TableDefinition> definitions;
  private final Collection<String> registers;
  private final Function<String, RegisterDictionary> dictionaries;
  private final List<TableDefinition> ordered = new ArrayList<>();
  private final Map<String, DefinedTable> tables = new LinkedHashMap<>();
  private final Map<String, String> faults = new LinkedHashMap<>();
  private final Set<String> begun = new HashSet<>();

  /** The columns of each table that the sandbox has, by its folded name. */
  private final Map<String, List<TableColumn>> declared = new HashMap<>();

  /** Asks only for the dictionaries of those registers that a definition uses, each once. */
  public ResolvedTables(
      List<TableDefinition> definitions,
      Collection<String> registers,
      Function<String, RegisterDictionary> dictionaries) {
    this.definitions = definitions;
    this.registers = registers;
    this.dictionaries = dictionaries;
    if (!definitions.isEmpty()) {
      try (DuckDbSandbox sandbox = new DuckDbSandbox()) {
        definitions.forEach(definition -> resolve(definition, sandbox));
      }
    }
  }

  /** All the definitions, each after those that it uses. */
  public List<TableDefinition> definitions() {
    return ordered;
  }

  /** The tables that work, each after those that it uses. */
  public List<DefinedTable> tables() {
    return List.copyOf(tables.values());
  }

  /** Why each of the others does not work, by its name. */
  public Map<String, String> faults() {
    return faults;
  }

  /** Returns the table of a definition, and refuses if it does not work. */
  public DefinedTable require(String name) {
    DefinedTable table = tables.get(name);
    if (table == null) {
      throw new NoticeException(failure("broken-defined-table", brokenText(name)));
    }
    return table;
  }

  /** Says that a table does not work, why, and what to do. */
  public MarkedText brokenText(String name) {
    return MarkedText.of(
        "the defined table " + name + " no longer works: ",
        MarkedText.value(faults.getOrDefault(name, "")),
        ". Define it again, or take it back with annals define --remove");
  }

  /** Refuses a change that leads to these tables, if it breaks one that worked before. */
  public void refuseIfBroken(ResolvedTables before, Collection<String> exempt) {
    List<String> broken =
        faults.keySet().stream()
            .filter(name -> before.tables.containsKey(name) && !exempt.contains(name))
            .toList();
    if (!broken.isEmpty()) {
      throw new NoticeException(
          failure(
              "breaks-defined-table",
              "this would break the defined ",
              broken.size() == 1 ? "table " : "tables ",
              Phrases.some(broken) + ": ",
              MarkedText.value(faults.getOrDefault(broken.get(0), "")),
              ". Nothing was changed. First define it anew, or take it back with annals define"
                  + " --remove"));
    }
  }

  private void resolve(TableDefinition definition, DuckDbSandbox sandbox) {
    String name = definition.name();
    if (!begun.add(name)) {
      return;
    }
    try {
      if (register(name).isPresent()) {
        throw new RefusedExpression("a register has this name");
      }
      ParsedSelect select = ParsedSelect.of(definition.sql(), sandbox);
      select.tables().forEach(used -> declare(used, sandbox));
      DefinedTable table =
          DefinedTable.of(
              name,
              select,
              sandbox.columns(select.text()),
              used -> requireNonNull(declared.get(fold(used))));
      // Also shows that the SELECT works in brackets, as the view has it.
      sandbox.declare(name, sandbox.columns(table.query()));
      declared.put(fold(name), table.columns());
      tables.put(name, table);
    } catch (RefusedExpression | AnnalsException e) {
      faults.put(name, String.valueOf(e.getMessage()).replaceFirst("[.!]$", ""));
    }
    ordered.add(definition);
  }

  /** Makes an empty table in the sandbox for a register or a defined table, unless it has one. */
  private void declare(String used, DuckDbSandbox sandbox) {
    if (declared.containsKey(fold(used))) {
      return;
    }
    Optional<String> register = register(used);
    if (register.isPresent()) {
      List<TableColumn> columns = TableColumn.of(dictionaries.apply(register.get()));
      List<Map.Entry<String, StoredType>> types =
          columns.stream().map(one -> Map.entry(one.name(), one.uniclass().type())).toList();
      sandbox.declare(register.get(), types);
      declared.put(fold(used), columns);
      return;
    }
    TableDefinition other =
        definitions.stream()
            .filter(one -> fold(one.name()).equals(fold(used)))
            .findFirst()
            .orElseThrow(() -> unknown(used));
    resolve(other, sandbox);
    if (!tables.containsKey(other.name())) {
      throw new RefusedExpression(
          faults.containsKey(other.name())
              ? "it uses " + other.name() + ", in which " + faults.get(other.name())
              : other.name() + " would be made from itself");
    }
  }

  private Optional<String> register(String name) {
    return registers.stream().filter(one -> fold(one).equals(fold(name))).findFirst();
  }

  private RefusedExpression unknown(String name) {
    List<String> known = Stream.concat(registers.stream(), tables.keySet().stream()).toList();
    String hint = NameComparison.nearest(name, known);
    return new RefusedExpression("there is no register or defined table " + name + "." + hint);
  }
}
