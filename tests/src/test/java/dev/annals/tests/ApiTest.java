package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jooq.impl.DSL.condition;

import com.zaxxer.hikari.HikariDataSource;
import dev.annals.Annals;
import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.QueryResult;
import dev.annals.Register;
import dev.annals.Store;
import dev.annals.Summary;
import dev.annals.cli.Main;
import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;

class ApiTest extends CommandWorkspace {

  /** The first lines that a user writes, run where the project's folders are. */
  public static final class FirstLines {
    private FirstLines() {}

    public static void main(String[] arguments) {
      Annals.convertToParquet(Annals.listSasRegisters(708421), Path.of(arguments[0]));
      try (Register bef = Annals.readRegister("bef", 708421)) {
        System.out.println(
            Annals.listParquetRegisters("708421").size()
                + " parts, "
                + bef.select().count()
                + " rows");
      }
    }
  }

  @Test
  void aProjectIdFindsTheSourcesAndTheRegister() throws Exception {
    sas("708421/grunddata/bef2018.sas7bdat", new SasWriter().number("a").row(1).row(2));
    sas("708421/grunddata/bef2019.sas7bdat", new SasWriter().number("a").row(3));
    text("708421/bef2020.csv", "a", "4");
    Map<String, String> roots =
        Map.of(
            "ANNALS_RAWDATA",
            raw().toString(),
            "ANNALS_WORKDATA",
            folder.resolve("work").toString());
    assertThat(ChildJvm.run(FirstLines.class, roots, folder.resolve("work/708421/parquet")).out())
        .isEqualToIgnoringNewLines("2 parts, 3 rows");
    assertThat(
            ChildJvm.run(
                    Main.class,
                    roots,
                    "list",
                    "--project-id",
                    "708421",
                    "--kind",
                    "parquet",
                    "--format",
                    "csv")
                .out()
                .lines())
        .hasSize(3);
  }

  @Test
  void aSelectionIsTypedFilteredAndStreamed() throws IOException {
    text("t2018.csv", "pnr,at", "01,2020-09-27 02:30:00");
    text("t2019.csv", "pnr,at", "2,2020-09-27 02:30:00", "3,1500-01-01 00:00:00");
    try (Register register =
        Annals.readRegister(Annals.convertToParquet(raw(), store()).resolve("t"))) {
      LocalDateTime skippedInAuckland = LocalDateTime.of(2020, 9, 27, 2, 30);
      assertThat(register.select("pnr", "AT").years(2019, 2020).stream().map(Record::intoList))
          .containsExactly(
              List.of("02", skippedInAuckland), List.of("03", LocalDateTime.of(1500, 1, 1, 0, 0)));
      Field<?> at = register.table().field("AT");
      assertThat(
              register
                  .select()
                  .where(
                      condition("{0} = {1}", at, DSL.val(skippedInAuckland, at))
                          .and(register.table().field("PNR", String.class).eq("02")))
                  .count())
          .isEqualTo(1);
      assertThat(register.dsl().fetchCount(register.table())).isEqualTo(3);
      assertThatThrownBy(() -> register.select("pnrr"))
          .isInstanceOf(AnnalsException.class)
          .hasMessageContaining("Did you mean PNR?");
    }
    assertThat(store().resolve("registers.duckdb")).doesNotExist();
  }

  @Test
  void aRegisterAppliesItsStoresDictionaryAndBlocksNoBuild() throws Exception {
    text("t2020.csv", "a", "1", "x");
    build();
    query("update dictionary.variables set uniclass = 'integer'");
    try (Register register = Annals.readRegister(store().resolve("t"))) {
      text("t2021.csv", "a", "2");
      assertThat(Annals.build(List.of(raw()), store()).failures()).isEmpty();
      assertThat(register.dataSource()).isInstanceOf(HikariDataSource.class);
      List<CompletableFuture<String>> answers = new ArrayList<>();
      for (int i = 0; i < 8; i++) {
        answers.add(
            CompletableFuture.supplyAsync(
                () ->
                    register
                        .dsl()
                        .fetchValue("select sum(a) || ' ' || (select value from invalid.t) from t")
                        .toString(),
                task -> new Thread(task).start()));
      }
      assertThat(answers).extracting(CompletableFuture::join).containsOnly("1 x");
    }
  }

