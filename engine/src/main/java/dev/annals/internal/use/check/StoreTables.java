package dev.annals.internal.use.check;

import static dev.annals.internal.base.message.UserNotice.note;
import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.harmonise.checks.DictionaryRevision;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.harmonise.tables.StoredDictionary;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.ScanningProbe;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A store's registers as tables to check. It holds neither the store's lock nor its database. */
final class StoreTables implements Function<String, CheckedTable> {
  private final StoreLayout layout;
  private final DuckDbSession session;
  private final SummaryBuilder notices;
  private final Map<String, CheckedTable> tables = new HashMap<>();
  private final Map<String, Map<String, String>> measured = new HashMap<>();
  private final Map<String, FigureFiles> definedFigures = new HashMap<>();

  StoreTables(StoreLayout layout, DuckDbSession session, SummaryBuilder notices) {
    this.layout = layout;
    this.session = session;
    this.notices = notices;
  }

  /** Returns the register of a name in any letter case, and refuses if there is none. */
  @Override
  public CheckedTable apply(String name) {
    if (definedFigures.containsKey(name.toLowerCase(Locale.ROOT))) {
      return requireNonNull(tables.get(name.toLowerCase(Locale.ROOT)));
    }
    return tables.computeIfAbsent(
        layout.registerNamed(name), register -> new CheckedRegister(dictionary(register)));
  }

  /** Adds a register whose dictionary is at hand. */
  void add(RegisterDictionary dictionary, CountedValues counted) {
    tables.put(dictionary.register(), new CheckedRegister(dictionary, counted));
  }

  /** Adds a defined table's written rows. Its figures lie beside them, and go when they do. */
  void addDefined(RegisterDictionary rows, CountedValues counted) {
    add(rows, counted);
    definedFigures.put(
        rows.register(),
        new FigureFiles(Path.of(rows.parts().get(0).file().path()).resolveSibling("figures")));
  }

  FigureFiles figures(String table) {
    return definedFigures.getOrDefault(table, FigureFiles.of(layout, table));
  }

  /** Keeps what a register's dictionary needed to know of its parts, beside their figures. */
  void keepMeasurements(String register) {
    Optional.ofNullable(measured.get(register)).ifPresent(figures(register)::keepMeasurements);
  }

  private RegisterDictionary dictionary(String register) {
    StoredDictionary stored = stored(layout, register, notices);
    Map<String, String> known = new HashMap<>(FigureFiles.of(layout, register).measurements());
    known.putAll(stored.measurements());
    ScanningProbe probe = new ScanningProbe(session, known);
    measured.put(register, probe.used());
    try {
      List<Part> parts = stored.partsOf(register, PartInventory.published(layout, register));
      return stored.choices().equals(stored.built().choices())
          ? RegisterDictionary.of(register, parts, stored.choices(), probe)
          : DictionaryRevision.of(register, parts, stored, null, probe, new SummaryBuilder())
              .after();
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
  }

  /** Reads a register's choices from the database or, while a client writes to it, their backup. */
  static StoredDictionary stored(StoreLayout layout, String register, SummaryBuilder notices) {
    try {
      return DictionaryReader.copy(layout, register);
    } catch (NoticeException e) {
      if (!e.notice().kind().equals("database-in-use")) {
        throw e;
      }
      UserNotice note =
          note(
              "choices-from-backup",
              "another program holds the database, so your choices were read from their backup");
      if (!notices.notices().contains(note)) {
        notices.tell(note);
      }
      return StoredDictionary.fromBackup(layout, register);
    }
  }
}
