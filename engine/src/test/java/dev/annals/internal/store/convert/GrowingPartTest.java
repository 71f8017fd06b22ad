package dev.annals.internal.store.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Annals;
import dev.annals.BuildOptions;
import dev.annals.Duplicates;
import dev.annals.Notice;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ColumnChecksums;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.store.files.PartProvenance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A part that grows by one file at a time must equal the part that all its files give at once. */
class GrowingPartTest {
  private static final String PART = "lab/year=2020/part-0.parquet";

  /** Each step is a file's name and its lines. Most repeat a row of an earlier one. */
  private static final List<List<String>> STEPS =
      List.of(
          List.of("a/lab_2020-01-05.csv", "id,n,code,note", "1,1,5,x", "2,2,7,", "2,2,7,"),
          List.of("b/lab_2020-01-05.csv", "id,n,code,note", "1,1,5,x", "3,3,7,y"),
          List.of("a/lab_2020-01-20.csv", "id,n,code,note", "4,4,5,", "3,3,7,"),
          List.of("a/lab_2020-01-21.csv", "id,n,code,note", "5,5,5,z", "1,1,5,x"),
          // It sorts in the middle, and takes a row from the next under the policy all.
          List.of("a/lab_2020-01-10.csv", "id,n,code,note", "4,4,5,", "6,6,5,z"),
          List.of("a/lab_2020-01-22.csv", "id,n,code,note"),
          // It widens n, and the next leaves that as it is.
          List.of("a/lab_2020-01-23.csv", "id,n,code,note", "7,1.5,5,z"),
          List.of("a/lab_2020-01-24.csv", "id,n,code,note", "8,8,5,z", "6,6,5,z"),
          // The codes become padded text, and then plain text in a column of the same type.
          List.of("a/lab_2020-01-25.csv", "id,n,code,note", "9,9,05,z"),
          List.of("a/lab_2020-01-26.csv", "id,n,code,note", "10,9,x1,z"),
          List.of("a/lab_2020-01-27.csv", "ID,n,code,note,more", "11,9,6,z,m"),
          List.of("a/lab_2020-01-28.csv", "id,n,code,note", "8,8,5,z", "12,8,5,z"),
          // It replaces the source that had made the codes plain text.
          List.of("a/lab_2020-01-26.csv", "id,n,code,note", "10,9,06,z", "13,9,07,z"));

  @TempDir Path folder;
  private final Set<Path> sources = new LinkedHashSet<>();

  @ParameterizedTest
  @EnumSource(names = {"ACROSS_FILES", "ALL", "LATEST"})
  void aPartThatGrowsEqualsOneThatIsMadeAtOnce(Duplicates policy) throws IOException {
    BuildOptions options = BuildOptions.defaults().withDuplicates(policy);
    try (DuckDbSession session = DuckDbOpener.inMemory(null)) {
      for (int step = 0; step < STEPS.size(); step++) {
        write(STEPS.get(step));
        Path grown = convert("grown", options);
        if (step > 1) {
          assertThat(contents(grown, session))
              .as("step %d", step)
              .isEqualTo(contents(convert("fresh" + step, options), session));
        }
      }
    }
  }

  @Test
  void deliveriesThatNoNewFileJoinsAreNotComparedAgain() throws IOException {
    write(STEPS.get(0));
    write(STEPS.get(1));
    Path store = folder.resolve("store");
    assertThat(Annals.convert(List.copyOf(sources), store, BuildOptions.defaults()).notices())
        .map(Notice::kind)
        .contains("delivered-again");
    write(STEPS.get(3));
    assertThat(Annals.convert(List.copyOf(sources), store, BuildOptions.defaults()).notices())
        .map(Notice::kind)
        .doesNotContain("delivered-again");
  }

  private void write(List<String> step) throws IOException {
    Path file = folder.resolve("raw").resolve(step.get(0));
    Files.createDirectories(file.getParent());
    sources.add(Files.write(file, step.subList(1, step.size())));
  }

  private Path convert(String store, BuildOptions options) {
    assertThat(Annals.convert(List.copyOf(sources), folder.resolve(store), options).failures())
        .isEmpty();
    return folder.resolve(store).resolve(PART);
  }

  private static List<Object> contents(Path part, DuckDbSession session) throws IOException {
    assertThat(ColumnChecksums.damage(part)).isEmpty();
    PartProvenance provenance = PartProvenance.of(ParquetFooter.read(part), part).orElseThrow();
    return List.of(
        provenance.columns(),
        provenance.sources().stream()
            .map(entry -> List.of(entry.sourceFile(), entry.kept(), entry.setAside()))
            .toList(),
        session.list(
            DSL.sql(
                "select typeof(t) || t::varchar from {0} as t",
                SqlFragments.parquet(part.toString())),
            row -> row.getString(1)));
  }
}
