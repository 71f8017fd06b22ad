package dev.annals.tests;

import static dev.annals.tests.CommandWorkspace.succeeded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.annals.Annals;
import dev.annals.QueryResult;
import dev.annals.Store;
import dev.annals.cli.Main;
import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StoreTest extends CommandWorkspace {

  @Test
  void aRunAddsToWhatIsThereThoughEarlierSourcesAreGone() throws IOException {
    Path first = text("t2020.csv", "a", "1");
    build();
    Files.delete(first);
    text("t2021.csv", "a,b", "2.5,x");
    assertThat(build())
        .contains("new variables: B", "the data changed the class of A from integer to numeric");
    assertThat(query("select year, a, b from t")).containsExactly("2020|1.0|null", "2021|2.5|x");
  }

  @Test
  void aSourceThatIsUnchangedTouchedOrMovedIsNotConvertedAgain() throws IOException {
    Path source = text("t2020.csv", "a", "1");
    build();
    Path part = store().resolve("t/year=2020/part-0.parquet");
    byte[] written = Files.readAllBytes(part);

    assertThat(build()).contains("1 unchanged");
    Files.setLastModifiedTime(source, FileTime.fromMillis(0));
    assertThat(build()).contains("1 unchanged");
    Files.move(source, Files.createDirectory(raw().resolve("archive")).resolve("t2020.csv"));
    assertThat(build()).contains("1 moved");
    assertThat(part).hasBinaryContent(written);

    text("archive/t2020.csv", "a", "2");
    assertThat(build()).contains("1 changed");
    assertThat(query("select a from t")).containsExactly("2");
  }

  @Test
  void aSourceKeepsItsOptionsAndItsPlace() throws IOException {
    bytes("export.csv", "by\nKøge\n".getBytes(StandardCharsets.ISO_8859_1));
    build("--encoding", "export.csv=latin1", "--register", "towns");
    bytes("export.csv", "by\nÅrhus\n".getBytes(StandardCharsets.ISO_8859_1));
    build();
    assertThat(parts()).containsExactly("towns/part-0.parquet");
    assertThat(query("select \"BY\" from towns")).containsExactly("Århus");
  }

  @Test
  void filesThatDifferOnlyInExtensionAreOneSource() throws IOException {
    text("t2020.csv", "a", "1");
    build();
    sas("t2020.sas7bdat", new SasWriter().number("a").row(2));
    assertThat(build()).contains("t2020.csv was not read: t2020.sas7bdat beside it");
    succeeded(annals("build", raw().resolve("t2020.csv"), "-o", store()));
    assertThat(query("select a, source_file from t")).containsExactly("2.0|t2020.sas7bdat");
  }

  @Test
  void aYearlessFileMovesToTheDefaultPartitionWhenYearsArrive() throws IOException {
    text("t.csv", "a", "1");
    build();
    assertThat(parts()).containsExactly("t/part-0.parquet");
    text("t2020.csv", "a", "2");
    build();
    assertThat(parts())
        .containsExactly(
            "t/year=2020/part-0.parquet", "t/year=__HIVE_DEFAULT_PARTITION__/part-0.parquet");
    assertThat(query("select year, a from t")).containsExactly("2020|2", "null|1");
  }

  @Test
  void aPartKeepsItsSourcesNamesAndTypes() throws IOException {
    String columns =
        "1::tinyint as Small, 1.50::decimal(4,2) as d, [1, null] as list, {'a b': 'x'} as nested,"
            + " '\\xff'::blob as raw, timestamp_ns '2020-01-01 00:00:00.000000001' as ns,"
            + " timestamptz '2020-01-01 00:00:00+00' as utc, 18446744073709551615::ubigint as big";
    Path source = parquet("t2020.parquet", "select " + columns);
    assertThat(build()).contains("NS (datetime)");
    String part =
        "read_parquet('"
            + store().resolve("t/year=2020/part-0.parquet")
            + "', hive_partitioning = false)";
    assertThat(
            sql(
                "",
                "select p::varchar, typeof(p) from (select * exclude (source_file) from "
                    + part
                    + ") p"))
        .isEqualTo(sql("", "select p::varchar, typeof(p) from '" + source + "' p"));
    assertThat(typed("ns, utc, big, list", "t"))
        .containsExactly(
            "VARCHAR|TIMESTAMP|DECIMAL(20,0)|INTEGER[]",
            "2020-01-01 00:00:00.000000001|2020-01-01 00:00:00|18446744073709551615|[1, NULL]");
    build("--lower-names");
    assertThat(query("select name from dictionary.columns")).startsWith("small");
  }

  @Test
  void thePartsAloneRestoreTheDatabase() throws IOException {
    sas("t202003.sas7bdat", new SasWriter().number("a").labelled("Age").row(1));
    build();
    FolderRemoval.delete(raw());
    FolderRemoval.delete(store().resolve(".annals"));
    Files.delete(store().resolve("registers.duckdb"));
    succeeded(annals("build", "-o", store()));
    assertThat(
            query(
                "select a, period, (select label from dictionary.variables), (select rows from"
                    + " dictionary.sources) from t"))
        .containsExactly("1.0|202003|Age|1");
  }

  @Test
  void whatAnnalsDidNotMakeIsNotOverwritten() throws IOException {
    text("t2020.csv", "a", "1");
    build();
    query("create table u as select 7 as mine");
    query("create view parts.mine as select count(*) as n from t");
    Path foreign =
        Files.createDirectories(store().resolve("t/year=2021")).resolve("part-0.parquet");
    sql("", "copy (select 0 as a) to '" + foreign + "'");
    text("t2021.csv", "a", "2");
    text("u2021.csv", "a", "3");

    assertThat(tryBuild().err())
        .contains(
            "part-0.parquet: Annals did not make this file",
            "Annals did not make main.u",
            "--overwrite");
    assertThat(query("select mine, (select max(a) from '" + foreign + "') from u"))
        .containsExactly("7|0");

    build("--overwrite");
    assertThat(query("select a, n from u, parts.mine")).containsExactly("3|2");
  }

  @Test
  void aStoreAmongItsInputsIsNotReadBack() throws IOException {
    text("t2020.csv", "a", "1");
    for (Path store : List.of(raw().resolve("inner"), raw())) {
      succeeded(annals("build", raw(), "-o", store));
      assertThat(succeeded(annals("build", raw(), "-o", store))).contains("Sources   1 unchanged");
      FolderRemoval.delete(raw().resolve("inner"));
    }
  }

  @Test
  void oddPathsAndNamesStayText() throws IOException {
    text("it's [1] {0} ?*/select2020.csv", "\"a\"\"; drop table x --\",{0}?", "1,'x'");
    text("it's 1 {0} ab/select2020.csv", "other", "2");
    Path store = folder.resolve("sto're [2]*é");
    succeeded(annals("build", raw().resolve("it's [1] {0} ?*"), "-o", store));
    succeeded(annals("build", raw().resolve("it's 1 {0} ab"), "-o", folder.resolve("sto're 2xé")));
    assertThat(annals("query", store, "from \"select\"", "--format", "json").out())
        .isEqualToIgnoringNewLines(
            "[{\"A\\\"; DROP TABLE X"
                + " --\":1,\"{0}?\":\"'x'\",\"year\":2020,\"source_file\":\"select2020.csv\"}]");
  }

  @Test
  void aPathThatDuckDbWouldCutIsRefusedBeforeAnythingIsWritten() throws IOException {
    text("t2020.csv", "a", "1");
    for (String name : List.of("a;b", "a?b")) {
      assertThat(annals("build", raw(), "-o", folder.resolve(name)).err())
          .contains("; or ? in its path");
    }
    assertThat(files(folder)).containsExactly("raw/t2020.csv");
  }

  @Test
  void aBuildThatFindsTheDatabaseOpenKeepsWhatItConverted() throws IOException {
    text("t2020.csv", "a", "1");
    build();
    text("t2020.csv", "b", "text");
    try (Store open = Annals.openStore(store())) {
      assertThat(tryBuild().err()).contains("the database is open", "What was converted is kept");
      try (QueryResult result = open.query("select a from t")) {
        assertThat(result.next()).containsExactly(1L);
      }
    }
    assertThat(build()).contains("1 unchanged");
    assertThat(query("select b from t")).containsExactly("text");
  }

  @Test
  void aLockedDatabaseNamesItsHolder() throws Exception {
    text("t2020.csv", "a", "1");
    build();
    try (Connection holder =
        DriverManager.getConnection("jdbc:duckdb:" + store().resolve("registers.duckdb"))) {
      assertThat(holder.isReadOnly()).isFalse();
      Ran ran = ChildJvm.run(Main.class, Map.of(), "query", store(), "select 1");
      assertThat(ran.status()).isEqualTo(1);
      assertThat(ran.out())
          .contains(
              "the database is open in",
              "(PID " + ProcessHandle.current().pid() + ")",
              "Close it there");
    }
  }

  @Test
  void aDamagedOrDeletedPartIsNeverDroppedQuietly() throws IOException {
    text("t2020.csv", "a", "1");
    text("t2021.csv", "a", "2");
    build();
    Path part = Files.writeString(store().resolve("t/year=2021/part-0.parquet"), "damaged");
    assertThat(annals("build", "-o", store()).err())
        .contains("error: " + part.toRealPath(), "were left as they were");
    assertThatThrownBy(() -> Annals.readRegister(store().resolve("t")))
        .hasMessageContaining("year=2021");
    Files.delete(part);
    assertThat(succeeded(annals("build", "-o", store())))
        .contains("the part t 2021 is no longer in the store");
  }

  @Test
  void aStoreOfALaterFormatIsRefused() throws IOException {
    text("t2020.csv", "a", "1");
    build();
    query("update dictionary.store set format_version = 99");
    assertThat(tryBuild().err()).contains("has store format 99", "Use a newer Annals");
  }
}
