package dev.annals.internal.harmonise.defined;

import static dev.annals.internal.base.message.UserNotice.failure;
import static java.util.Objects.requireNonNullElse;
import static org.jooq.impl.DSL.inline;

import com.google.gson.reflect.TypeToken;
import dev.annals.AnnalsException;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.sql.defined.TableDefinition;
import dev.annals.internal.store.files.StateFiles;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jooq.impl.DSL;

/**
 * A store's definitions, each after those that it uses. They lie in {@code dictionary.defined},
 * which the first definition makes. A database without that table has those of the backup.
 */
public final class StoredDefinitions {
  private static final TypeToken<List<TableDefinition>> JSON = new TypeToken<>() {};

  private StoredDefinitions() {}

  /** Lists a store's definitions. While another program writes to the database, its backup does. */
  public static List<TableDefinition> list(StoreLayout layout) {
    if (!Files.exists(layout.database())) {
      return fromBackup(layout);
    }
    try (DuckDbSession session = DuckDbOpener.forReading(layout.database())) {
      return list(session, layout);
    } catch (AnnalsException e) {
      if (e instanceof NoticeException held && held.notice().kind().equals("database-in-use")) {
        return fromBackup(layout);
      }
      throw Phrases.about(layout.database(), e);
    }
  }

  /** Lists the definitions of the store whose database the session has open. */
  public static List<TableDefinition> list(DuckDbSession session, StoreLayout layout) {
    long tables =
        session.number(
            "select count(*) from duckdb_tables() where database_name = current_database() and"
                + " schema_name = 'dictionary' and table_name = 'defined'");
    return tables == 0
        ? fromBackup(layout)
        : session.list(
            DSL.sql("select name, \"sql\" from dictionary.defined order by \"position\", rowid"),
            row ->
                new TableDefinition(
                    requireNonNullElse(row.getString(1), ""),
                    requireNonNullElse(row.getString(2), "")));
  }

  public static void write(DuckDbSession session, List<TableDefinition> definitions) {
    session.execute(
        "create or replace table dictionary.defined (\"position\" integer, name varchar, \"sql\""
            + " varchar)");
    int position = 0;
    for (TableDefinition definition : definitions) {
      session.execute(
          "insert into dictionary.defined values ({0}, {1}, {2})",
          inline(++position), inline(definition.name()), inline(definition.sql()));
    }
  }

  /** Writes the backup, or removes it where nothing is defined. */
  public static void backUp(StoreLayout layout, List<TableDefinition> definitions)
      throws IOException {
    if (!definitions.isEmpty()) {
      StateFiles.write(backup(layout), definitions);
    } else if (Files.exists(backup(layout))) {
      DurableFiles.delete(backup(layout));
    }
  }

  private static List<TableDefinition> fromBackup(StoreLayout layout) {
    try {
      List<TableDefinition> read = StateFiles.read(backup(layout), JSON).orElse(List.of());
      if (read.stream().anyMatch(one -> one == null || one.name() == null || one.sql() == null)) {
        throw new NoticeException(
            failure("damaged-state", backup(layout), " is damaged: each table needs name and sql"));
      }
      return read;
    } catch (IOException e) {
      throw Phrases.about(backup(layout), e);
    }
  }

  private static Path backup(StoreLayout layout) {
    return layout.state().resolve("defined.json");
  }
}
