package dev.annals.internal.use.query;

import dev.annals.AnnalsException;
import dev.annals.Cohort;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.io.OutputFile;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.sql.defined.DefinedTable;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.use.export.RowFilter;
import dev.annals.internal.use.query.CohortKeys.KeyColumn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jooq.Condition;
import org.jooq.Name;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** A connection that has all that a selection's conditions read, and those conditions. */
final class SelectedRows implements AutoCloseable {
  private final OpenRegister register;
  private final DuckDbSession session;
  private final SummaryBuilder summary = new SummaryBuilder();
  private final List<Condition> direct = new ArrayList<>();
  private final List<Condition> joining = new ArrayList<>();
  private final List<String> described = new ArrayList<>();
  private @Nullable StoreNeighbours neighbours;

  private SelectedRows(OpenRegister register, DuckDbSession session) {
    this.register = register;
    this.session = session;
  }

  /**
   * Connects, and reads the cohorts' keys. A selection that reads other tables gets a database of
   * its own, so that it sees them as they are now.
   *
   * @param output the export, if any, beside which a cohort's file may be converted
   */
  static SelectedRows open(RegisterSelection selection, @Nullable Path output) {
    OpenRegister register = selection.register();
    List<ConditionTables> conditions =
        selection.filters().stream().map(one -> ConditionTables.of(one.condition())).toList();
    List<String> named = conditions.stream().flatMap(one -> one.names().stream()).toList();
    boolean readsOthers =
        named.stream().anyMatch(name -> !name.equalsIgnoreCase(register.name()))
            || selection.cohorts().stream().anyMatch(cohort -> cohort.path().isEmpty());
    StoreLayout store = readsOthers ? register.store() : null;

    register.checkUnchanged();
    SelectedRows rows =
        new SelectedRows(
            register, store == null ? register.connect() : DuckDbOpener.inMemory(store.spill()));
    try {
      if (store != null) {
        rows.neighbours = new StoreNeighbours(store, rows.session, register);
        named.forEach(rows.neighbours::addIfAny);
      }
      conditions.forEach(one -> rows.add(one.condition(), one.hasSubquery()));
      selection.filters().forEach(one -> rows.described.add(one.described()));
      selection.cohorts().forEach(cohort -> rows.add(cohort, output));
      return rows;
    } catch (RuntimeException e) {
      rows.close();
      throw e;
    }
  }

  DuckDbSession session() {
    return session;
  }

  RowFilter filter() {
    return new RowFilter(register.name(), direct, joining, described);
  }

  /** Returns all the conditions as one, for a query to which the order is nothing. */
  Condition unordered() {
    return DSL.and(direct).and(DSL.and(joining));
  }

  /** Gives a defined table an empty year, which an export needs but the conditions may not name. */
  void makeUndated(DefinedTable table) {
    session.execute("describe select 1 from {0} where {1}", register.table(), unordered());
    session.execute(
        "create or replace temporary view {0} as select *, null::integer as \"year\" from ({1})",
        DSL.name(table.name()), DSL.raw(table.query()));
  }

  /** Returns what the user should know of the cohorts. */
  SummaryBuilder summary() {
    return summary;
  }

  @Override
  public void close() {
    session.close();
  }

  private void add(Condition condition, boolean joins) {
    (joins ? joining : direct).add(condition);
  }

  private void add(Cohort cohort, @Nullable Path output) {
    KeyColumn own = KeyColumn.of(register.described(), cohort.column());
    CohortKeys keys = new CohortKeys(cohort, own, session, summary);
    Name name = DSL.name("cohort " + (direct.size() + joining.size()));
    KeySet set;
    if (cohort.path().isPresent()) {
      Path path = cohort.path().get();
      set = keys.ofPath(path, scratch(output == null ? path : output), name);
    } else if (neighbours != null) {
      RegisterDictionary other = neighbours.add(cohort.source());
      set = keys.ofRows(DSL.name(other.register()), KeyColumn.of(other, cohort.key()), name);
    } else {
      throw new AnnalsException(
          register.name() + " is in no store, so there is no table " + cohort.source());
    }
    add(set.condition(), set.joins());
    described.add("whose %s is in %s:%s".formatted(own.name(), cohort.source(), cohort.key()));
  }

  /** Returns a new folder's name: in the store or, if that cannot be written, beside a file. */
  private Path scratch(Path file) {
    StoreLayout store = register.store();
    Path spill = store == null ? null : store.spill();
    return spill != null
        ? spill
        : OutputFile.drafts(Objects.requireNonNull(file.toAbsolutePath().getParent()));
  }
}
