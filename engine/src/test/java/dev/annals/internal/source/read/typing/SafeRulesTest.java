package dev.annals.internal.source.read.typing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.ReadingFixture;
import dev.annals.internal.source.read.SourceReading;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SafeRulesTest extends ReadingFixture {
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
    read();
    assertThat(typed("x", "t where i = -1")).containsExactly(type, cell);
    assertThat(query("select count(x) from t")).containsExactly("30001");
  }

  @Test
  void lateCellsSettleAColumnThatWasEmptyOrInDoubt() throws IOException {
    text("t.csv", "i,sparse,day", "1,,01/02/2020\n".repeat(5000) + "2,5,13/02/2020");
    read();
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
    read();
    assertThat(typed("x", "t")).containsExactly(expected.split(" "));
  }

  @Test
  void datetimesAreReadInTheirUsualSpellings() throws IOException {
    text(
        "t.csv",
        "a,b,c,d",
        "2020-01-31T10:00:00Z,31/01/2020 10:00,31JAN2020:10:00:00,2020/1/31 10:00",
        "2020-02-01,01/02/2020,01FEB2020,2020/02/01");
    read();
    assertThat(typed("a, b, c, d", "t"))
        .containsExactly(
            "TIMESTAMP|".repeat(3) + "TIMESTAMP",
            "2020-01-31 10:00:00|".repeat(3) + "2020-01-31 10:00:00",
            "2020-02-01 00:00:00|".repeat(3) + "2020-02-01 00:00:00");
  }

  @Test
  void numbersThatAFewCellsTurnIntoTextAreReported() throws IOException {
    text(
        "t.csv",
        "early,late,kom,town",
        "1,1,101,a",
        "(2),2,005,b",
        "3,3,101,c\n".repeat(5000) + "4,n/a,101,d");
    assertThat(read())
        .contains(
            "early is kept as text: most of it is numbers or dates, but line 3 is not",
            "late is kept as text: it begins like")
        .doesNotContain("kom is", "town is");
  }

  @Test
  void aQuotedNaAmongNumbersIsNamedWithItsRemedy() throws IOException {
    text("t.csv", "n,land", "\"1\",\"DK\"", "\"NA\",\"NA\"");
    assertThat(read())
        .contains("n is kept as text", "has \"NA\" in quotes", "--na NA")
        .doesNotContain("land is");
    assertThat(read(Map.of("na", List.of("NA")))).doesNotContain("kept as text");
    assertThat(typed("n", "t")).containsExactly("BIGINT", "1", "null");
  }

  @Test
  void whatCouldBeReadTwoWaysStaysTextWithANote() throws IOException {
    text("t.csv", "amount;day;size", "1,000;01/02/2020;1.000", "2,500;03/04/2020;12.500");
    assertThat(read())
        .contains(
            "amount is kept as text",
            "--decimal-mark",
            "day is kept as text: no day in it passes 12",
            "size is kept as text");
    assertThat(typed("amount, day, size", "t limit 1"))
        .containsExactly("VARCHAR|VARCHAR|VARCHAR", "1,000|01/02/2020|1.000");
    read(Map.of("decimal-mark", ","));
    assertThat(typed("amount, size", "t"))
        .containsExactly("DOUBLE|VARCHAR", "1.0|1.000", "2.5|12.500");
  }

  @Test
  void theUserSaysWhatIsMissing() throws IOException {
    text("t.csv", "country,n", "NA,.", "\"NA\",-99", ",1");
    read(Map.of("na", List.of("")));
    assertThat(query("select country, n from t")).containsExactly("NA|.", "NA|-99", "null|1");
    read(Map.of("na", List.of(".", "-99")));
    assertThat(typed("n", "t")).containsExactly("BIGINT", "null", "null", "1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "1 234,5~20 000,25~7 # spaces or apostrophes between the thousands",
        "1,5~2.5 # some of its numbers have a comma",
        "1,234.5 # --grouping-mark ,",
        "1~2~n/a # line 4 is not",
        "31.01.2020~30.01.2020~soon # line 4 is not",
        "1~12345678901234567890 # would be changed",
        "1~\"NA\" # --na NA"
      })
  void optionsThatChangeNoClassChangeNoWarning(String cells, String warning) throws IOException {
    text("t.csv", "a;b", cells.replace("~", ";x\n") + ";x");

    String byDefault = read();

    assertThat(byDefault).startsWith("a is kept as text").contains(warning);
    assertThat(read(Map.of("true-values", List.of("yes")))).isEqualTo(byDefault);
    assertThat(read(Map.of("col-types", "b=factor"))).isEqualTo(byDefault);
    try (SourceReading reading = open(Map.of())) {
      ((TypedReading) reading).explain();
      assertThat(reading.warnings()).extracting(UserNotice::text).containsExactly(byDefault);
    }
  }
}
