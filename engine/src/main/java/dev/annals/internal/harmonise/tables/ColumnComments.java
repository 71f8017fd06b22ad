package dev.annals.internal.harmonise.tables;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.views.RegisterViews;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jooq.Query;

/**
 * Makes a register's labels the comments of its view's columns. DuckDB copies the view for each
 * comment and holds every copy until the commit, which for 3,000 takes a gigabyte. So only the
 * first few are made with the view, and the others in small transactions once that is committed.
 */
public final class ColumnComments {

  private static final int PER_TRANSACTION = 50;

  /** The question of a row among the measurements, which is there while comments are lacking. */
  private static final String UNFINISHED = "column comments are unfinished";

  private final DuckDbSession session;
  private final String register;
  private List<Query> left = List.of();

  public ColumnComments(DuckDbSession session, String register) {
    this.session = session;
    this.register = register;
  }

  /** Whether a command was cut short between {@link #begin} and the end of {@link #finish}. */
  public static boolean areUnfinished(StoredDictionary recorded) {
    return recorded.measurements().containsKey(UNFINISHED);
  }

  /** Call in the transaction that makes the view. */
  public void begin(RegisterDictionary dictionary) {
    List<Query> all = RegisterViews.comments(dictionary);
    all.stream().limit(RegisterViews.FEW_COMMENTS).forEach(session::execute);
    left = all.stream().skip(RegisterViews.FEW_COMMENTS).toList();
    if (!left.isEmpty()) {
      session.execute(
          "insert into dictionary.measurements (register, question, answer) values ({0}, {1}, '')",
          inline(register), inline(UNFINISHED));
    }
  }

  /** Call once that transaction is committed. */
  public void finish(Path database) throws IOException {
    if (left.isEmpty()) {
      return;
    }
    try {
      for (List<Query> batch : ColumnBands.of(left, PER_TRANSACTION)) {
        DurableFiles.step("comment", database, () -> commit(batch));
      }
      session.execute(
          "delete from dictionary.measurements where register = {0} and question = {1}",
          inline(register), inline(UNFINISHED));
    } catch (DatabaseException e) {
      throw new IOException("the labels of " + register + " could not all be made comments", e);
    }
  }

  private void commit(List<Query> batch) {
    session.execute("begin");
    batch.forEach(session::execute);
    session.execute("commit");
  }
}
