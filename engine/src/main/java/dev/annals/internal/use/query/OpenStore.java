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
import dev.annals.internal.base.duckdb.Databases;
import dev.annals.internal.base.duckdb.Session;
import dev.annals.internal.base.message.Words;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.harmonise.tables.Views;
import dev.annals.internal.run.Amend;
import dev.annals.internal.run.Run;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.store.files.Inventory;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.use.profile.Profiler;
import dev.annals.internal.use.report.Page;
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
  private final Session session;
  private final Pool pool;
  private final Map<String, Supplier<Dictionary>> registers = new TreeMap<>();

  private OpenStore(Path named, StoreLayout layout, Session session) {
    this.named = named;
    this.layout = layout;
    this.session = session;
    this.pool = new Pool(session, () -> {});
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
      throw Words.about(store, e);
    }
  }

  @Override
  public List<String> registers() {
    return List.copyOf(registers.keySet());
  }

  @Override
  public List<DictionaryEntry> dictionary(String register) {
    return Entry.of(described(register));
  }

  @Override
  public Profile profile(String register) {
    return profiled(register, Profiler::whole);
  }

  @Override
  public List<Profile> profileByYear(String register) {
    return profiled(register, Profiler::byYear);
  }

  @Override
  public List<Profile.InvalidValue> invalidValues(String register, String uniname, int limit) {
    return profiled(register, profiler -> profiler.invalidValues(uniname, limit));
  }

  @Override
  public void report(Path page, ReportOptions options) {
    Page.write(
        named,
        registers().stream().<Supplier<Dictionary>>map(name -> () -> described(name)).toList(),
        session,
        page,
        options);
  }

  @Override
  public Register register(String register) {
    return Registers.read(layout.root().resolve(Amend.register(layout, register)));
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

  private synchronized Dictionary described(String register) {
    return requireNonNull(registers.get(Amend.register(layout, register))).get();
  }

  private <T> T profiled(String register, Function<Profiler, T> figures) {
    try (Profiler profiler = new Profiler(described(register), layout.spill())) {
      return figures.apply(profiler);
    }
  }

  /** Opens the database, if its views were made for the parts that lie in the store now. */
  private static Optional<Store> ifCurrent(Path named, StoreLayout layout) throws IOException {
    if (!Files.exists(layout.database())) {
      return Optional.empty();
    }
    Session session;
    try {
      session = Databases.forReading(layout.database());
    } catch (AnnalsException e) {
      throw Words.about(layout.database(), e);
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
      reader.parts().forEach(Inventory.published(layout)::require);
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
      return Run.build(List.of(), layout.root(), BuildOptions.defaults()).failures().isEmpty();
    } catch (AnnalsException e) {
      return false;
    }
  }

  private static Store inMemory(Path named, StoreLayout layout) throws IOException {
    Inventory inventory = Inventory.published(layout);
    Set<String> names = inventory.byRegister().keySet();
    if (names.isEmpty()) {
      throw new AnnalsException(layout.root() + " is not a store. Make one with annals build");
    }

    OpenStore store = new OpenStore(named, layout, Databases.inMemory(layout.spill()));
    try {
      Views views = new Views(store.session);
      for (String register : names) {
        Dictionary dictionary =
            Registers.describe(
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

  private Dictionary describe(String register, DictionaryReader reader) {
    try {
      return Registers.describe(
          session, register, Inventory.published(layout, register), reader.read(register));
    } catch (IOException e) {
      throw Words.about(layout.root(), e);
    }
  }
}
