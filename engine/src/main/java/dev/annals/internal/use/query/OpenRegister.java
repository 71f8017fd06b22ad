package dev.annals.internal.use.query;

import dev.annals.AnnalsException;
import dev.annals.DictionaryEntry;
import dev.annals.Notice;
import dev.annals.Register;
import dev.annals.Selection;
import dev.annals.internal.base.duckdb.DuckDbSandbox;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.duckdb.StreamingConnection;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.harmonise.checks.WrittenAssignments;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.derive.AssignmentFault;
import dev.annals.internal.sql.derive.CheckedProgram;
import dev.annals.internal.sql.derive.StagedQuery;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.views.RegisterViews;
import dev.annals.internal.store.files.LongCells;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.use.check.FailingRows;
import dev.annals.internal.use.export.YearFilter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.SQLDialect;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** A register or defined table whose views lie in a database in memory. */
final class OpenRegister implements Register {
  private final RegisterDictionary dictionary;
  private final DuckDbSession session;
  private final Set<RecordStream> streams;
  private final List<List<Long>> stamps;
  private final ConnectionPool pool;
  private final RegisterTable table;

  /** Creates a derived register's temporary view, which hides the base register's. Else empty. */
  private final String setup;

  /** The store that the register lies in, if any, where its links find their targets. */
  private final @Nullable StoreLayout store;

  /** Null unless it is a defined table. */
  private final @Nullable OpenDefinition definition;

  OpenRegister(DuckDbSession session, RegisterDictionary dictionary, @Nullable StoreLayout store) {
    this(session, dictionary, store, null);
  }

  OpenRegister(DuckDbSession session, OpenDefinition definition, StoreLayout store) {
    this(session, definition.dictionary(), store, definition);
  }

  private OpenRegister(
      DuckDbSession session,
      RegisterDictionary dictionary,
      @Nullable StoreLayout store,
      @Nullable OpenDefinition definition) {
    this.definition = definition;
    this.store = store;
    this.streams = ConcurrentHashMap.newKeySet();
    this.setup = "";
    this.dictionary = dictionary;
    this.session = session;
    this.pool = new ConnectionPool(session, this::checkUnchanged);
    this.stamps = stamps();
    this.table = tableOf(dictionary, definition);
  }

  private OpenRegister(
      OpenRegister base, RegisterDictionary dictionary, @Nullable OpenDefinition definition) {
    this.definition = definition;
    this.dictionary = dictionary;
    this.store = base.store;
    this.session = base.session;
    this.streams = base.streams;
    this.pool = base.pool;
    this.stamps = base.stamps;
    this.table = tableOf(dictionary, definition);
    this.setup =
        "create temporary view "
            + StagedQuery.quoted(dictionary.register())
            + " as "
            + (definition == null
                ? RegisterViews.plan(dictionary).sql()
                : definition.table().query());
  }

  private static RegisterTable tableOf(
      RegisterDictionary dictionary, @Nullable OpenDefinition definition) {
    return definition == null
        ? new RegisterTable(dictionary)
        : new RegisterTable(definition.table());
  }

  @Override
  public List<Notice> notices() {
    if (store == null) {
      return List.of();
    }
    try {
      return store
          .waitingNotice(register -> definition != null || register.equals(name()))
          .<List<Notice>>map(List::of)
          .orElse(List.of());
    } catch (IOException e) {
      throw Phrases.about(store.root(), e);
    }
  }

  @Override
  public Register derive(String... assignments) {
    WrittenAssignments written = WrittenAssignments.ofLines(List.of(assignments));
    if (definition != null) {
      try (DuckDbSandbox sandbox = new DuckDbSandbox()) {
        CheckedProgram program = definition.table().check(written.assignments(), sandbox);
        refuseFaults(program, 0, written);
        OpenDefinition derived = definition.with(definition.table().with(program));
        return new OpenRegister(this, derived.dictionary(), derived);
      }
    }
    List<Assignment> all = new ArrayList<>(dictionary.choices().derivations());
    int known = all.size();
    all.addAll(written.assignments());
    RegisterDictionary derived = dictionary.with(all, DuckDbSandbox::new);
    refuseFaults(derived.derived(), known, written);
    return new OpenRegister(this, derived, null);
  }

