package dev.annals.internal.use.query;

import dev.annals.Register;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.duckdb.MemoryBudget;
import dev.annals.internal.base.io.RegisterNames;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.harmonise.checks.DictionaryRevision;
import dev.annals.internal.harmonise.checks.UninameRespeller;
import dev.annals.internal.harmonise.tables.DatabaseViews;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.harmonise.tables.StoredDictionary;
import dev.annals.internal.harmonise.workbook.WorkbookImport;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.ScanningProbe;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens a register in a database of its own, in memory. */
public final class RegisterOpener {
  private RegisterOpener() {}

  /** Opens a register's folder, any Parquet, or a defined table named as if it had a folder. */
  public static Register read(Path path) {
    Path store = path.toAbsolutePath().getParent();
    Optional<String> defined =
        store == null
            ? Optional.empty()
            : StoreCatalog.definedNamed(StoreLayout.at(store), String.valueOf(path.getFileName()));
    return store != null && defined.isPresent() && !Files.isRegularFile(path)
        ? defined(StoreLayout.at(store), defined.get())
        : readFiles(path);
  }

  /** Opens a table that the store defines. */
  static Register defined(StoreLayout layout, String name) {
    DuckDbSession session = DuckDbOpener.inMemory(layout.spill());
    try {
      OpenDefinition definition = OpenDefinition.of(new StoreCatalog(layout, session), name);
      definition.createViews(session);
      return new OpenRegister(session, definition, layout);
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }

  private static Register readFiles(Path path) {
    try {
      // A register's folder may be a link to another disk, and still belongs to its store.
      Path real = isLinkInAStore(path.toAbsolutePath()) ? path.toAbsolutePath() : path.toRealPath();
      Path parent = real.getParent();
      if (parent != null
          && Files.isDirectory(real)
          && RegisterNames.isValid(real.getFileName().toString())) {
        StoreLayout layout = StoreLayout.at(parent);
        String name = real.getFileName().toString();
        PartInventory inventory = PartInventory.published(layout, name);
        if (!inventory.parts().isEmpty()) {
          StoredDictionary recorded = DictionaryReader.copy(layout, name);
          return open(
              DuckDbOpener.inMemory(layout.spill()),
              layout,
              session -> describe(session, name, inventory, recorded));
        }
      }
      return foreign(ForeignParts.of(real), null);
    } catch (IOException e) {
      throw Phrases.about(path, e);
    }
  }

  private static boolean isLinkInAStore(Path path) {
    return Files.isSymbolicLink(path) && Files.isDirectory(path.resolveSibling(".annals"));
  }

  public static Register read(List<Path> files, Path workbook) {
    return foreign(ForeignParts.of(files), WorkbookImport.read(workbook));
  }

  /** The dictionary of a register in a store, as its parts are now. */
  static RegisterDictionary describe(
      DuckDbSession session, String register, PartInventory inventory, StoredDictionary recorded) {
    List<Part> parts = recorded.partsOf(register, inventory);
    DataProbe evidence = new ScanningProbe(session, recorded.measurements());
    RegisterDictionary dictionary =
        new UninameRespeller(register, recorded.spelling(), evidence)
            .all(RegisterDictionary.of(register, parts, recorded.choices(), evidence));
    // An edit in SQL that breaks a derivation is refused here as it would be by a build.
    return dictionary.derived().program().faults().isEmpty()
        ? dictionary
        : DictionaryRevision.of(register, parts, recorded, null, evidence, new SummaryBuilder())
            .after();
  }

  private static Register foreign(ForeignParts files, @Nullable DictionaryEdit edit) {
    DuckDbSession database = DuckDbOpener.inMemory(null);
    if (!MemoryBudget.isChosen()) {
      // Outside a store there is nowhere to spill, so a bound could only fail the work.
      database.execute("reset memory_limit");
    }
    return open(
        database,
        null,
        session ->
            DictionaryRevision.of(
                    files.register(),
                    files.parts(session),
                    StoredDictionary.NOTHING,
                    edit,
                    new ScanningProbe(session, Map.of()),
                    new SummaryBuilder())
                .after());
  }

  private static Register open(
      DuckDbSession session,
      @Nullable StoreLayout store,
      Function<DuckDbSession, RegisterDictionary> describe) {
    try {
      RegisterDictionary dictionary = describe.apply(session);
      new DatabaseViews(session).create(dictionary);
      return new OpenRegister(session, dictionary, store);
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }
}
