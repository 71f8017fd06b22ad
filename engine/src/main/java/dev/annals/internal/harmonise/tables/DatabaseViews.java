package dev.annals.internal.harmonise.tables;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.views.RegisterViews;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jooq.Name;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The views of a database. Only those that Annals made are ever dropped unasked. */
public final class DatabaseViews {
  private record Existing(Name name, boolean isView, boolean isOurs) {}

  private final DuckDbSession session;
  private final Map<List<String>, Existing> existing = new HashMap<>();

  public DatabaseViews(DuckDbSession session) {
    this.session = session;
    RegisterViews.schemas().forEach(session::execute);
    QueryPart query =
        DSL.sql(
            """
            select schema_name, table_name, false, comment from duckdb_tables() where database_name = current_database()
            union all
            select schema_name, view_name, true, comment from duckdb_views() where database_name = current_database() and not internal
            """);
    for (Existing one :
        session.list(
            query,
            row ->
                new Existing(
                    DSL.name(row.getString(1), row.getString(2)),
                    row.getBoolean(3),
                    RegisterViews.MARK.equals(row.getString(4))))) {
      existing.put(key(one.name()), one);
    }
  }

  /** The user's own tables and views that have a name which the register's views need. */
  public List<String> inTheWay(String register, Collection<@Nullable Integer> years) {
    return found(register, years)
        .filter(one -> !one.isOurs())
        .map(one -> String.join(".", one.name().getName()))
        .toList();
  }

  /**
   * Makes the register's views, in place of those for its former years and of whatever has their
   * names. {@link ColumnComments} adds the labels.
   */
  public void replace(RegisterDictionary dictionary, Collection<@Nullable Integer> formerYears) {
    drop(dictionary.register(), formerYears);
    found(
            dictionary.register(),
            dictionary.parts().stream().<@Nullable Integer>map(Part::year).toList())
        .toList()
        .forEach(this::drop);
    RegisterViews.withoutComments(dictionary).forEach(session::execute);
  }

  /** Drops the register's views for these years, and its types. */
  public void drop(String register, Collection<@Nullable Integer> years) {
    found(register, years).filter(Existing::isOurs).toList().forEach(this::drop);
    uncommented(register).ifPresent(this::drop);
    dropTypes(register);
  }

  /**
   * Replaces the register's views by ones that fail with the message, whatever is asked of them.
   */
  public void close(String register, Collection<@Nullable Integer> years, String message) {
    found(register, years).filter(Existing::isOurs).forEach(one -> fail(one.name(), message));
    uncommented(register).ifPresent(one -> fail(one.name(), message));
  }

  /** Makes a view that fails with the message, in the place of a defined table. */
  public void createFailing(String table, String message) {
    fail(DSL.name("main", table), message);
  }

  /** Whether a table or view had this name when this object was made. */
  public boolean exists(String table) {
    return existing.containsKey(key(DSL.name("main", table)));
  }

  /** Refuses names for defined tables that the user's own tables or views have. */
  public void refuseTaken(List<String> tables) {
    for (String table : tables) {
      if (!inTheWay(table, List.of()).isEmpty()) {
        throw new NoticeException(
            UserNotice.failure(
                "name-taken",
                "the database has a table or view of your own named ",
                table,
                ". Drop it, or choose another name"));
      }
    }
  }

  private void fail(Name view, String message) {
    // A view is bound when it is made, so this session alone gets past the error.
    session.execute("set variable annals_closing = true");
    session.execute(
        "create or replace view {0} as select * from range(case when"
            + " getvariable('annals_closing') then 0 else error({1}) end)",
        view, inline(message));
    session.execute("comment on view {0} is {1}", view, inline(RegisterViews.MARK));
    session.execute("reset variable annals_closing");
  }

  /** Whether the register has all its views. */
  public boolean has(String register, Collection<@Nullable Integer> years) {
    return found(register, years).filter(Existing::isOurs).count() == years.size() + 2;
  }

  private void drop(Existing one) {
    session.execute(one.isView() ? "drop view {0}" : "drop table {0}", one.name());
    existing.remove(key(one.name()));
  }

  private void dropTypes(String register) {
    session
        .list(
            DSL.sql(
                "select type_name from duckdb_types() where database_name = current_database() and"
                    + " schema_name = {0} and starts_with(type_name, {1})",
                inline(RegisterViews.PARTS), inline(RegisterViews.typePrefix(register))),
            row -> row.getString(1))
        .forEach(type -> session.execute("drop type {0}", DSL.name(RegisterViews.PARTS, type)));
  }

  public void create(RegisterDictionary dictionary) {
    RegisterViews.create(dictionary).forEach(session::execute);
  }

  private Optional<Existing> uncommented(String register) {
    return Optional.ofNullable(existing.get(key(RegisterViews.uncommented(register))))
        .filter(Existing::isOurs);
  }

  private Stream<Existing> found(String register, Collection<@Nullable Integer> years) {
    return Stream.concat(
            Stream.of(DSL.name("main", register), DSL.name(RegisterViews.INVALID, register)),
            years.stream()
                .map(year -> DSL.name(RegisterViews.PARTS, RegisterViews.partName(register, year))))
        .map(name -> existing.get(key(name)))
        .filter(Objects::nonNull);
  }

  private static List<String> key(Name name) {
    return Stream.of(name.getName()).map(NameComparison::fold).toList();
  }
}
