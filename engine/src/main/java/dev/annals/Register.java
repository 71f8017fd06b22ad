package dev.annals;

import java.util.List;
import javax.sql.DataSource;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.Table;

/**
 * A harmonised register, open for queries from any number of threads. It holds no lock on its
 * store. Close it to end all its connections. Not for clients to implement.
 */
public interface Register extends AutoCloseable {
  /** Its name, which is also that of its view in SQL. */
  String name();

  /** What to know before trusting its answers, such as that a correction waits to be published. */
  List<Notice> notices();

  List<DictionaryEntry> dictionary();

  /** These columns, named in any letter case, or all of them. Nothing is read yet. */
  Selection select(String... columns);

  /**
   * The register with more columns, each given as {@code name := expression} and free to use those
   * before it. Nothing is stored. The result needs no closing of its own: it ends with this one.
   */
  Register derive(String... assignments);

  /** Its view, with a typed field for each column. */
  Table<Record> table();

  /** jOOQ over {@link #dataSource()}. */
  DSLContext dsl();

  /**
   * A pool of connections in which the register, {@code parts.*} and {@code invalid.*} are views.
   * As with any DuckDB connection a result is held in memory; {@link Selection#stream()} holds
   * none.
   */
  DataSource dataSource();

  @Override
  void close();
}
