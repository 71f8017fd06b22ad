package dev.annals.internal.run;

import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.harmonise.checks.DictionaryRevision;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.harmonise.tables.StoredDictionary;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.ScanningProbe;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The register as the store has it, to try things on in a database in memory. */
record RegisterTrial(
    String register,
    DuckDbSession session,
    List<Part> parts,
    StoredDictionary recorded,
    DataProbe probe) {
  /** Reads the register, and closes the database in memory after its use. */
  static <T> T with(StoreLayout layout, String register, Function<RegisterTrial, T> use) {
    StoredDictionary recorded = DictionaryReader.copy(layout, register);
    try (DuckDbSession session = DuckDbOpener.inMemory(layout.spill())) {
      List<Part> parts = recorded.partsOf(register, PartInventory.published(layout, register));
      DataProbe probe = new ScanningProbe(session, recorded.measurements());
      return use.apply(new RegisterTrial(register, session, parts, recorded, probe));
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
  }

  RegisterDictionary current() {
    return RegisterDictionary.of(register, parts, recorded.choices(), probe);
  }

  DictionaryRevision revise(@Nullable DictionaryEdit edit, SummaryBuilder summary) {
    return DictionaryRevision.of(register, parts, recorded, edit, probe, summary);
  }

  /**
   * Checks the edits that wait in the tables and this one, and returns the dictionary after them.
   */
  RegisterDictionary after(@Nullable DictionaryEdit edit) {
    return revise(edit, new SummaryBuilder()).after();
  }
}
