package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportPiecesTest extends ExportWorkspace {
  private static final String ROWS = "select year, id::bigint, note, %s from t";

  @TempDir static Path classFolder;

  @BeforeEach
  void restore() throws IOException {
    PreparedWorkspace.restore(this, classFolder, this::threeParts);
  }

  /** Builds rows that grow much longer near the end, rows that repeat, and rows with no year. */
  private void threeParts() throws IOException {
    String rows =
        "select range % 7 as id, 'n' || repeat(sha256(range::varchar) || sha256('x' || range), 1 +"
            + " range // 195 * 4) as note from range";
    parquet("t2019.parquet", rows + "(200)");
    parquet("t2020.parquet", "select 1 as id, 'same' as note from range(500)");
    parquet("t.parquet", rows + "(150)");
    build();
  }

  @ParameterizedTest
  @ValueSource(strings = {"t.csv", "2019_t_2020.tsv", "t.parquet", "t.dta", "t.xlsx", "t"})
  void aBuildOfThePiecesGivesTheRowsBack(String name) throws IOException {
    Path out = folder.resolve("out");
    Ran ran = export(out.resolve(name), "--max-size", "8kB");
    assertThat(succeeded(ran)).contains("exported 850 rows");
    assertThat(ran.out().lines().map(Path::of))
        .hasSameSizeAs(files(out))
        .hasSizeGreaterThan(3)
        .allSatisfy(file -> assertThat(Files.size(file)).isLessThanOrEqualTo(8000));
    assertThat(rebuilt(out, ROWS.formatted("source_file_in_file")))
        .isEqualTo(query(ROWS.formatted("source_file")));
  }

  @Test
  void piecesAreNearlyFullAndOverwritingLeavesNoneOfTheOldOnes() throws IOException {
    Path file = folder.resolve("out/t.csv");
    List<String> pieces =
        export(file, "--max-size", "5kB", "--years", "2020").out().lines().toList();
    assertThat(pieces.subList(0, pieces.size() - 1))
        .isNotEmpty()
        .allSatisfy(piece -> assertThat(Files.size(Path.of(piece))).isBetween(4250L, 5000L));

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
    assertThat(export(out.resolve("t.csv"), "--max-size", "100").err())
        .contains("Give a larger --max-size");
    assertThat(export(out.resolve("t.csv"), "--max-size", "big").status()).isEqualTo(2);
    assertThat(export(out.resolve("t.csv"), "--max-size", "0").status()).isEqualTo(2);
    assertThat(export(out.resolve("t.duckdb"), "--max-size", "1GB").status()).isEqualTo(1);
    assertThat(files(out)).isEmpty();
  }

  @Test
  void rowsWithoutAYearCanBeChosen() throws IOException {
    assertThat(exported("--years", "undated")).hasSize(1 + 150);
    assertThat(exported("--years", "2019,undated")).hasSize(1 + 350);
  }
}
