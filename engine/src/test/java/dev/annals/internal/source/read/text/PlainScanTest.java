package dev.annals.internal.source.read.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.source.read.ReadingFixture;
import dev.annals.internal.source.read.SourceReading;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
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
          "\"7\"");

  private static String cell(int column, Random random) {
    if (random.nextInt(8) == 0) {
      return List.of("", "NA", "\"\"").get(random.nextInt(3));
    }
    return switch (column) {
      case 0 -> Long.toString(random.nextLong() >> (4 + random.nextInt(60)));
      case 1 ->
          random.nextInt(9) == 0
              ? String.format(Locale.ROOT, "%.16e", random.nextGaussian())
              : BigDecimal.valueOf(
                      (random.nextLong() % 100_000_000_000_000L >> random.nextInt(46)) | 1,
                      random.nextInt(25))
                  .toPlainString();
      case 2 -> LocalDate.ofEpochDay(random.nextInt(3_000_000) - 700_000).toString();
      default ->
          List.of("x", " padded ", "Køge", "\"a,\"\"b\"\";\"", "\"\"\"\"", "007")
              .get(random.nextInt(6));
    };
  }

  /** The types, the number of rows and a checksum of their cells and order. */
  private List<String> loaded() {
    List<String> lines = new ArrayList<>(query("select column_type from (describe t)"));
    lines.addAll(query("select count(*), sum(hash(rowid, t::varchar)) from t"));
    return lines;
  }

  @Test
  void theDecoderAndTheSurveyGiveTheSameTable() throws IOException {
    Random random = new Random(1);
    int files = ODD.size() + 6;
    for (int file = 0; file < files; file++) {
      int rows = file == files - 1 ? 200_000 : 2100;
      String end = file % 3 == 0 ? "\r\n" : "\n";
      StringBuilder text =
          new StringBuilder(file % 5 == 0 ? "A title" + end + end : "").append("a,b,c,d");
      for (int row = 0; row < rows; row++) {
        List<String> cells =
            IntStream.range(0, 4)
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
    assertThat(loaded()).startsWith("BIGINT", "DOUBLE", "DATE", "VARCHAR");
  }

  private void assertBothWaysAgree(boolean isTidy) throws IOException {
    try (SourceReading reading = open(Map.of())) {
      load(reading);
      assertThat(wasPaged() || !isTidy).isTrue();
      List<String> guessed = loaded();
      loadBySql(reading);

      assertThat(guessed).isEqualTo(loaded());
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
