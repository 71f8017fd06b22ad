package dev.annals.internal.source.read.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.source.read.ReadingFixture;
import dev.annals.internal.source.read.SourceReading;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Tidy text is decoded by Annals, and any other by DuckDB. The two must not differ. */
class PlainScanTest extends ReadingFixture {
  private static final List<String> ODD =
      List.of(
          "-0",
          "00",
          "1.",
          ".5",
          "-",
          "+1",
          " 1",
          "1e+05",
          "0.12345678901234567",
          "1.5e400",
          "9007199254740993.0",
          "1E3",
          "9223372036854775807",
          "2021-02-29",
          "0000-01-01",
          "2020-1-01",
          "a\"b",
          "\"a\nb\"",
          " \"a\"",
          "\"NA\"",
          "\"7\"",
          "1.25e+01",
          "\"1,5\"",
          "2020-01-01 9:00",
          "2020-01-01T24:00",
          "2020-01-01Z",
          "2020-01-01 10:00:00.1234567",
          "31.04.2020",
          "1.1.0000",
          "1.111.2020",
          "true ",
          "tru\u0005");

  private static String cell(int column, Random random) {
    if (random.nextInt(8) == 0) {
      return List.of("", "NA", "\"\"").get(random.nextInt(3));
    }
    return switch (column) {
      case 0 ->
          random.nextInt(50) == 0
              ? "-1.2e+05"
              : Long.toString(random.nextLong() >> (4 + random.nextInt(60)));
      case 1 ->
          random.nextInt(9) == 0
              ? String.format(Locale.ROOT, "%.16e", random.nextGaussian())
              : BigDecimal.valueOf(
                      (random.nextLong() % 100_000_000_000_000L >> random.nextInt(46)) | 1,
                      random.nextInt(25))
                  .toPlainString();
      case 2 -> LocalDate.ofEpochDay(random.nextInt(3_000_000) - 700_000).toString();
      case 4 ->
          moment(
              random,
              "uuuu-MM-dd",
              "uuuu-MM-dd HH:mm",
              "uuuu-MM-dd'T'HH:mm:ss'Z'",
              "uuuu-MM-dd HH:mm:ss.S",
              "uuuu-MM-dd'T'HH:mm:ss.SSSSSS");
      case 5 -> moment(random, "dd.MM.uuuu", "d/M/uuuu", "dd-M-uuuu");
      case 6 -> moment(random, "MM/dd/uuuu", "M/d/uuuu");
      case 7 -> List.of("true", "FALSE", "True", "fALse").get(random.nextInt(4));
      default ->
          List.of("x", " padded ", "Køge", "\"a,\"\"b\"\";\"", "\"\"\"\"", "007")
              .get(random.nextInt(6));
    };
  }

