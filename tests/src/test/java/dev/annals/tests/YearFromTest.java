package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Annals;
import dev.annals.Notice;
import dev.annals.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class YearFromTest extends CommandWorkspace {
  private String rows() {
    return String.join(
        " ", query("select coalesce(year::varchar, 'undated') || ':' || id::int from t"));
  }

  @Test
  void theSuggestedCommandDividesAStoredSourceWithoutItsFile() throws IOException {
    Path file = text("t.csv", "id,Year", "1,2019", "2,2018", "3,", "4,2019");
    Summary first = Annals.build(List.of(raw()), store());
    assertThat(first.notices())
        .extracting(Notice::remedy)
        .contains(List.of("--year-from", "t=year"));
    Path away = Files.move(file, folder.resolve("away.csv"));

    assertThat(succeeded(annals("build", "-o", store(), "--year-from", "t=Year")))
        .doesNotContain("warning:");

    assertThat(rows()).isEqualTo("2018:2 2019:1 2019:4 undated:3");
    Files.move(away, file);
    assertThat(build()).contains("1 unchanged").doesNotContain("read,");
    succeeded(annals("verify", store()));
    build("--year-from", "t=");
    assertThat(rows()).isEqualTo("undated:1 undated:2 undated:3 undated:4");
    succeeded(annals("verify", store()));
  }

  @Test
  void aYearThatARedeliveryLacksGoesAndRemovalsCanBeUndone() throws IOException {
    text("t.csv", "id,at", "1,2018-03-01", "2,2019-12-31");
    assertThat(build("--year-from", "at", "--dry-run")).contains("from the column at");
    assertThat(store()).doesNotExist();
    build("--year-from", "at");
    text("t.csv", "id,at", "2,2019-12-31", "3,2020-01-01", "4,9999-12-31");
    assertThat(build()).contains("1 value of at, such as");
    assertThat(rows()).isEqualTo("2019:2 2020:3 undated:4");

    text("later/t.csv", "id,at", "3,2020-01-01", "5,2021-01-01");
    build();
    assertThat(rows()).isEqualTo("2019:2 2020:3 2021:5 undated:4");
    build("--duplicates", "latest");
    assertThat(rows()).isEqualTo("2020:3 2021:5");
    succeeded(annals("verify", store()));

    succeeded(annals("remove", store(), "t", "--source", "later/t.csv"));
    succeeded(annals("remove", store(), "t", "--years", "2020"));
    assertThat(rows()).isEqualTo("2019:2 undated:4");
    succeeded(annals("build", raw().resolve("t.csv"), "-o", store()));
    assertThat(rows()).isEqualTo("2019:2 2020:3 undated:4");
    succeeded(annals("remove", store(), "t"));
    assertThat(parts()).isEmpty();
  }

  @Test
  void filesOfDifferentYearsAreNotDeliveriesInAYearThatBothReach() throws IOException {
    text("t2020.csv", "id,at", "1,2020-12-31");
    text("t2021.csv", "id,at", "1,2020-12-31", "2,2021-01-01");
    assertThat(build("--year-from", "at")).doesNotContain("warning:");
    assertThat(rows()).isEqualTo("2020:1 2020:1 2021:2");
  }

  @Test
  void aDividedSourceGoesThroughAWorkbook() throws IOException {
    text("t.csv", "id,at,pay", "1,2018,5", "2,2019,6");
    build();
    succeeded(annals("dictionary", "set", store(), "t", "pay", "--rename", "WAGE"));
    build("--year-from", "at");
    Path workbook = folder.resolve("t.xlsx");
    succeeded(annals("dictionary", "export", store(), "t", workbook));
    succeeded(annals("dictionary", "import", store(), "t", workbook));
    assertThat(query("select year, wage from t")).containsExactly("2018|5", "2019|6");
  }

  @Test
  void aWrongColumnChangesNothingAndIsNotRemembered() throws IOException {
    text("t.csv", "id,at,days", "1,2018,21000", "2,2019,21400");
    build("--year-from", "at");
    assertThat(tryBuild("--year-from", "att").err()).contains("no source has a column att");
    assertThat(tryBuild("--year-from", "days").err()).contains("cannot be divided", "date(sas)");
    text("t2020.csv", "id,at,days", "3,2017,1");
    build();
    assertThat(rows()).isEqualTo("2017:3 2018:1 2019:2");
  }

  @Test
  void rowsKeepTheirOrderAcrossBatches() throws IOException {
    parquet(
        "t.parquet",
        "select range as id, 2000.0::double + hash(range) % 3 as y from range(400000)");
    build("--year-from", "y");
    assertThat(
            query(
                "select count(*), count(*) filter (y <> year or (year, id) <= before) from (select"
                    + " *, lag((year, id)) over () as before from t)"))
        .containsExactly("400000|0");
  }
}
