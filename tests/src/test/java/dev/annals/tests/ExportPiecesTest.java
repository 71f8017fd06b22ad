package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportPiecesTest extends Exporting {
  private static final String ROWS = "select year, id, note from t";

  /** Rows that repeat each other, and grow much longer part of the way. */
  @BeforeEach
  void threeParts() throws IOException {
    String rows =
        "select range % 7 as id, 'n' || repeat(md5((range // 3)::varchar), 1 + range // 900 * 9) as"
            + " note from range";
    parquet("t2019.parquet", rows + "(1000)");
    parquet("t2020.parquet", "select 1 as id, 'same' as note from range(3000)");
    parquet("t.parquet", rows + "(600)");
    build();
  }

  @ParameterizedTest
  @ValueSource(strings = {"t.csv", "2019_t_2020.tsv", "t.parquet", "t"})
  void aBuildOfThePiecesGivesTheRowsBack(String name) throws IOException {
    Path out = folder.resolve("out");
    Ran ran = export(out.resolve(name), "--max-size", "5kB");
    assertThat(succeeded(ran)).contains("exported 4,600 rows");
    assertThat(ran.out().lines().map(Path::of))
        .hasSameSizeAs(files(out))
        .hasSizeGreaterThan(3)
        .allSatisfy(file -> assertThat(Files.size(file)).isLessThanOrEqualTo(5000));
    assertThat(rebuilt(out, "select year, id, note, source_file_in_file from t"))
        .isEqualTo(query(ROWS.replace(" from", ", source_file from")));
  }

  @Test
  void piecesAreNearlyFullAndOverwritingLeavesNoneOfTheOldOnes() throws IOException {
    Path file = folder.resolve("out/t.csv");
    List<String> pieces =
        export(file, "--max-size", "20kB", "--years", "2020").out().lines().toList();
    assertThat(pieces.subList(0, pieces.size() - 1))
        .isNotEmpty()
        .allSatisfy(piece -> assertThat(Files.size(Path.of(piece))).isBetween(17_000L, 20_000L));

    assertThat(export(file, "--max-size", "1MB", "--years", "2020").err())
        .contains("exists already");
    succeeded(export(file, "--max-size", "1MiB", "--years", "2020", "--overwrite"));
    assertThat(files(folder.resolve("out"))).containsExactly("t_2020_part001.csv");
    assertThat(succeeded(export(file, "--max-size", "1MB", "--years", "2019")))
        .contains("from an earlier export: t_2020_part001.csv");
  }

  @Test
  void aSizeThatCannotBeMetIsRefused() throws IOException {
    Path out = folder.resolve("out");
    assertThat(export(out.resolve("t.csv"), "--max-size", "200").err())
        .contains("Give a larger --max-size");
    assertThat(export(out.resolve("t.csv"), "--max-size", "big").status()).isEqualTo(2);
    assertThat(export(out.resolve("t.csv"), "--max-size", "0").status()).isEqualTo(2);
    assertThat(export(out.resolve("t.duckdb"), "--max-size", "1GB").status()).isEqualTo(1);
    assertThat(files(out)).isEmpty();
  }

  @Test
  void rowsWithoutAYearCanBeChosen() throws IOException {
    assertThat(exported("--years", "undated")).hasSize(1 + 600);
    assertThat(exported("--years", "2019,undated")).hasSize(1 + 1600);
  }
}
