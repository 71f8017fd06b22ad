package dev.annals.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Annals;
import dev.annals.BuildOptions;
import dev.annals.DeliveryOptions;
import dev.annals.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CountedTwiceTest extends CommandWorkspace {
  /** The first deaths of a series in which one person dies every ten days. */
  private Path deaths(String name, int count) throws IOException {
    return text(
        name,
        "pnr,died,cause",
        IntStream.range(0, count)
            .mapToObj(
                n ->
                    (n * 7919 % 10007)
                        + ","
                        + LocalDate.of(2015, 1, 1).plusDays(10L * n)
                        + ",C"
                        + n % 7)
            .collect(joining("\n")));
  }

  private Summary buildWith(DeliveryOptions options) {
    Summary summary =
        Annals.build(List.of(raw()), store(), BuildOptions.defaults().withDeliveries(options));
    assertThat(summary.failures()).isEmpty();
    return summary;
  }

  private List<String> remedies() {
    return buildWith(DeliveryOptions.defaults()).notices().stream()
        .flatMap(notice -> notice.remedy().stream())
        .toList();
  }

  private List<String> years(String register) {
    return query("select year, count(*) from " + register + " group by year order by year");
  }

  @Test
  void onlyTheNewestCumulativeFileCountsAndTheOthersCanBeHadBack() throws IOException {
    deaths("dod2021.csv", 284);
    assertThat(remedies()).isEmpty();
    deaths("dod2022.csv", 334);
    assertThat(remedies()).containsExactly("--cumulative", "dod");
    assertThat(build("--cumulative", "dod", "--dry-run"))
        .contains("dod2021.csv is set aside for dod2022.csv");
    assertThat(buildWith(DeliveryOptions.defaults().withCumulative("dod", true)).warnings())
        .isEmpty();
    assertThat(years("dod")).containsExactly("2022|334");

    deaths("dod2023.csv", 400);
    assertThat(build()).contains("1 new, 2 unchanged", "Warnings  none");
    assertThat(years("dod")).containsExactly("2023|400");
    assertThat(build()).doesNotContain("read,");
    succeeded(annals("verify", store()));

    Files.move(raw(), folder.resolve("gone"));
    succeeded(annals("remove", store(), "dod", "--years", "2023"));
    assertThat(years("dod")).containsExactly("2022|334");
    succeeded(annals("build", "-o", store(), "--no-cumulative", "dod"));
    assertThat(years("dod")).containsExactly("2021|284", "2022|334");
    assertThat(files(store())).noneMatch(name -> name.startsWith(".annals/deliveries"));
  }

  @Test
  void versionsCumulativeFilesAndAYearColumnWorkTogether() throws IOException {
    deaths("dod2021.csv", 40);
    deaths("dod2022_v9.csv", 70);
    deaths("dod2022_v10.csv", 75);
    List<String> remedies = remedies();
    assertThat(remedies).containsExactly("--version-pattern", "_v\\d+$", "--cumulative", "dod");
    build(Stream.concat(remedies.stream(), Stream.of("--year-from", "died")).toArray());
    assertThat(years("dod")).containsExactly("2015|37", "2016|37", "2017|1");

    deaths("dod2022_v11.csv", 74);
    build();
    assertThat(years("dod")).containsExactly("2015|37", "2016|37");
    succeeded(annals("verify", store()));
    succeeded(annals("remove", store(), "dod", "--source", "dod2022_v11.csv"));
    assertThat(years("dod")).containsExactly("2015|37", "2016|37", "2017|1");
  }

  @Test
  void versionsWhoseNamesGiveTwoRegistersBecomeOne() throws IOException {
    text("visits_v1.csv", "id,year", "1,2018", "2,2019");
    text("visits_v2.csv", "id,year", "1,2018", "3,2020");
    text("bef2018.csv", "pnr", "1");
    text("bef_ny2018.csv", "pnr", "1", "2");
    text("lpr_v3_2018.csv", "contact", "1");
    assertThat(build(remedies().toArray())).doesNotContain("warning: these");
    assertThat(parts())
        .map(part -> part.replace("/part-0.parquet", ""))
        .containsExactly(
            "bef/year=2018", "lpr_v3/year=2018", "visits/year=2018", "visits/year=2020");
    assertThat(years("bef")).containsExactly("2018|2");

    text("visits_v3.csv", "id,year", "4,2021");
    build();
    assertThat(years("visits")).containsExactly("2021|1");
  }

  @Test
  void aFileThatHoldsAnotherOfItsYearGetsAPatternOfItsOwn() throws IOException {
    deaths("dod2022_june.csv", 40);
    deaths("dod2022_all.csv", 60);
    build(remedies().toArray());
    assertThat(years("dod")).containsExactly("2022|60");
  }

  @Test
  void aCopyUnderTheWrongYearIsNotTakenForCumulative() throws IOException {
    deaths("dod2021.csv", 1000);
    deaths("dod2022.csv", 1000);
    assertThat(build())
        .contains("all 1,000 rows of dod2021.csv recur in dod2022.csv")
        .doesNotContain("--cumulative");
  }

  @Test
  void aFileThatIsRenamedToADistantYearIsFoundUnderBoth() throws IOException {
    Path misnamed = deaths("dod2012.csv", 1000);
    deaths("dod2020.csv", 5);
    assertThat(build()).doesNotContain("recur");
    Files.move(misnamed, misnamed.resolveSibling("dod2021.csv"));
    assertThat(build())
        .contains("all 1,000 rows of dod2012.csv recur in dod2021.csv")
        .doesNotContain("--cumulative");
  }

  @Test
  void soundDataGetsNoWarning() throws IOException {
    for (int year = 0; year < 3; year++) {
      // One in 200 leaves each year, from the end of the file, and three times as many arrive.
      parquet(
          "pop202" + year + ".parquet",
          "select range as pnr, range %% 2 as sex, date '1950-01-01' + range::int as born from range(%d) where range < 3000 or range %% 100 >= %d"
              .formatted(6000 + 90 * year, year));
      parquet(
          "kom202" + year + ".parquet",
          "select range as code, 'place ' || range as name from range(" + (98 + year) + ")");
      parquet(
          "poll202" + year + ".parquet",
          "select hash(range, %d) %% 50 as age, range %% 2 as sex from range(%d)"
              .formatted(year, 2000 + 500 * year));
      parquet(
          "bef1999_" + year + ".parquet",
          "select range * 3 + " + year + " as pnr, range % 5 as kom from range(1500)");
    }
    assertThat(buildWith(DeliveryOptions.defaults()).warnings()).isEmpty();
  }
}
