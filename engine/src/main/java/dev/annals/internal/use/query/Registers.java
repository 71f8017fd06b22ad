package dev.annals.internal.use.query;

import dev.annals.Register;
import dev.annals.internal.base.duckdb.Databases;
import dev.annals.internal.base.duckdb.Session;
import dev.annals.internal.base.message.Report;
import dev.annals.internal.base.message.Words;
import dev.annals.internal.harmonise.checks.Edit;
import dev.annals.internal.harmonise.checks.Revision;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.harmonise.tables.Recorded;
import dev.annals.internal.harmonise.tables.Views;
import dev.annals.internal.harmonise.workbook.WorkbookImport;
import dev.annals.internal.source.discover.RegisterNames;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Evidence;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.store.files.Inventory;
import dev.annals.internal.store.files.Measurements;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens a register in a database of its own, in memory. */
public final class Registers {
  private Registers() {}

  public static Register read(Path path) {
    try {
      Path real = path.toRealPath();
      Path parent = real.getParent();
      if (parent != null
          && Files.isDirectory(real)
          && RegisterNames.isValid(real.getFileName().toString())) {
        StoreLayout layout = new StoreLayout(parent);
        String name = real.getFileName().toString();
        Inventory inventory = Inventory.published(layout, name);
        if (!inventory.parts().isEmpty()) {
          Recorded recorded = DictionaryReader.copy(layout, name);
          return open(
              Databases.inMemory(layout.spill()),
              session -> describe(session, name, inventory, recorded));
        }
      }
      return foreign(ForeignParts.of(real), null);
    } catch (IOException e) {
      throw Words.about(path, e);
    }
  }

  public static Register read(List<Path> files, Path workbook) {
    return foreign(ForeignParts.of(files), WorkbookImport.read(workbook));
  }

  /** The dictionary of a register in a store, as its parts are now. */
  static Dictionary describe(
      Session session, String register, Inventory inventory, Recorded recorded) {
    List<Part> parts = recorded.partsOf(register, inventory);
    Evidence evidence = new Measurements(session, recorded.measurements());
    Dictionary dictionary = Dictionary.of(register, parts, recorded.choices(), evidence);
    // An edit in SQL that breaks a derivation is refused here as it would be by a build.
    return dictionary.derived().program().faults().isEmpty()
        ? dictionary
        : Revision.of(register, parts, recorded, null, evidence, new Report()).after();
  }

  private static Register foreign(ForeignParts files, @Nullable Edit edit) {
    return open(
        Databases.inMemory(null),
        session ->
            Revision.of(
                    files.register(),
                    files.parts(session),
                    Recorded.NOTHING,
                    edit,
                    new Measurements(session, Map.of()),
                    new Report())
                .after());
  }

  private static Register open(Session session, Function<Session, Dictionary> describe) {
    try {
      Dictionary dictionary = describe.apply(session);
      new Views(session).create(dictionary);
      return new OpenRegister(session, dictionary);
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }
}
