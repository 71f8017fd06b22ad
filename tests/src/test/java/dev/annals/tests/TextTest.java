package dev.annals.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TextTest extends Workspace {
  private static final String CLEAN =
      "id,town,weight,born\n007,Køge,19.1,2020-01-31\n012,\"A \"\"b\"\"\",,2021-12-01\n";

  @ParameterizedTest
  @CsvSource({
    "1.5, DOUBLE",
    "007, VARCHAR",
    "unknown, VARCHAR",
    "0x1F, VARCHAR",
    "1_000, VARCHAR",
    "12345678901234567890, VARCHAR",
    "+45, VARCHAR",
    "12E3, VARCHAR"
  })
  void aLateCellIsKeptAsWritten(String cell, String type) throws IOException {
    text(
        "t.csv",
        "i,x",
        IntStream.range(0, 30_000).mapToObj(i -> i + "," + i).collect(joining("\n")),
        "-1," + cell);
    build();
    assertThat(typed("x", "t where i = -1")).containsExactly(type, cell);
    assertThat(query("select count(x) from t")).containsExactly("30001");
  }

  @Test
  void lateCellsSettleAColumnThatWasEmptyOrInDoubt() throws IOException {
    text("t.csv", "i,sparse,day", "1,,01/02/2020\n".repeat(5000) + "2,5,13/02/2020");
    build();
    assertThat(typed("distinct sparse, day", "t order by 2"))
        .containsExactly("BIGINT|DATE", "null|2020-02-01", "5|2020-02-13");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "1 -2 1e+05 # BIGINT 1 -2 100000",
        "1 2.50 2.5e-3 # DOUBLE 1.0 2.5 0.0025",
        "0.1 0.30000000000000004 # DOUBLE 0.1 0.30000000000000004",
        "0101901234 5 # VARCHAR 0101901234 5",
        "9007199254740993 1 # BIGINT 9007199254740993 1",
        "9007199254740993 1.5 # VARCHAR 9007199254740993 1.5",
        "0.12345678901234567890123 1 # VARCHAR 0.12345678901234567890123 1",
        "1e+999 1 # VARCHAR 1e+999 1",
        "TRUE false # BOOLEAN true false",
        "F F # VARCHAR F F",
        "T F # VARCHAR T F",
        "0 1 # BIGINT 0 1",
        "NA NA # BOOLEAN null null",
        "DK NA \"NA\" # VARCHAR DK null NA",
        "1 \"NA\" # VARCHAR 1 NA",
        "1 \"\" \"2\" # BIGINT 1 null 2",
        "2020-01-31 2020-02-30 # VARCHAR 2020-01-31 2020-02-30",
        "31.01.2020 1.2.2020 # DATE 2020-01-31 2020-02-01",
        "01/31/2020 2/1/2020 # DATE 2020-01-31 2020-02-01",
        "31/01/2020 01/31/2020 # VARCHAR 31/01/2020 01/31/2020",
        "31JAN2020 1-feb-2020 # DATE 2020-01-31 2020-02-01",
        "2020/1/31 2020/02/01 # DATE 2020-01-31 2020-02-01",
        "10:00:00 9:05:01 # TIME 10:00:00 09:05:01",
        "10:00:00 25:00:00 # VARCHAR 10:00:00 25:00:00"
      })
  void aColumnTakesTheClassThatChangesNoCell(String cells, String expected) throws IOException {
    text(
        "t.csv",
        "i,x",
        Stream.of(cells.split(" ")).map(cell -> "1," + cell).collect(joining("\n")));
    build();
    assertThat(typed("x", "t")).containsExactly(expected.split(" "));
  }

  @Test
  void datetimesAreReadInTheirUsualSpellings() throws IOException {
    text(
        "t.csv",
        "a,b,c",
        "2020-01-31T10:00:00Z,31/01/2020 10:00,31JAN2020:10:00:00",
        "2020-02-01,01/02/2020,01FEB2020");
    build();
    assertThat(typed("a, b, c", "t"))
        .containsExactly(
            "TIMESTAMP|TIMESTAMP|TIMESTAMP",
            "2020-01-31 10:00:00|".repeat(2) + "2020-01-31 10:00:00",
            "2020-02-01 00:00:00|".repeat(2) + "2020-02-01 00:00:00");
  }

  static Stream<Arguments> savedOtherwise() {
    String semicolons = CLEAN.replace(',', ';').replace("19.1", "19,1");
    return Stream.of(
        Arguments.of("semicolons", semicolons.getBytes(UTF_8)),
        Arguments.of("tabs", CLEAN.replace(',', '\t').getBytes(UTF_8)),
        Arguments.of("pipes", CLEAN.replace(',', '|').getBytes(UTF_8)),
        Arguments.of("byte-order mark", ("\uFEFF" + CLEAN).getBytes(UTF_8)),
        Arguments.of("UTF-16", ("\uFEFF" + CLEAN).getBytes(StandardCharsets.UTF_16LE)),
        Arguments.of("CRLF", CLEAN.replace("\n", "\r\n").getBytes(UTF_8)),
        Arguments.of("CR", CLEAN.replace("\n", "\r").getBytes(UTF_8)),
        Arguments.of("mixed line ends", CLEAN.replaceFirst("\n", "\r\n").getBytes(UTF_8)),
        Arguments.of("no last line end", CLEAN.strip().getBytes(UTF_8)),
        Arguments.of(
            "empty rows",
            ("\n" + CLEAN.replace("\n012", "\n\n,,,\n  \n012") + ",,,\n\n").getBytes(UTF_8)),
        Arguments.of("title", ("Births, all ages\n\n" + semicolons).getBytes(UTF_8)),
        Arguments.of("padded title", ("Births,,,\n,,,\n" + CLEAN).getBytes(UTF_8)),
        Arguments.of("spaces after commas", CLEAN.replace(",", ", ").getBytes(UTF_8)),
        Arguments.of("a delimiter at each line's end", CLEAN.replace("\n", ",\n").getBytes(UTF_8)),
        Arguments.of("sep line", ("sep=;\n" + semicolons).getBytes(UTF_8)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("savedOtherwise")
  void aFileSavedAnotherWayGivesTheSameTable(String how, byte[] content) throws IOException {
    bytes("t.CSV", content);
    build();
    assertThat(typed("* exclude (year, source_file)", "t"))
        .as(how)
        .containsExactly(
            "DATE|VARCHAR|VARCHAR|DOUBLE",
            "2020-01-31|007|Køge|19.1",
            "2021-12-01|012|A \"b\"|null");
  }

  @Test
  void numbersThatAFewCellsTurnIntoTextAreReported() throws IOException {
    text(
        "t.csv",
        "early,late,kom,town",
        "1,1,101,a",
        "(2),2,005,b",
        "3,3,101,c\n".repeat(5000) + "4,n/a,101,d");
    assertThat(build())
        .contains(
            "early is kept as text: most of it is numbers or dates, but line 3 is not",
            "late is kept as text: it begins like")
        .doesNotContain("kom is", "town is");
  }

  @Test
  void aQuotedNaAmongNumbersIsNamedWithItsRemedy() throws IOException {
    text("t.csv", "n,land", "\"1\",\"DK\"", "\"NA\",\"NA\"");
    assertThat(build())
        .contains("n is kept as text", "has \"NA\" in quotes", "--na NA")
        .doesNotContain("land is");
    assertThat(build("--na", "NA")).doesNotContain("kept as text");
    assertThat(typed("n", "t")).containsExactly("BIGINT", "1", "null");
  }

  /** DuckDB's threads each start some megabytes into a file, which may be inside a cell. */
  @Test
  void cellsOfManyLinesAreWholeInALargeFile() throws IOException {
    String row = "7,\"" + "1,some words\n".repeat(150) + "\"\n";
    text("t.csv", "id,note", row.repeat(10_000) + "8,last");
    build();
    assertThat(query("select id, length(note), count(*) from t group by all order by all"))
        .containsExactly("7|1950|10000", "8|4|1");
  }

  @Test
  void whatIsSkippedIsReported() throws IOException {
    text("t.csv", "Deaths", "a;b", "1;2", ";", "3;4");
    assertThat(build())
        .contains(
            "skipped 1 line above the header, beginning \"Deaths\"",
            "skipped 1 row in which every cell is empty");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "pnr;diag/A1;I10;/A2;I20;/A3;C50; # pnr diag",
        "name,/Anna,x/Bo,y # name column_2",
        "Population by age/region;0;1/A;1;2/B;4;5 # region 0 1",
        "Population by age;;/region;0;1/A;1;2/B;4;5 # region 0 1",
        "Deaths, by region/id,t/1,2/3,4 # id t",
        "Towns//name;land/A;B/C;D # name land",
        "pnr,sex/A,M,x/B,F,y/C,F,z #",
        "name/Hansen, Anna/Jensen, Bo/Olsen, C #",
        "diag/I10|E11/I20|E10/C50|C51 #"
      })
  void aHeaderIsNeverTakenForATitle(String lines, String names) throws IOException {
    text("t.csv", lines.split("/"));
    if (names == null) {
      assertThat(tryBuild().err())
          .contains("but the header on line 1 has", "--delimiter or --skip");
    } else {
      build();
      assertThat(query("select name from dictionary.columns")).containsExactly(names.split(" "));
    }
  }

  @Test
  void everyLineOfASingleColumnIsARow() throws IOException {
    text("t.csv", "c0", "v0", "a;b");
    text("u.csv", "x", "1", "", "2");
    build();
    assertThat(query("select c0 from t")).containsExactly("v0", "a;b");
    assertThat(query("select x from u")).containsExactly("1", "null", "2");
  }

  @Test
  void aLateRaggedRowIsNamedByItsLine() throws IOException {
    text("t.csv", "a,b", "\"two\nlines\",1", "x,1\n".repeat(5000) + "x,1,2");
    assertThat(tryBuild().err()).contains("line 5,004 has 3 cells, but the header on line 1 has 2");
  }

  @Test
  void whatCouldBeReadTwoWaysStaysTextWithANote() throws IOException {
    text("t.csv", "amount;day;size", "1,000;01/02/2020;1.000", "2,500;03/04/2020;12.500");
    assertThat(build())
        .contains(
            "amount is kept as text",
            "--decimal-mark",
            "day is kept as text: no day in it passes 12",
            "size is kept as text");
    assertThat(typed("amount, day, size", "t limit 1"))
        .containsExactly("VARCHAR|VARCHAR|VARCHAR", "1,000|01/02/2020|1.000");
    build("--decimal-mark", ",");
    assertThat(typed("amount, size", "t"))
        .containsExactly("DOUBLE|VARCHAR", "1.0|1.000", "2.5|12.500");
  }

  @Test
  void theUserSaysWhatIsMissing() throws IOException {
    text("t.csv", "country,n", "NA,.", "\"NA\",-99", ",1");
    build("--na", "");
    assertThat(query("select country, n from t")).containsExactly("NA|.", "NA|-99", "null|1");
    build("--na", ".", "--na", "-99");
    assertThat(typed("n", "t")).containsExactly("BIGINT", "null", "null", "1");
  }

  @Test
  void theUserSaysWhereTheTableIs() throws IOException {
    text("t.csv", "x:\"y", "a:b", "1:2");
    build("--skip", "1", "--delimiter", ":");
    assertThat(query("select a, b from t")).containsExactly("1|2");
  }

  @Test
  void clashingAndMissingNamesAreAllKept() throws IOException {
    text("t2020.csv", "ano,ANO,,YEAR,source_file,ano_2", "1,2,3,4,5,6");
    assertThat(build())
        .contains(
            "column 2, ANO, is kept as ANO_3",
            "column 3, which has no name, is kept as column_3",
            "is kept as year_in_file");
    assertThat(
            query(
                "select ano, ano_3, column_3, year_in_file, source_file_in_file, ano_2, year,"
                    + " source_file from t"))
        .containsExactly("1|2|3|4|5|6|2020|t2020.csv");
  }

  @Test
  void windows1252IsDecodedOnlyWhenNamed() throws IOException {
    bytes(
        "t.csv",
        ("i,s\n" + "1,a\n".repeat(50_000) + "2,€ø\n").getBytes(Charset.forName("windows-1252")));
    assertThat(tryBuild().err()).contains("line 50,002 is not UTF-8 text");
    build("--encoding", "windows-1252");
    assertThat(query("select s from t where i = 2")).containsExactly("€ø");
  }

  @Test
  void anyTextSurvivesInAnyDelimiter() throws IOException {
    Random random = new Random(11);
    List<String> bits =
        List.of("a", "0", ",", ";", "\t", "|", "\"", "\n", "\r\n", " ", "NA", "ø", "\\", "#", "'");
    List<String> expected = new ArrayList<>();
    for (int year = 2000; year < 2020; year++) {
      String delimiter = bits.get(2 + year % 4);
      List<String> lines = new ArrayList<>(List.of("a" + delimiter + "b", "x" + delimiter + "y"));
      expected.add("x|y");
      for (int row = 0; row < 30; row++) {
        List<String> cells =
            Stream.generate(
                    () ->
                        random
                            .ints(random.nextInt(5), 0, bits.size())
                            .mapToObj(bits::get)
                            .collect(joining("", "", "z")))
                .limit(2)
                .toList();
        lines.add(
            cells.stream()
                .map(cell -> '"' + cell.replace("\"", "\"\"") + '"')
                .collect(joining(delimiter)));
        expected.add(String.join("|", cells));
      }
      bytes(
          "t" + year + ".csv",
          ("\uFEFF" + String.join("\n", lines))
              .getBytes(year % 3 == 0 ? StandardCharsets.UTF_16BE : UTF_8));
    }
    build();
    assertThat(query("select a, b from t")).isEqualTo(expected);
  }
}
