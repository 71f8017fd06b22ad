package dev.annals.internal.use.query;

import static java.util.Objects.requireNonNull;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.DictionaryEntry;
import dev.annals.Profile;
import dev.annals.QueryResult;
import dev.annals.Register;
import dev.annals.ReportOptions;
import dev.annals.Store;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.harmonise.tables.DatabaseViews;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.run.BuildRun;
import dev.annals.internal.run.RegisterEdits;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.use.profile.RegisterProfiler;
import dev.annals.internal.use.report.ReportPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
  private final Map<String, Supplier<RegisterDictionary>> registers = new TreeMap<>();

  private OpenStore(Path named, StoreLayout layout, DuckDbSession session) {
    this.named = named;
    this.layout = layout;
    this.session = session;
    this.pool = new ConnectionPool(session, () -> {});
  }

  public static Store open(Path store) {
    StoreLayout layout = StoreLayout.at(store);
    try {
      Optional<Store> opened = ifCurrent(store, layout);
      if (opened.isEmpty() && Files.isWritable(layout.database()) && mend(layout)) {
        opened = ifCurrent(store, layout);
      }
      return opened.isPresent() ? opened.get() : inMemory(store, layout);
    } catch (IOException e) {
      throw Phrases.about(store, e);
    }
  }

  @Override
  public List<String> registers() {
    return List.copyOf(registers.keySet());
  }

  @Override
  public List<DictionaryEntry> dictionary(String register) {
    return VariableEntry.of(described(register));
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
  public List<Profile.InvalidValue> invalidValues(String register, String uniname, int limit) {
    return profiled(register, profiler -> profiler.invalidValues(uniname, limit));
  }

  @Override
  public void report(Path page, ReportOptions options) {
    ReportPage.write(
        named,
        registers().stream()
            .<Supplier<RegisterDictionary>>map(name -> () -> described(name))
            .toList(),
        session,
        page,
        options);
  }

  @Override
  public Register register(String register) {
    return RegisterOpener.read(layout.root().resolve(RegisterEdits.register(layout, register)));
  }

  @Override
  public DataSource dataSource() {
    return pool.dataSource();
  }

  @Override
  public QueryResult query(String sql) {
    return StreamedResult.of(session.another(), sql);
  }

  @Override
  public void close() {
    pool.close();
  }

  private synchronized RegisterDictionary described(String register) {
    return requireNonNull(registers.get(RegisterEdits.register(layout, register))).get();
  }

  private <T> T profiled(String register, Function<RegisterProfiler, T> figures) {
    try (RegisterProfiler profiler = new RegisterProfiler(described(register), layout.spill())) {
      return figures.apply(profiler);
    }
  }

  /** Opens the database, if its views were made for the parts that lie in the store now. */
  private static Optional<Store> ifCurrent(Path named, StoreLayout layout) throws IOException {
    if (!Files.exists(layout.database())) {
      return Optional.empty();
    }
    DuckDbSession session;
    try {
      session = DuckDbOpener.forReading(layout.database());
    } catch (AnnalsException e) {
      throw Phrases.about(layout.database(), e);
    }
    try {
      DictionaryReader reader = new DictionaryReader(session, layout);
      if (reader.isCurrent()) {
        OpenStore store = new OpenStore(named, layout, session);
        reader
            .registers()
            .forEach(
                register -> store.registers.put(register, () -> store.describe(register, reader)));
        return Optional.of(store);
      }
      reader.parts().forEach(PartInventory.published(layout)::require);
    } catch (IOException | RuntimeException e) {
      session.close();
      throw e;
    }
    session.close();
    return Optional.empty();
  }

  /** Returns false where it cannot, as when a build is running. */
  private static boolean mend(StoreLayout layout) {
    try {
      return BuildRun.build(List.of(), layout.root(), BuildOptions.defaults()).failures().isEmpty();
    } catch (AnnalsException e) {
      return false;
    }
  }

  private static Store inMemory(Path named, StoreLayout layout) throws IOException {
    PartInventory inventory = PartInventory.published(layout);
    Set<String> names = inventory.byRegister().keySet();
    if (names.isEmpty()) {
      throw new AnnalsException(layout.root() + " is not a store. Make one with annals build");
    }

    OpenStore store = new OpenStore(named, layout, DuckDbOpener.inMemory(layout.spill()));
    try {
      DatabaseViews views = new DatabaseViews(store.session);
      for (String register : names) {
        RegisterDictionary dictionary =
            RegisterOpener.describe(
                store.session, register, inventory, DictionaryReader.copy(layout, register));
        views.create(dictionary);
        store.registers.put(register, () -> dictionary);
      }
      return store;
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  private RegisterDictionary describe(String register, DictionaryReader reader) {
    try {
      return RegisterOpener.describe(
          session, register, PartInventory.published(layout, register), reader.read(register));
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
  }
}