  @Test
  void aFailureLateInAResultIsNeverAShorterResult() throws IOException {
    parquet("t.parquet", "select range as a from range(1000000)");
    build();
    String failing = "select if(a < 900000, a, error('late')) from t;";
    try (Store store = Annals.openStore(store());
        Register register = Annals.readRegister(store().resolve("t"))) {
      assertThatThrownBy(() -> register.dsl().fetchStream(failing).forEach(row -> {}))
          .hasMessageContaining("late");
      assertThatThrownBy(
              () ->
                  register.select().where(condition("if(a < 900000, true, error('late'))")).stream()
                      .forEach(row -> {}))
          .hasMessageContaining("late");
      assertThatThrownBy(
              () -> {
                try (QueryResult result = store.query(failing)) {
                  assertThat(Stream.generate(result::next).takeWhile(Objects::nonNull).count())
                      .isEqualTo(1_000_000);
                }
              })
          .isInstanceOf(AnnalsException.class)
          .hasMessageContaining("late");
    }
  }

  @Test
  void aFolderThatAnotherToolWroteIsHarmonisedAndLeftAlone() throws IOException {
    parquet("bef/year=2018/region=n%C3%B8rre/part-0.parquet", "select '05' as kom, 1 as year");
    parquet("bef/year=2018/region=NA/part-1.parq", "select '06' as kom");
    parquet("bef/year=NA/data_0.parquet", "select 7 as KOM, 'own' as source_file");
    List<String> before = files(folder);
    try (Register bef = Annals.readRegister(raw().resolve("bef"))) {
      assertThat(
              bef.select("KOM", "REGION", "YEAR_IN_FILE", "year").stream()
                  .map(row -> row.intoList().toString()))
          .containsExactlyInAnyOrder(
              "[05, nørre, 1, 2018]", "[06, null, null, 2018]", "[07, null, null, null]");
    }
    assertThat(files(folder)).isEqualTo(before);
  }

  @Test
  void oneParquetFileIsARegisterWithItsOwnYears() throws IOException {
    try (Register register =
        Annals.readRegister(
            parquet("cohort.parquet", "select range + 2000 as year, range as n from range(5)"))) {
      assertThat(register.name()).isEqualTo("cohort");
      assertThat(register.select("n").years(2001, 2002).stream().map(row -> row.get(0)))
          .containsExactly(1L, 2L);
    }
  }

  @Test
  void convertToParquetThrowsOnlyAfterTheOtherSources() throws IOException {
    text("a.csv", "x,y", "1");
    text("b.csv", "x", "1");
    assertThatThrownBy(() -> Annals.convertToParquet(raw(), store()))
        .isInstanceOf(AnnalsException.class)
        .hasMessageContaining("a.csv: line 2");
    assertThat(parts()).containsExactly("b/part-0.parquet");
  }

  @Test
  void progressRisesToTheSizeOfTheSources() throws IOException {
    long bytes =
        Files.size(text("t2020.csv", "a", "1"))
            + Files.size(sas("t2021.sas7bdat", new SasWriter().number("a").row('A')));
    List<Long> done = new ArrayList<>();
    Summary summary =
        Annals.build(
            List.of(raw()),
            store(),
            BuildOptions.defaults().withWorkers(2).withProgress((now, all) -> done.add(now - all)));
    assertThat(done).isSorted().startsWith(-bytes).endsWith(0L);
    assertThat(summary.bytesRead()).isEqualTo(bytes);
  }
}
