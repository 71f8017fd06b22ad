package dev.annals.internal.source.read.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.ReadingFixture;
import dev.annals.internal.source.read.SourceReading;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutFinderTest extends ReadingFixture {
  private static final String CLEAN =
      "id,town,weight,born\n007,Køge,19.1,2020-01-31\n012,\"A \"\"b\"\"\",,2021-12-01\n";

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
        Arguments.of("Ctrl-Z", (CLEAN + "\u001a").getBytes(UTF_8)),
        Arguments.of("Ctrl-Z on the last line", (CLEAN.strip() + "\u001a\r\n").getBytes(UTF_8)),
        Arguments.of("zero bytes", (CLEAN + "\0".repeat(300_000)).getBytes(UTF_8)),
        Arguments.of(
            "UTF-16 with a note and padding",
            ("\uFEFF" + CLEAN + "\nSource: us\n\0\0").getBytes(StandardCharsets.UTF_16LE)),
        Arguments.of(
            "dated title and notes",
            ("Births,3/13/2020,,\n" + CLEAN + "\"Total: 2\",,,\nPage 1 of 1,,,\n").getBytes(UTF_8)),
        Arguments.of(
            "runs of spaces",
            " id  town  weight born\n007  Køge    19.1 2020-01-31 \n012  \"A \"\"b\"\"\" NA 2021-12-01\n"
                .getBytes(UTF_8)),
        Arguments.of("sep line", ("sep=;\n" + semicolons).getBytes(UTF_8)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("savedOtherwise")
  void aFileSavedAnotherWayGivesTheSameTable(String how, byte[] content) throws IOException {
    bytes("t.CSV", content);
    read();
    assertThat(typed("born, id, town, weight", "t"))
        .as(how)
        .containsExactly(
            "DATE|VARCHAR|VARCHAR|DOUBLE",
            "2020-01-31|007|Køge|19.1",
            "2021-12-01|012|A \"b\"|null");
  }

  @Test
  void aDelimiterWithinQuotesLosesATie() throws IOException {
    text("t.csv", "id,\"a;b\",n", "5,x;y,3");
    read();
    assertThat(typed("id, \"a;b\", n", "t")).endsWith("5|x;y|3");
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
      assertThat(refusal()).contains("but the header on line 1 has", "--delimiter or --skip");
    } else {
      read();
      assertThat(query("select column_name from (describe t)")).containsExactly(names.split(" "));
    }
  }

  @Test
  void everyLineOfASingleColumnIsARow() throws IOException {
    text("t.csv", "c0", "v0", "a;b");
    read();
    assertThat(query("select c0 from t")).containsExactly("v0", "a;b");

    text("u.csv", "x", "1", "", "2");
    read();
    assertThat(query("select x from t")).containsExactly("1", "null", "2");
  }

  @Test
  void aLateRaggedRowIsNamedByItsLine() throws IOException {
    text("t.csv", "a,b", "\"two\nlines\",1", "x,1\n".repeat(5000) + "x,1,2");
    assertThat(refusal()).contains("line 5,004 has 3 cells, but the header on line 1 has 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,Ole,\n", "1,5\" nail,x\r\n", "1,\"a,\"\",b\",x\n", "1,Ole,x,\n"})
  void aLateRowWithAnEmptyCellTooManyIsNamed(String row) throws IOException {
    text("t.csv", "id,name,note", row.repeat(9000) + "2,Hansen,Bo,,");
    assertThat(read()).contains("line 9,002 has more cells than line 2");
    text("t.csv", "id,name,note", row.repeat(9000));
    assertThat(read()).isEmpty();
  }

  @Test
  void aLateNaTooManyIsRefusedAsAnEarlyOneIs() throws IOException {
    text("t.csv", "id,name,note", "1,Ole,NA\n".repeat(9000) + "2,Hansen,Bo,NA");
    assertThat(refusal()).contains("line 9,002 has 4 cells");
  }

  @Test
  void delimitersWithinQuotedLinesDoNotCount() throws IOException {
    text("t.csv", "id,note,pay", "1,\"a\tb\n\tc\n\td\",20\n".repeat(5));
    read();
    assertThat(query("select count(note), sum(pay) from t")).containsExactly("5|100");
  }

  @Test
  void theUserSaysWhereTheTableIs() throws IOException {
    text("t.csv", "x:\"y", "a:b", "1:2");
    read(Map.of("skip", 1, "delimiter", ":"));
    assertThat(query("select a, b from t")).containsExactly("1|2");
  }

  @Test
  void anyTextSurvivesInAnyDelimiter() throws IOException {
    Random random = new Random(11);
    List<String> bits =
        List.of("a", "0", ",", ";", "\t", "|", "\"", "\n", "\r\n", " ", "NA", "ø", "\\", "#", "'");
    for (int year = 2000; year < 2020; year++) {
      List<String> expected = new ArrayList<>();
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

      read();

      assertThat(query("select a, b from t")).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "country,2018,2019~DK,1,2",
        "id,1,2~7,3,4",
        "full name~Ann Lee~Bo Wu",
        "id,note,n~1,\"two~lines\",3"
      })
  void aClearLayoutGetsNoWarning(String lines) throws IOException {
    text("t.csv", lines.split("~"));
    assertThat(read()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "1,a,2020-01-01~2,b,2020-01-02 # name the columns with --col-names",
        "Ann,2020-01-01~Bo,2020-01-02 # name the columns with --col-names",
        "Who,,What,~id,name,born,kg~1,a,2020-01-01,5 # use --skip 1",
        "home address~Main 2~High 5 # --delimiter",
        "id  name     pay~1   Ann Lee  10~2   Bo       20 # --layout",
        "Staff list,March,~id,town,pay~1,A,10~2,B,20 # use --skip 1",
        "Dataset:,Population,,~TIME,2019,2020,2021~A,1,2,3~B,4,5,6 # use --skip 1",
        "id,note~1,\"open~2,mid~3,close\"~4,x # line 2 makes one row of several lines"
      })
  void aDoubtfulLayoutGetsAWarning(String lines, String warning) throws IOException {
    text("t.csv", lines.split("~"));

    assertThat(read()).contains(warning);
  }

  @Test
  void aSkippedTitleIsMarkedAsData() throws IOException {
    text("t.csv", "Patients of ward 7", "a;b", "1;2");

    try (SourceReading reading = open(Map.of())) {
      UserNotice skipped = reading.warnings().get(0);
      assertThat(skipped.kind()).isEqualTo("skipped-title");
      assertThat(skipped.values()).containsExactly("Patients of ward 7");
      assertThat(skipped.textWithoutValues()).doesNotContain("ward");
    }
  }
}
