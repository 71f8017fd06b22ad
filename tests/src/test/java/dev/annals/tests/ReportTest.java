package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ReportTest extends ReportWorkspace {
  @Test
  void theOverviewHasTheDuplicatesAndWhatIsStillWrong() throws IOException {
    text("t2017.csv", "id,v", "1,a", "2,b");
    text("t2018.csv", "id,v", "1,a", "2,b");
    text("t2021.csv", "id,v", "1,7", "2,8");
    text("again/t2021.csv", "id,v", "1,7", "2,9");
    text("other.csv", "x");
    build();
    assertThat(report())
        .contains(
            "<dt>Duplicates dropped</dt><dd>1</dd>",
            "2021: 3 rows",
            "there is no source for 2019",
            "In 2021, each delivery has rows that the other lacks",
            "no other class holds the values of all years: V.",
            "no year: 0 rows");
  }

  @Test
  void theMapMarksRenamesRecodesAndInvalidCellsInTheirYears() throws IOException {
    text("t2018.csv", "old", "9");
    text("t2019.csv", "x", "1");
    text("t2020.csv", "New", "bad");
    build();
    dictionary("merge", "NEW", "OLD");
    query("insert into dictionary.recodes values ('t', 'NEW', '2018', '9', '8')");
    dictionary("set", "NEW", "--class", "integer");
    assertThat(report())
        .contains(
            "class=\"int renamed recoded\" style=\"grid-column:1/span 1\"",
            "2018: integer, named OLD, recoded",
            "class=\"chr flawed\" style=\"grid-column:3/span 1\"",
            "2020: character, has invalid cells");
  }

  @Test
  void aMarkedValueIsNowhereInAPageWithoutValues() throws IOException {
    String rows =
        "select if(range % 2 = 0, 'MARK1', '424242') as n, 987654 + range as i, date '1931-07-23'"
            + " as d, ";
    parquet(
        "MARK-folder/t2019.parquet",
        rows + "['MARK2', 'MARK3'][range % 2 + 1] as c, 'MARK6' as income from range(60)");
    parquet(
        "MARK-folder/t2020.parquet",
        rows + "['MARK4', 'MARK5'][range % 2 + 1] as c, 'MARK6' as incom from range(60)");
    text("MARK-folder/t2021.csv", "A title with MARK7 in it", "", "n,c", "1,MARK4", ",");
    build();
    query("insert into dictionary.recodes values ('t', 'C', '', 'MARK8', 'MARK9')");
    query("insert into dictionary.labels values ('t', 'C', '', 'MARK2', 'MARK label')");
    dictionary("set", "N", "--class", "integer");
    dictionary("set", "C", "--class", "factor");
    succeeded(
        annals(
            "derive",
            store(),
            "t",
            "hit := C = 'MARK0'",
            "listed := [C]",
            "c := nullif(C::varchar, 'MARK00')"));
    String[] marks = {
      "MARK0",
      "MARK00",
      "MARK1",
      "MARK2",
      "MARK4",
      "MARK6",
      "MARK8",
      "MARK9",
      "MARK label",
      "424242",
      "987654",
      "1931",
      folder.toString()
    };
    assertThat(report()).contains(marks);
    System.setProperty("annals.command", "/MARK home/annals");
    try {
      assertThat(report("--no-values"))
          .doesNotContain(marks)
          .doesNotContain("MARK", ".parquet", ".csv")
          .contains("annals dictionary merge STORE t INCOME INCOM", "its codes shift");
    } finally {
      System.clearProperty("annals.command");
    }
  }

  @Test
  void theFirstRowOfAFileWithoutAHeaderIsNotOnAPageWithoutValues() throws IOException {
    text("t2019.csv", "pnr,name", "0202801111,Berg", "0303701111,Dahl");
    text("t2020.csv", "0101901234,Hansen", "0202801111,Berg", "0303701111,Dahl");
    build();

    assertThat(report()).contains("0101901234", "HANSEN");
    assertThat(report("--no-values"))
        .doesNotContainIgnoringCase("0101901234", "hansen")
        .contains(
            "PNR",
            "leaves out 2 variables",
            "In 2020, a file was read with a warning (header-like-data)");
  }

  @Test
  void storesThatDifferOnlyInSmallCountsHaveOnePageWithoutValues() throws IOException {
    Set<String> pages = new HashSet<>();
    for (int few : List.of(1, 6)) {
      parquet(
          "t2019.parquet",
          "select range as id, if(range < "
              + few
              + ", 'x', if(range < 40, '1', null)) as a, if(range < "
              + few
              + ", null, 1) as b from range(50)");
      parquet(
          "t2020.parquet",
          "select greatest(range, "
              + few
              + ") as id, if(range < 10 or range >= 50, 'x', '1') as a from range(50)");
      for (String delivery : List.of("", "again/")) {
        parquet(delivery + "t2021.parquet", "select 1 as id, '1' as a from range(" + few + ")");
        parquet(delivery + "t2022.parquet", "select range as id from range(20)");
      }
      build();
      dictionary("set", "A", "--class", "integer");
      succeeded(annals("derive", store(), "t", "copy := A"));
      pages.add(report("--no-values", "--min-count", 7).replaceAll("≈\\d+ k?B", ""));
    }
    assertThat(pages)
        .singleElement()
        .asString()
        .contains(
            "valid ≥74, invalid ≥10, missing ≥30", "<dd>≥120</dd>", "dropped</dt><dd>≥20</dd>");
  }

  @Test
  void findingsAreShownUntilAcceptedAndWithoutValuesGiveNoValueOrSmallCount() throws IOException {
    for (int year = 2017; year <= 2020; year++) {
      parquet(
          "t" + year + ".parquet",
          "select range %% %d as id, (31415 + range %% 50) * %d as pay from range(400)"
              .formatted(year == 2018 ? 398 : year == 2019 ? 380 : 400, year == 2020 ? 100 : 1));
    }
    text("sound2020.csv", "a", "1");
    build();
    dictionary("key", "ID");
    dictionary("rule", "nearly", "ID = 399 OR year <> 2017");
    String scale = "values are 100 times as large: the median is ";
    assertThat(report())
        .contains(
            "1 of 2 registers and 2 of 3 variables need attention",
            "2 with findings",
            scale + "3,140,000",
            "2 values occur more than once, in 4 rows",
            "is false in 399 rows");
    assertThat(report("--no-values"))
        .contains(
            scale + "[…]",
            "[…] values occur more than once, in […] rows",
            "20 values occur more than once, in 40 rows",
            "[…] is false in […] rows")
        .doesNotContain("3,140,000", "31,400", "399");

    succeeded(annals("check", store(), "--accept"));
    dictionary("dismiss", "PAY");
    assertThat(report())
        .contains("No register and no variable needs attention", "that you have accepted")
        .doesNotContain(scale);
  }

  @Test
  void theOfferedRecodeSaysWhichValuesItCovers() throws IOException {
    parquet(
        "t2019.parquet",
        "select 'x' || range % 33 as a, 'x' || range as b, ['x', '1 thru 2'][range % 2 + 1] as c"
            + " from range(60)");
    build();
    for (String name : List.of("A", "B", "C")) {
      dictionary("set", name, "--class", "integer");
    }
    assertThat(report())
        .contains(
            "recode all 33 values",
            " x32= ",
            "recode these 50, which are not all",
            "recode 1 of the 2 listed");
  }

  @Test
  void mistakesAreRefusedBeforeAnythingIsWritten() throws IOException {
    text("t2019.csv", "a", "1");
    build();
    Files.writeString(page(), "mine");
    assertThat(annals("report", store(), "-o", page()).err())
        .contains("exists already. --overwrite");
    assertThat(
            annals("report", store(), "-o", store().resolve("registers.duckdb"), "--overwrite")
                .err())
        .contains("must end in .html");
    assertThat(annals("report", store(), "-o", page(), "--min-count", 3).err())
        .contains("--min-count needs --no-values");
    assertThat(annals("report", store(), "-o", page(), "--no-values", "--min-count", 0).status())
        .isEqualTo(2);
    assertThat(page()).hasContent("mine");
  }

  @Test
  @Tag("acceptance")
  void thePageOfRealDeathsIsSmallAndPutsARenamedVariableUnderItsGap() throws IOException {
    succeeded(annals("build", shared("nofetal/parquet"), "-o", store()));
    List<String> order =
        Pattern.compile("aria-expanded=\"false\"><b>(\\w+)")
            .matcher(report())
            .results()
            .map(name -> name.group(1))
            .toList();
    assertThat(order).hasSize(75).containsSequence("IDADMISALUD", "IDADMISALU");
    assertThat(Files.readString(page()))
        .contains("4 falls from 2-49% to 0-1%", "with codes that shift")
        .doesNotContainPattern(
            "<b>(MES|T_PARTO|COD_DPTO)</b>(\\s*<em[^>]*>[^<]*</em>)*?\\s*<em[^>]*>codes shift");
    assertThat(Files.size(page())).isLessThan(2_000_000);
  }

  @Test
  void theMapShowsTheClassThatAYearWasReadAs() throws IOException {
    text("t.csv", "x", "1", "bad");
    build("--col-types", "i");
    assertThat(report()).contains("\"no year: integer, has invalid cells");
  }
}
