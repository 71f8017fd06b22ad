package dev.annals.internal.harmonise.update;

import static dev.annals.internal.base.message.UserNotice.warning;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.sql.views.RegisterViews;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jooq.Name;
import org.jooq.impl.DSL;

/** The user's own views in a store's database, to warn of those that an update breaks. */
final class UserViews {
  private final DuckDbSession session;
  private final Map<Name, Optional<String>> faultsBefore = new LinkedHashMap<>();

  /** Call before the update, and outside its transaction. */
  UserViews(DuckDbSession session) {
    this.session = session;
    session
        .list(
            DSL.sql(
                "select schema_name, view_name from duckdb_views() where database_name ="
                    + " current_database() and not internal and comment is distinct from {0} order"
                    + " by all",
                inline(RegisterViews.MARK)),
            row -> DSL.name(row.getString(1), row.getString(2)))
        .forEach(view -> faultsBefore.put(view, fault(view)));
  }

  /** Call once the update is committed. A view that fails just as it did is not mentioned. */
  void warnOfBroken(SummaryBuilder summary) {
    faultsBefore.forEach(
        (view, before) ->
            fault(view)
                .filter(cause -> !before.equals(Optional.of(cause)))
                .ifPresent(
                    cause ->
                        summary.tell(
                            warning(
                                "broken-user-view",
                                "your own view ",
                                String.join(".", view.getName()),
                                " no longer works, and needs to be defined again: ",
                                MarkedText.value(cause)))));
  }

  private Optional<String> fault(Name view) {
    try {
      session.execute("describe select * from {0}", view);
      return Optional.empty();
    } catch (DatabaseException e) {
      return String.valueOf(e.getMessage()).lines().findFirst();
    }
  }
}
