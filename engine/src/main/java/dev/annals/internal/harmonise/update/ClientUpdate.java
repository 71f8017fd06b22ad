package dev.annals.internal.harmonise.update;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.io.RegisterNames;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.defined.ResolvedTables;
import dev.annals.internal.harmonise.tables.DescribedParts;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.harmonise.tables.StoredDictionary;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.ScanningProbe;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jooq.impl.DSL;

/**
 * Brings the {@link ClientFiles} in line with a database whose change is committed. It compares
 * each register's SQL with a digest of its tables, so it also finishes an earlier change that was
 * cut short, and gives the files to a store that never had them.
 */
final class ClientUpdate {
  private static final String STATES =
      """
      select register, md5(md5(state) || ids) from dictionary.built
      join (select register, string_agg(id, ' ' order by id) as ids from dictionary.parts group by register)
      using (register)
      """;

  private final DuckDbSession session;
  private final UpdateContext context;
  private final ClientFiles files;

  ClientUpdate(DuckDbSession session, UpdateContext context) {
    this.session = session;
    this.context = context;
    this.files = new ClientFiles(context.layout());
  }

  void write(List<RegisterUpdate> updates, ResolvedTables tables, SummaryBuilder summary)
      throws IOException {
    Map<String, String> states = new TreeMap<>();
    session
        .list(DSL.sql(STATES), row -> Map.entry(row.getString(1), row.getString(2)))
        .forEach(state -> states.put(state.getKey(), state.getValue()));
    Map<String, String> defined = new TreeMap<>(ClientFiles.sqlOf(tables));
    defined.keySet().removeIf(name -> states.containsKey(name) || !RegisterNames.isValid(name));
    Set<String> all = new HashSet<>(states.keySet());
    all.addAll(defined.keySet());

    files.keepOnly(all);
    files.closeChanging(defined);
    writeRegisters(updates, states);
    files.writeDefined(defined);
    files.writeScripts(summary);
  }

  private void writeRegisters(List<RegisterUpdate> updates, Map<String, String> states)
      throws IOException {
    Map<String, RegisterDictionary> written = new HashMap<>();
    updates.forEach(update -> update.written().ifPresent(one -> written.put(one.register(), one)));
    for (Map.Entry<String, String> state : states.entrySet()) {
      String register = state.getKey();
      if (written.containsKey(register)) {
        files.writeRegister(written.get(register), state.getValue());
      } else if (!files.areCurrent(register, state.getValue())
          && new DescribedParts(session, true).areInPlace(register, context.inventory())) {
        files.writeRegister(asBuilt(register), state.getValue());
      }
    }
  }

  private RegisterDictionary asBuilt(String register) {
    StoredDictionary recorded =
        new DictionaryReader(session, context.layout()).readAsBuilt(register);
    return RegisterDictionary.of(
        register,
        context.inventory().described(register),
        recorded.choices(),
        new ScanningProbe(session, recorded.measurements()));
  }
}
