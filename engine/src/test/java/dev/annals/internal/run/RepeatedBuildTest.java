package dev.annals.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.BuildOptions;
import dev.annals.Notice;
import dev.annals.Summary;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.source.discover.FoundSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A build that passes over settled registers must say and do what one that revises them would. */
class RepeatedBuildTest {
  @TempDir Path folder;
  private Path store;
  private Path settled;

  @BeforeEach
  void writeSources() throws IOException {
    store = folder.resolve("store");
    settled = store.resolve(".annals/settled.json");
    write("calm2020.csv", "id,n", "1,2");
    write("loud2020.csv", "id,n", "1,2", "2,many");
  }

  /** Builds a register without a warning, and one with an invalid cell, until both are settled. */
  private void settle() throws IOException {
    build();
    assertThat(Files.readString(settled)).contains("calm", "loud");
    sql(
        "update dictionary.variables set uniclass = 'integer' where register = 'loud' and uniname ="
            + " 'N'");
    assertThat(build().changes()).isNotEmpty();
    assertThat(Files.readString(settled)).contains("calm").doesNotContain("loud");
    build();
    assertThat(Files.readString(settled)).contains("calm", "invalid-cells");
  }

  @Test
  void aRepeatedBuildSaysWhatTheLongWaySaysAndNoticesEveryChange() throws IOException {
    settle();
    Summary quick = build();
    assertThat(quick.notices()).map(Notice::kind).containsExactly("invalid-cells");
    assertThat(quick.sources().get(0).file())
        .as("the inputs were not searched")
        .isNotInstanceOf(FoundSource.class);
    Files.writeString(store.resolve(".annals/last-build.json"), "{\"stamp\": ");
    assertThat(said(build())).isEqualTo(said(quick));
    Files.writeString(settled, "{\"stamp\": ");
    assertThat(said(build())).isEqualTo(said(quick));

    assertThat(build(BuildOptions.defaults().withStrict(true)).failures()).hasSize(1);

    sql("drop view calm");
    build();
    sql("from calm");

    Path script = store.resolve(".annals/views/calm.sql");
    Path backup = store.resolve(".annals/choices/loud.json");
    for (Path lost : List.of(script, backup)) {
      build();
      Files.delete(lost);
      build();
      assertThat(lost).exists();
    }

    write("calm2021.csv", "id,n,more", "1,2,3");
    assertThat(build().notices())
        .map(Notice::kind)
        .containsExactly("new-variables", "invalid-cells");
    assertThat(said(build()).get(0)).isEqualTo(said(quick).get(0));

    Files.delete(folder.resolve("raw/calm2021.csv"));
    Files.delete(store.resolve("calm/year=2021/part-0.parquet"));
    assertThat(build().notices()).map(Notice::kind).contains("missing-part");
  }

  @Test
  void theBuildAfterAFirstWithoutWarningsEndsAtOnceUntilASourceChanges() throws IOException {
    store = folder.resolve("raw/inside");
    BuildOptions options =
        BuildOptions.defaults()
            .withExcludes(List.of("loud*"))
            .withYearPattern(Pattern.compile("(\\d{4})"));
    build(options);
    Summary quick = build(options);
    assertThat(quick.sources().get(0).file()).isNotInstanceOf(FoundSource.class);
    Files.delete(store.resolve(".annals/last-build.json"));
    assertThat(said(build(options))).isEqualTo(said(quick));

    write("calm2020.csv", "id,n", "1,3");
    assertThat(build(options).sources())
        .map(Summary.SourceResult::status)
        .containsExactly(Summary.Status.CHANGED);
  }

  @Test
  void aWarningAboutConvertedCellsDoesNotHoldTheNextBuildUp() throws IOException {
    assertThat(build().warnings()).singleElement().asString().contains("kept as text");
    Summary quick = build();
    assertThat(quick.sources().get(0).file()).isNotInstanceOf(FoundSource.class);
    Files.delete(store.resolve(".annals/last-build.json"));
    assertThat(said(build())).isEqualTo(said(quick));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void findsTheSourcesThatHaveMovedBehindALink() throws IOException {
    Path raw = folder.resolve("raw");
    Files.delete(raw.resolve("loud2020.csv"));
    Path old = Files.move(raw, folder.resolve("old disk"));
    Files.createSymbolicLink(raw, old);
    build();
    Files.delete(raw);
    Files.createSymbolicLink(raw, Files.move(old, folder.resolve("new disk")));
    assertThat(build().sources())
        .map(Summary.SourceResult::status)
        .containsExactly(Summary.Status.MOVED);
  }

  private static List<Object> said(Summary summary) {
    return List.of(
        summary.notices(),
        summary.sources().stream()
            .map(
                one ->
                    List.of(
                        one.file().path(),
                        one.file().kind(),
                        one.file().year(),
                        one.status(),
                        one.rows()))
            .toList(),
        summary.registers().stream()
            .map(
                one ->
                    List.of(
                        one.name(), one.years(), one.rows(), one.variables(), one.invalidCells()))
            .toList());
  }

  private void write(String name, String... lines) throws IOException {
    Files.write(Files.createDirectories(folder.resolve("raw")).resolve(name), List.of(lines));
  }

  private Summary build() {
    return build(BuildOptions.defaults());
  }

  private Summary build(BuildOptions options) {
    return BuildRun.build(List.of(folder.resolve("raw")), store, options);
  }

  private void sql(String statement) {
    try (DuckDbSession session = DuckDbOpener.forWriting(store.resolve("registers.duckdb"))) {
      session.execute(statement);
    }
  }
}
