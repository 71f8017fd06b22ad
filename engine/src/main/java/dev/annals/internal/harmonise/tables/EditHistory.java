package dev.annals.internal.harmonise.tables;

import static dev.annals.internal.base.message.UserNotice.failure;
import static org.jooq.impl.DSL.inline;

import dev.annals.AnnalsException;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.store.files.StoreLayout;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jooq.Condition;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The table {@code dictionary.history}: a register's choices before each of its latest edits. */
public final class EditHistory {
  /** The number of edits that can be taken back. */
  public static final int DEPTH = 30;

  static final String TABLE = "history";

  /** The choices before one edit. Later edits have higher numbers. */
  public record EarlierChoices(long step, Choices choices) {}

  private final DuckDbSession session;
  private final String register;

  public EditHistory(DuckDbSession session, String register) {
    this.session = session;
    this.register = register;
  }

  /** Opens a store's database for just long enough to read the choices before the last edit. */
  public static Optional<EarlierChoices> last(StoreLayout layout, String register) {
    if (!Files.exists(layout.database())) {
      return Optional.empty();
    }
    try (DuckDbSession session = DuckDbOpener.forReading(layout.database())) {
      return new DictionarySchema(session).has(TABLE)
          ? new EditHistory(session, register).last()
          : Optional.empty();
    } catch (AnnalsException e) {
      throw Phrases.about(layout.database(), e);
    }
  }

  /** Remembers the choices before an edit. */
  public void add(Choices before) {
    long step = lastStep() + 1;
    Object[] row = {register, step, HistoryState.of(before)};
    session.append(DictionarySchema.NAME, TABLE, List.<@Nullable Object[]>of(row));
    delete(DSL.condition("step <= {0}", inline(step - DEPTH)));
  }

  /** Forgets an edit that is taken back. Refuses if another has been made since it was read. */
  public void remove(long step) {
    if (step != lastStep()) {
      throw new NoticeException(
          failure("edited-meanwhile", register, " was edited meanwhile, so nothing was undone"));
    }
    delete(DSL.condition("step = {0}", inline(step)));
  }

  /** Changes each of the earlier choices, so that an undo does not bring back what they had. */
  public void rewrite(UnaryOperator<Choices> change) {
    List<String> states =
        session.list(
            DSL.sql(
                "select state from dictionary.history where register = {0} order by step",
                inline(register)),
            row -> row.getString(1));
    clear();
    states.stream().map(HistoryState::parse).map(change).forEach(this::add);
  }

  public void clear() {
    delete(DSL.trueCondition());
  }

  private Optional<EarlierChoices> last() {
    long step = lastStep();
    return session
        .list(
            DSL.sql(
                "select state from dictionary.history where register = {0} and step = {1}",
                inline(register), inline(step)),
            row -> new EarlierChoices(step, HistoryState.parse(row.getString(1))))
        .stream()
        .findFirst();
  }

  private long lastStep() {
    return session.number(
        "select coalesce(max(step), 0) from dictionary.history where register = {0}",
        inline(register));
  }

  private void delete(Condition steps) {
    session.execute(
        "delete from dictionary.history where register = {0} and {1}", inline(register), steps);
  }
}
