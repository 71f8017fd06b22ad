package dev.annals.tests;

import static dev.annals.tests.CommandWorkspace.succeeded;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeliveriesTest extends CommandWorkspace {

  private static SasWriter people(int... ids) {
    SasWriter writer = new SasWriter().number("id");
    IntStream.of(ids).forEach(writer::row);
    return writer;
  }

  private String ids() {
    return String.join(" ", query("select id::int from t"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSecondDeliveryJoinsItsYearWheneverItComes(boolean later) throws IOException {
    for (int year = 2018; year <= 2022; year++) {
      sas("bef" + year + ".sas7bdat", people(1, 2));
    }
    if (later) {
      build();
    }
    sas("December_2023/bef2022.sas7bdat", people(2, 3, 1));
    sas("December_2023/bef2023.sas7bdat", people(4));

    String printed =
        succeeded(annals("build", later ? raw().resolve("December_2023") : raw(), "-o", store()));

    assertThat(printed)
        .contains(
            "2 rows in both deliveries, 0 only in bef2022.sas7bdat, 1 only in"
                + " December_2023/bef2022.sas7bdat",
            "2 duplicates dropped")
        .doesNotContain("count twice");
    assertThat(parts())
        .isEqualTo(
            IntStream.rangeClosed(2018, 2023)
                .mapToObj(year -> "bef/year=" + year + "/part-0.parquet")
                .toList());
    assertThat(query("select year, id::int, source_file from bef where year >= 2022"))
        .containsExactly(
            "2022|1|bef2022.sas7bdat",
            "2022|2|bef2022.sas7bdat",
            "2022|3|December_2023/bef2022.sas7bdat",
            "2023|4|bef2023.sas7bdat");
  }

  @ParameterizedTest
  @CsvSource({
    "across-files, 1 1 2 2 3 3 1",
    "all, 1 2 3",
    "latest, 2 1 2 3 3",
    "keep, 1 1 2 2 1 2 3 3 1"
  })
  void eachPolicyKeepsItsRows(String policy, String expected) throws IOException {
    text("t2020.csv", "id", "1", "1", "2");
    text("again/t2020.csv", "id", "2", "1", "2", "3", "3");
    text("t2020_2.csv", "id", "1");
    assertThat(build("--duplicates", policy).contains("they now count twice"))
        .isEqualTo(!policy.equals("latest"));
    assertThat(ids()).isEqualTo(policy.equals("latest") ? expected + " 1" : expected);
  }

  @Test
  void periodsAndChunksAreNeverDuplicates() throws IOException {
    text("t201806.csv", "id", "1");
    text("t1999_10.csv", "id", "2");
    text("t1999_2.csv", "id", "2");
    build();
    text("t201803.csv", "id", "1");
    build();
    assertThat(query("select * from t"))
        .containsExactly(
            "2|1999|null|t1999_2.csv",
            "2|1999|null|t1999_10.csv",
            "1|2018|201803|t201803.csv",
            "1|2018|201806|t201806.csv");
  }

  @Test
  void rowsAreComparedInTheirCommonClass() throws IOException {
    sas(
        "t2020.sas7bdat",
        new SasWriter()
            .number("ID")
            .text("kom", 2)
            .number("gap")
            .row(1, "05", null)
            .row(2, "11", null));
    text("again/t2020.csv", "kom,id,gap,new", "5,1,,", "11,2,,x");
    assertThat(build()).contains("1 row in both", "kom (character and integer, kept as code(2))");
    assertThat(typed("id, kom, new", "t"))
        .containsExactly("DOUBLE|VARCHAR|VARCHAR", "1.0|05|null", "2.0|11|null", "2.0|11|x");
  }

  @Test
  void replacingOneDeliveryGivesTheOtherBackWholeThoughItsFileIsGone() throws IOException {
    text("t2020.csv", "id", "1", "2");
    Path second = text("again/t2020.csv", "id", "2", "3", "1");
    build();
    Files.delete(second);
    text("t2020.csv", "id", "9");
    assertThat(build()).contains("its 1 row replaces the 2 that it had");
    assertThat(ids()).isEqualTo("9 2 3 1");
    assertThat(store().resolve(".annals/deliveries")).isEmptyDirectory();
  }

  @Test
  void aPolicyIsRememberedAndCanBeChangedWithoutReadingAgain() throws IOException {
    text("t2020.csv", "id,old", "1,x", "2,x");
    text("again/t2020.csv", "id", "3");
    build("--duplicates", "latest");
    assertThat(query("select * exclude (source_file) from t")).containsExactly("3|2020");
    text("third/t2020.csv", "id", "4");
    build();
    assertThat(ids()).isEqualTo("4");
    assertThat(build("--duplicates", "keep")).contains("3 unchanged");
    assertThat(query("select id, old from t")).containsExactly("1|x", "2|x", "3|null", "4|null");
  }

  @Test
  void aStrayCellDoesNotHideTheRepeatsInItsColumn() throws IOException {
    text("t2020.csv", "id,day,sum", "1,31/01/2020,1.50");
    text("again/t2020.csv", "id,day,sum", "1,31/01/2020,1.50", "2,unknown,unknown");
    build();
    assertThat(ids()).isEqualTo("1 2");
    FolderRemoval.delete(raw());
    succeeded(annals("build", "-o", store(), "--duplicates", "keep"));
    assertThat(ids()).isEqualTo("1 1 2");
  }

  @Test
  void aCopyUnderAnotherNameIsReported() throws IOException {
    text("t2020.csv", "id", "1");
    text("t2020 - Copy.csv", "id", "1");
    assertThat(build()).contains("have the same bytes under different names");
  }

  @Test
  void partitionsAreColumnsAndNeverDeliveries() throws IOException {
    parquet("t/year=2020/sex=F/00000000.parquet", "select 1 as id");
    parquet("t/year=2020/sex=M/00000000.parquet", "select 1 as id");
    build();
    assertThat(query("select id, sex, year from t")).containsExactly("1|F|2020", "1|M|2020");
  }

  @Test
  void aLostCopyIsReportedAndMendedFromItsSource() throws IOException {
    text("t2020.csv", "id", "1");
    text("again/t2020.csv", "id", "1", "2");
    build();
    FolderRemoval.delete(store().resolve(".annals"));
    text("t2020.csv", "id", "30");
    assertThat(build()).contains("the copy of again/t2020.csv under .annals is gone");
    build();
    assertThat(ids()).isEqualTo("30 1 2");
  }

  @Test
  void aRowStaysAsOftenAsInTheDeliveryThatHasItMost() throws IOException {
    Random random = new Random(5);
    Map<Integer, List<String>> expected = new TreeMap<>();
    for (String delivery : List.of("a", "b", "c")) {
      for (int year = 2000; year < 2008; year++) {
        List<String> rows =
            Stream.generate(
                    () -> random.nextInt(4) + "," + List.of("x", "y", "").get(random.nextInt(3)))
                .limit(year == 2000 ? 150_000 : 1 + random.nextInt(25))
                .toList();
        text(delivery + "/t" + year + ".csv", "n,s", String.join("\n", rows));
        List<String> kept = expected.computeIfAbsent(year, y -> new ArrayList<>());
        Map<String, Long> covered =
            kept.stream().collect(groupingBy(row -> row, Collectors.counting()));
        rows.stream().filter(row -> covered.merge(row, -1L, Long::sum) < 0).forEach(kept::add);
      }
      build();
    }
    expected.forEach(
        (year, rows) ->
            assertThat(query("select concat(n, ',', s) from t where year = " + year))
                .isEqualTo(rows));
  }

  /** More columns than are written at once, and more rows than a row group of them has. */
  @Test
  void wideDeliveriesAreJoinedWhole() throws IOException {
    String columns =
        IntStream.range(0, 800)
            .mapToObj(
                i ->
                    i % 99 == 0
                        ? "'c' || (range + " + i + ") as v" + i
                        : "(range * " + i + " % 7)::tinyint as v" + i)
            .collect(joining(", "));
    parquet("t2000.parquet", "select [range] as nested, " + columns + " from range(9000)");
    parquet(
        "later/t2000.parquet", "select [range] as nested, " + columns + " from range(8000, 9100)");
    succeeded(annals("convert", raw(), "-o", store()));
    assertThat(
            sql(
                "",
                "select count(*), count(*) filter (nested = [file_row_number] and v792 = 'c' ||"
                    + " (file_row_number + 792) and v799 = file_row_number * 799 % 7) from"
                    + " read_parquet('"
                    + store()
                    + "/t/*/*.parquet', file_row_number = true)"))
        .containsExactly("9100|9100");
  }
}