  private static String moment(Random random, String... patterns) {
    return LocalDate.ofEpochDay(random.nextInt(3_000_000) - 700_000)
        .atTime(LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000_000L)))
        .format(
            DateTimeFormatter.ofPattern(patterns[random.nextInt(patterns.length)], Locale.ROOT));
  }

  @Test
  void decimalCommasAreReadAsTheSurveyReadsThem() throws IOException {
    Random random = new Random(2);
    StringBuilder text = new StringBuilder("a;b");
    for (int row = 0; row < 3000; row++) {
      text.append("\n1;").append(cell(1, random).replace('.', ','));
    }
    text("t.csv", text.toString());
    assertBothWaysAgree(true);
    assertThat(checksum()).startsWith("BIGINT", "DOUBLE");
  }

  @Test
  void theDecoderAndTheSurveyGiveTheSameTable() throws IOException {
    Random random = new Random(1);
    int files = ODD.size() + 6;
    for (int file = 0; file < files; file++) {
      int rows = file == files - 1 ? 190_000 : 2100;
      String end = file % 3 == 0 ? "\r\n" : "\n";
      StringBuilder text =
          new StringBuilder(file % 5 == 0 ? "A title" + end + end : "").append("a,b,c,d,e,f,g,h");
      for (int row = 0; row < rows; row++) {
        List<String> cells =
            IntStream.range(0, 8)
                .mapToObj(column -> cell(column, random))
                .collect(Collectors.toList());
        cells.set(0, cells.stream().allMatch(cell -> cell.matches("|\"\"")) ? "0" : cells.get(0));
        if (row == rows - 1 && file < ODD.size()) {
          Collections.fill(cells, ODD.get(file));
        }
        text.append(end).append(String.join(",", cells));
      }
      bytes("f" + file + "x.csv", text.append(end.repeat(file % 4)).toString().getBytes(UTF_8));

      assertBothWaysAgree(file >= ODD.size());
    }
    assertThat(checksum())
        .startsWith("BIGINT", "DOUBLE", "DATE", "VARCHAR", "TIMESTAMP", "DATE", "DATE", "BOOLEAN");
  }

  @Test
  void cellsWithLineEndsAreDecodedAsDuckDbReadsThem() throws IOException {
    Random random = new Random(3);
    List<String> pieces = List.of("\n", "\r\n", "\r", "\"\"", ",", " ", "NA", "ø", "1,2,3\n");
    for (int file = 0; file < 8; file++) {
      String end = file % 2 == 0 ? "\n" : "\r\n";
      StringBuilder text = new StringBuilder(file % 3 == 1 ? "A title" + end + end : "");
      text.append("a,\"b\",c");
      // The last file has several slices.
      for (int row = 0; row < (file == 7 ? 200_000 : 3000); row++) {
        text.append(end).append(row).append(",\"");
        random.ints(random.nextInt(6), 0, 9).forEach(piece -> text.append(pieces.get(piece)));
        text.append("\nno row\n\",").append(cell(3, random));
      }
      text.append(file == 5 ? "\r\n1,a\"b,c\r\n2,\"d\ne\",f" : end.repeat(file % 3));
      bytes("f" + file + "x.csv", text.toString().getBytes(UTF_8));
      assertBothWaysAgree(file != 5);
    }
  }

  /** DuckDB takes these from the bounds, which must be wider than a column's own zero. */
  @Test
  void theLeastAndGreatestZeroKeepTheirSign() throws IOException {
    text("t.csv", "a,b", "0.0,-0.0", "1.5,-1.5");
    read();
    assertThat(wasPaged()).isTrue();
    assertThat(query("select min(a), max(b) from " + writtenFile())).containsExactly("0.0|-0.0");
  }

  @Test
  void aHeaderWithALineEndIsNoRow() throws IOException {
    text("t.csv", "a,\"b", "c\"", "1,\"x", "y\"", "2,z");
    read();
    assertThat(query("select a from t")).containsExactly("1", "2");
  }

  @Test
  void longRowsMayHaveTheirFirstLineEndLate() throws IOException {
    String rows = ("1," + "x".repeat(10_000) + "\n").repeat(1000);
    bytes("t.csv", ("a,b\n" + rows + "2,\"y\nz\"\n").getBytes(UTF_8));
    read();
    assertThat(wasPaged()).isTrue();
    assertThat(query("select count(*), max(b) from t")).containsExactly("1001|y\nz");
  }

  private void assertBothWaysAgree(boolean isTidy) throws IOException {
    try (SourceReading reading = open(Map.of())) {
      load(reading);
      assertThat(wasPaged() || !isTidy).isTrue();
      List<String> guessed = checksum();
      loadBySql(reading);

      assertThat(guessed).isEqualTo(checksum());
    }
  }

  /** A slice that began within such a cell would take its lines for rows. */
  @Test
  void linesWithinALateCellAreNoRows() throws IOException {
    bytes(
        "t.csv",
        ("a,b\n" + "1,x\n".repeat(100_000) + "2,\"" + "3,y\n".repeat(100_000) + "\"\n")
            .getBytes(UTF_8));
    read();
    assertThat(query("select count(*), max(length(b)) from t")).containsExactly("100001|400000");
  }
}
