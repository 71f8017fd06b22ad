package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.BuildOptions;
import dev.annals.cli.Main;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class MemoryBoundTest extends CommandWorkspace {
  @Test
  void everyCommandTakesTheBound() {
    assertThat(leaves(Main.commandLine()))
        .hasSizeGreaterThan(30)
        .allSatisfy(one -> assertThat(one.getCommandSpec().optionsMap()).containsKey("--memory"));
    Ran tooLow = annals("query", store(), "select 1", "--memory", "100MB");
    assertThat(tooLow.status()).isEqualTo(2);
    assertThat(tooLow.err()).contains("at least 500MB");
  }

  @Test
  void aQueryKeepsToItsBoundAndSpillsIntoTheStore() throws IOException {
    text("bef2020.csv", "id", "1");
    build();
    long usual = BuildOptions.defaults().memory();
    String settings =
        "select current_setting('memory_limit'), current_setting('threads'),"
            + " current_setting('temp_directory')";
    assertThat(succeeded(annals("query", store(), settings, "--memory", "500MB", "--format=csv")))
        .contains("190.7 MiB,1," + store().toRealPath().resolve(".annals").resolve("spill-"));
    assertThat(BuildOptions.defaults().memory()).isEqualTo(usual);

    String tooLarge = "select len(list(range)) from range(100000000)";
    Ran failed = annals("query", store(), tooLarge, "--memory", "500MB");
    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.err()).contains("does not fit in memory", "--memory").doesNotContain("\tat ");
  }

  @Test
  void aHeapThatOutgrowsTheBoundEndsTheCommand() throws Exception {
    text("bef2020.csv", "id", "1");
    build();
    String boxed = "select range(1000, 12000000) as numbers";
    Ran ended = ChildJvm.run(Main.class, Map.of(), "query", store(), boxed, "--memory", "500MB");
    assertThat(ended.status()).isEqualTo(1);
    assertThat(ended.out()).contains("does not fit in 500MB", "--memory").doesNotContain("\tat ");
  }

  @Test
  void aParquetSourceOfLongCellsIsWrittenInSmallRowGroupsAndInOrder() throws IOException {
    String note = "repeat(range::varchar || ' \"x\"' || chr(10), 6000)";
    parquet("notes2020.parquet", "select range as id, " + note + " as note from range(700)");
    build("--memory", "500MB");
    Path part = store().resolve("notes/year=2020/part-0.parquet");
    assertThat(sql("", "select num_row_groups from parquet_file_metadata('" + part + "')"))
        .containsExactly("2");
    String same = "id = file_row_number and note = " + note.replace("range", "id");
    String rows = "read_parquet('" + part + "', file_row_number = true)";
    assertThat(sql("", "select count(*), count(*) filter (" + same + ") from " + rows))
        .containsExactly("700|700");

    Path export = folder.resolve("notes.parquet");
    succeeded(annals("export", store(), "notes", "-o", export, "--memory", "500MB"));
    assertThat(
            sql("", "select num_rows, num_row_groups from parquet_file_metadata('" + export + "')"))
        .containsExactly("700|2");
  }

  @Test
  void yearsTooLargeToHoldAreExportedInTurnAsOneFile() throws IOException {
    parquet("t2018.parquet", "select range as id from range(0, 10)");
    parquet("t2019.parquet", "select range as id from range(10, 1500000)");
    parquet("t2020.parquet", "select range as id from range(1500000, 1500010)");
    parquet("t.parquet", "select range as id from range(1500010, 1500020)");
    build();

    for (String name : List.of("all.parquet", "all.csv")) {
      Path export = folder.resolve(name);
      assertThat(succeeded(annals("export", store(), "t", "-o", export)))
          .contains("1,500,020 rows");
      String rows = "(select id, row_number() over () - 1 as place from '" + export + "')";
      assertThat(sql("", "select count(*), count(*) filter (id = place) from " + rows))
          .containsExactly("1500020|1500020");
    }
    String groups = "parquet_metadata('" + folder.resolve("all.parquet") + "')";
    assertThat(
            sql(
                "",
                "select distinct row_group_num_rows from " + groups + " where row_group_id = 0"))
        .as("the first year was copied alone")
        .containsExactly("10");
  }

  @Test
  void longCellsAfterManyShortOnesEndTheirRowGroups() throws IOException {
    String longRows = ("2," + "x".repeat(100_000) + "\n").repeat(200);
    // The long rows lie within the first slice, which is sized by the first rows.
    String first = ("1," + "y".repeat(400) + "\n").repeat(3000);
    text("notes2020.csv", "id,note\n" + first + longRows + "3,z");
    build();
    Path part = store().resolve("notes/year=2020/part-0.parquet");
    assertThat(
            sql("", "select num_rows, num_row_groups from parquet_file_metadata('" + part + "')"))
        .containsExactly("3201|2");
  }

  @Test
  void aSecondDeliveryOfLongRowsLosesJustItsRepeats() throws IOException {
    String rows = "select id, repeat(id || 'x', 10000) as note from unnest(IDS) t(id)";
    parquet("a/notes2020.parquet", rows.replace("IDS", "[1, 2, 3]"));
    parquet("b/notes2020.parquet", rows.replace("IDS", "[4, 2, 5, 1, 6]"));
    build();
    Path part = store().resolve("notes/year=2020/part-0.parquet");
    assertThat(sql("", "select id || ':' || left(note, 2) from '" + part + "'"))
        .containsExactly("1:1x", "2:2x", "3:3x", "4:4x", "5:5x", "6:6x");
  }

  @Test
  void fewLongRowsAreMadeAheadOfTheirReader() throws IOException {
    String setting = "select current_setting('streaming_buffer_size')";
    text("bef2020.csv", "id", "1");
    build();
    assertThat(succeeded(annals("query", store(), setting))).contains("976.5 KiB");

    String note = "string_agg(sha256(i || '-' || j), '')";
    parquet(
        "notes2020.parquet",
        "select i, " + note + " as note from range(30) a(i), range(1500) b(j) group by i");
    build();
    assertThat(succeeded(annals("query", store(), setting))).containsPattern("\\b[12]\\.\\d KiB");
  }

  private static Stream<CommandLine> leaves(CommandLine command) {
    return command.getSubcommands().isEmpty()
        ? Stream.of(command)
        : command.getSubcommands().values().stream().flatMap(MemoryBoundTest::leaves);
  }
}
