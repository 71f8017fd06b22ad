package dev.annals.internal.use.query;

import static java.util.Objects.requireNonNull;

import dev.annals.AnnalsException;
import dev.annals.DictionaryEntry;
import dev.annals.Notice;
import dev.annals.Profile;
import dev.annals.QueryResult;
import dev.annals.Register;
import dev.annals.ReportOptions;
import dev.annals.Store;
import dev.annals.UninameCase;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.duckdb.MemoryBudget;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.harmonise.defined.ResolvedTables;
import dev.annals.internal.harmonise.defined.StoredDefinitions;
import dev.annals.internal.harmonise.tables.DatabaseViews;
import dev.annals.internal.harmonise.tables.DescribedParts;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.harmonise.tables.StoredDictionary;
import dev.annals.internal.harmonise.tables.UninameSpelling;
import dev.annals.internal.sql.defined.DefinedTable;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.LongCells;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.use.profile.RegisterProfiler;
import dev.annals.internal.use.report.ReportPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** A store's database, read-only, or its registers in memory where the database is out of date. */
public final class OpenStore implements Store {
  private final Path named;
  private final StoreLayout layout;
  private final DuckDbSession session;
  private final ConnectionPool pool;
  private final SummaryBuilder notices;
  private final Map<String, Supplier<StoredDictionary>> registers = new TreeMap<>();

  /** The compressed size of the longest rows. It is set while the store is opened. */
  private long bytesPerRow;

  private OpenStore(Path named, DuckDbSession session, SummaryBuilder notices) {
    this.named = named;
    this.layout = StoreLayout.at(named);
    this.session = session;
    this.notices = notices;
    this.pool = new ConnectionPool(session, () -> {});
  }

  @Override
  public List<Notice> notices() {
    return notices.notices();
  }

  @Override
  public List<String> registers() {
    return List.copyOf(registers.keySet());
  }

  @Override
  public UninameCase uninames() {
    return UninameSpelling.of(layout);
  }

  @Override
  public List<DictionaryEntry> dictionary(String register) {
    if (StoreCatalog.definedNamed(layout, register).isEmpty()) {
      return VariableEntry.of(described(register));
    }
    try (Register defined = register(register)) {
      return defined.dictionary();
    }
  }

  @Override
  public Profile profile(String register) {
    return profiled(register, RegisterProfiler::whole);
  }

  @Override
  public List<Profile> profileByYear(String register) {
    return profiled(register, RegisterProfiler::byYear);
  }

  @Override
  public List<Profile> profileByPeriod(String register) {
    return profiled(register, RegisterProfiler::byPeriod);
  }

  @Override
  public List<Profile.InvalidValue> invalidValues(String register, String uniname, int limit) {
    return profiled(register, profiler -> profiler.invalidValues(uniname, limit));
  }

  @Override
  public void report(Path page, ReportOptions options) {
    List<Supplier<RegisterDictionary>> tables = new ArrayList<>();
    registers().forEach(name -> tables.add(() -> described(name)));
    if (StoredDefinitions.list(layout).isEmpty()) {
      ReportPage.write(named, tables, session, page, options);
      return;
    }
    try (DefinedSnapshots snapshots = snapshots()) {
      ResolvedTables defined = snapshots.catalog().defined();
      defined.faults().keySet().forEach(name -> leaveOut(name, defined.brokenText(name)));
      for (DefinedTable table : defined.tables()) {
        if (snapshots.canTake()) {
          tables.add(() -> snapshots.take(table.name()));
        } else {
          leaveOut(table.name(), "the store has no place where you can write its rows for a while");
        }
      }
      ReportPage.write(named, tables, session, page, options);
    }
  }

  private void leaveOut(String table, Object why) {
    notices.tell(UserNotice.warning("table-left-out", "the report lacks " + table + ": ", why));
  }

  private DefinedSnapshots snapshots() {
    return new DefinedSnapshots(layout, MemoryBudget.usual());
  }

