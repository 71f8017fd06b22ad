package dev.annals.internal.harmonise.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoredChoicesTest {
  private static final String BACKUP =
      """
      {"choices":{"variables":[{"uniname":"A","uniclass":"integer"}],"ownOrder":false,
       "columns":[{"year":2020,"name":"a","uniname":"A"}],
       "recodes":[{"uniname":"A","years":{"text":"2020"},"from":"1 thru 2"}],
       "labels":[{"uniname":"A","years":{"text":""},"value":"2","label":"Two"}]}}
      """;

  @TempDir Path store;

  @Test
  void aBackupFromBeforeAKindHasNoChoicesOfIt() throws IOException {
    Choices choices = ChoicesBackup.read(Files.writeString(store.resolve("t.json"), BACKUP));
    assertThat(choices.lists()).containsOnlyKeys(Recode.class, ValueLabel.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "integer # intger # variables, A: 'intger' is not a class. Did you mean integer?",
        "\"2020\" # \"last\" # recodes, entry 1: 'last' is not years",
        "1 thru 2 # 2 thru 1 # has its higher end first",
        "\"label\" # \"lable\" # labels, entry 1: a field is missing",
        "\"recodes\" # \"recods\" # it is damaged",
        "\"name\" # \"nam\" # it is damaged",
        "\"years\" # \"yrs\" # it is damaged",
        "\"variables\":[ # \"variables\":[null, # it is damaged",
        "}]}} # } # it is damaged"
      })
  void damageToABackupIsNamed(String sound, String damaged, String message) throws IOException {
    Path file = Files.writeString(store.resolve("t.json"), BACKUP.replace(sound, damaged));
    assertThatThrownBy(() -> ChoicesBackup.read(file))
        .isInstanceOf(NoticeException.class)
        .hasMessageContainingAll(file.toString(), message, "delete it");
  }

  @Test
  void anOlderDatabaseIsReadAsItIsAndThenGainsWhatItLacks() {
    try (DuckDbSession session = DuckDbOpener.inMemory(null)) {
      DictionarySchema.migrate(session);
      String layout =
          "select hash(list((table_name, column_index, column_name, data_type) order by table_name,"
              + " column_index)) >> 1 from duckdb_columns() where schema_name = 'dictionary'";
      long current = session.number(layout);
      session.execute(
          "drop table dictionary.derivations; alter table dictionary.labels drop label; update"
              + " dictionary.store set format_version = 1");
      session.execute(
          "insert into dictionary.built values ('t', {0})",
          inline(PartProvenance.json(BuildSnapshot.NOTHING)));
      DictionaryReader reader = new DictionaryReader(session, StoreLayout.at(store));
      assertThat(reader.read("t").choices()).isEqualTo(Choices.NONE);
      assertThat(reader.strayRows()).isEmpty();
      assertThat(new DictionarySchema(session).version()).isOne();

      DictionarySchema.migrate(session);
      assertThat(session.number(layout)).isEqualTo(current);
      assertThat(new DictionarySchema(session).version()).isEqualTo(StoreLayout.FORMAT_VERSION);
    }
  }

  @Test
  void aDroppedTableThatHeldChoicesIsNotTakenForAnEmptyOne() {
    try (DuckDbSession session = DuckDbOpener.inMemory(null)) {
      DictionarySchema.migrate(session);
      session.execute("drop table dictionary.recodes");
      session.execute(
          "insert into dictionary.built values ('t', {0})",
          inline(
              PartProvenance.json(BuildSnapshot.restoring(BuildSnapshot.parse(BACKUP).choices()))));
      assertThatThrownBy(() -> new DictionaryReader(session, StoreLayout.at(store)).read("t"))
          .hasMessageContaining("dictionary.recodes: it was dropped");
    }
  }
}
