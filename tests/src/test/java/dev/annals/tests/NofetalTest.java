package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class NofetalTest extends Workspace {

  @Test
  void twentyFiveYearsOfCsvBecomeOneRegister() throws IOException {
    Ran first = annals("build", shared("nofetal/csv"), "-o", store());
    assertThat(first.status()).isEqualTo(1);
    assertThat(query("select count(distinct year), max(year) from nofetal"))
        .containsExactly("24|2021");

    String offered =
        first
            .err()
            .lines()
            .filter(line -> line.contains("To add it: annals "))
            .findAny()
            .orElseThrow();
    assertThat(offered).endsWith("--encoding nofetal2022.csv=windows-1252");
    assertThat(succeeded(annals((Object[]) offered.replaceFirst(".*: annals ", "").split(" "))))
        .contains("2,500 rows, 75 variables, 0 invalid cells");

    assertThat(
            query(
                "select count(distinct COD_DPTO), count(*) filter (COD_DPTO = '05') from nofetal"))
        .containsExactly("31|317");
    assertThat(query("from invalid.nofetal")).isEmpty();
    assertDeathsByYearAndSex();
  }

  @Test
  void theSameYearsInParquetGiveTheSameCounts() throws IOException {
    succeeded(annals("build", shared("nofetal/parquet"), "-o", store()));
    assertDeathsByYearAndSex();
  }

  private void assertDeathsByYearAndSex() throws IOException {
    assertThat(
            query(
                "select concat_ws(',', ANO, SEXO, count(*)) from nofetal group by ANO, SEXO order"
                    + " by ANO, SEXO"))
        .isEqualTo(
            Files.readAllLines(shared("nofetal/expected/deaths-by-year-and-sex.csv"))
                .subList(1, 51));
  }
}