  @Override
  public Register register(String register) {
    return StoreCatalog.definedNamed(layout, register)
        .map(name -> RegisterOpener.defined(layout, name))
        .orElseGet(
            () -> RegisterOpener.read(layout.root().resolve(layout.registerNamed(register))));
  }

  @Override
  public DataSource dataSource() {
    return pool.dataSource();
  }

  @Override
  public QueryResult query(String sql) {
    return StreamedResult.of(session.another(), sql, bytesPerRow);
  }

  @Override
  public void close() {
    pool.close();
  }

  private synchronized RegisterDictionary described(String name) {
    String register = layout.registerNamed(name);
    try {
      return RegisterOpener.describe(
          session,
          register,
          PartInventory.published(layout, register),
          registers.getOrDefault(register, () -> StoredDictionary.NOTHING).get());
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
  }

  private <T> T profiled(String register, Function<RegisterProfiler, T> figures) {
    Optional<String> defined = StoreCatalog.definedNamed(layout, register);
    if (defined.isEmpty()) {
      return profiled(described(register), figures);
    }
    try (DefinedSnapshots snapshots = snapshots()) {
      return profiled(snapshots.take(defined.get()), figures);
    }
  }

  private <T> T profiled(RegisterDictionary dictionary, Function<RegisterProfiler, T> figures) {
    try (RegisterProfiler profiler = new RegisterProfiler(dictionary, layout.spill())) {
      return figures.apply(profiler);
    }
  }

  /** Opens the database, if its views were made for the parts that lie in the store now. */
  public static Optional<Store> ifCurrent(Path named, SummaryBuilder notices) throws IOException {
    StoreLayout layout = StoreLayout.at(named);
    if (!Files.exists(layout.database())) {
      return Optional.empty();
    }
    DuckDbSession session;
    try {
      session = DuckDbOpener.forQueries(layout.database(), layout.spill());
    } catch (AnnalsException e) {
      throw Phrases.about(layout.database(), e);
    }
    try {
      DictionaryReader reader = new DictionaryReader(session, layout);
      DescribedParts described = new DescribedParts(session, reader.exists());
      if (reader.exists() && described.areAllInPlace(layout)) {
        OpenStore store = new OpenStore(named, session, notices);
        store.bytesPerRow = described.bytesPerRow();
        reader
            .registers()
            .forEach(register -> store.registers.put(register, () -> reader.read(register)));
        return Optional.of(store);
      }
      described.keys().forEach(PartInventory.published(layout)::require);
    } catch (IOException | RuntimeException e) {
      session.close();
      throw e;
    }
    session.close();
    return Optional.empty();
  }

  /** Makes the views of the last build anew in memory, without the user's own tables. */
  public static Store inMemory(Path named, SummaryBuilder notices) throws IOException {
    StoreLayout layout = StoreLayout.at(named);
    PartInventory inventory = PartInventory.published(layout);
    Set<String> names = inventory.byRegister().keySet();
    if (names.isEmpty()) {
      throw layout.notAStore();
    }

    OpenStore store = new OpenStore(named, DuckDbOpener.inMemory(layout.spill()), notices);
    try {
      DatabaseViews views = new DatabaseViews(store.session);
      Map<String, RegisterDictionary> built = new TreeMap<>();
      for (String register : names) {
        StoredDictionary recorded = DictionaryReader.copy(layout, register);
        RegisterDictionary dictionary =
            RegisterOpener.describe(store.session, register, inventory, recorded.asBuilt());
        views.create(dictionary);
        built.put(register, dictionary);
        store.bytesPerRow = Math.max(store.bytesPerRow, LongCells.bytesPerRow(dictionary.parts()));
        store.registers.put(register, () -> recorded);
      }
      ResolvedTables defined =
          new ResolvedTables(
              StoredDefinitions.list(layout),
              names,
              register -> requireNonNull(built.get(register)));
      defined.tables().forEach(table -> table.createView().forEach(store.session::execute));
      defined.faults().keySet().stream()
          .filter(name -> !names.contains(name))
          .forEach(name -> views.createFailing(name, defined.brokenText(name).text()));
      return store;
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }
}