  /** Refuses the faults of the assignments that follow the known ones. */
  private void refuseFaults(CheckedProgram checked, int known, WrittenAssignments written) {
    MistakeList mistakes = new MistakeList();
    AssignmentFault.causes(
            checked.program().faults().stream().filter(f -> f.index() >= known).toList())
        .forEach(fault -> mistakes.add(written.place(fault.assignment()), fault.cause()));
    mistakes.throwIfAny("the derivations of " + name(), "Nothing was derived");
  }

  @Override
  public String name() {
    return dictionary.register();
  }

  @Override
  public List<DictionaryEntry> dictionary() {
    return VariableEntry.of(dictionary);
  }

  @Override
  public Selection select(String... columns) {
    return new RegisterSelection(
        this,
        columns.length == 0
            ? List.of(table.fields())
            : Stream.of(columns).<Field<?>>map(this::field).toList(),
        YearFilter.ALL,
        List.of(),
        List.of());
  }

  @Override
  public Table<Record> table() {
    return table;
  }

  @Override
  public DSLContext dsl() {
    return DSL.using(dataSource(), SQLDialect.DUCKDB);
  }

  @Override
  public DataSource dataSource() {
    return pool.dataSource(this, setup);
  }

  @Override
  public void close() {
    if (setup.isEmpty()) {
      streams.forEach(RecordStream::close);
      pool.close();
    } else {
      pool.close(this);
    }
  }

  private Field<?> field(String name) {
    return Phrases.named(name, List.of(table.fields()), Field::getName, name() + " has no column");
  }

  FailingRows failing(String check) {
    return FailingRows.of(dictionary, check, store);
  }

  /** Returns the register with more derivations, which are known to be sound. */
  OpenRegister deriving(List<Assignment> more) {
    List<Assignment> all =
        Stream.concat(dictionary.choices().derivations().stream(), more.stream()).toList();
    return more.isEmpty()
        ? this
        : new OpenRegister(this, dictionary.with(all, DuckDbSandbox::new), null);
  }

  @Nullable StoreLayout store() {
    return store;
  }

  @Nullable OpenDefinition definition() {
    return definition;
  }

  /** Whether it has a column year, as every register does. */
  boolean hasYear() {
    return definition == null || definition.table().has(Part.YEAR);
  }

  /** Returns the dictionary from which a register's views are made. */
  RegisterDictionary stored() {
    return dictionary;
  }

  RegisterDictionary described() {
    return dictionary.asShown();
  }

  /** A connection of its own, which the caller closes. */
  DuckDbSession connect() {
    checkUnchanged();
    DuckDbSession own = session.another();
    try {
      if (!setup.isEmpty()) {
        own.execute(DSL.raw(setup));
      }
      return own;
    } catch (RuntimeException e) {
      own.close();
      throw e;
    }
  }

  /** Streams a query's rows, and closes the connection after them. */
  Stream<Record> stream(DuckDbSession connection, Select<Record> select) {
    return new RecordStream(
            new StreamingConnection(connection, LongCells.bytesPerRow(dictionary.parts())),
            select,
            streams)
        .stream();
  }

  /** Refuses to go on once a part has changed, since the views were made for the old files. */
  void checkUnchanged() {
    if (!stamps.equals(stamps())) {
      throw new AnnalsException(
          "a part of " + name() + " was replaced or removed after it was opened. Open it again");
    }
  }

  private List<List<Long>> stamps() {
    List<List<Long>> now = new ArrayList<>();
    for (Part part : dictionary.parts()) {
      try {
        now.add(StoredPart.stamp(Path.of(part.file().path())));
      } catch (IOException gone) {
        now.add(List.of());
      }
    }
    return now;
  }
}
