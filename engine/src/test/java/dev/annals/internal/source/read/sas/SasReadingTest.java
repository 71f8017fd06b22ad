package dev.annals.internal.source.read.sas;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.source.read.ReadingFixture;
import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SasReadingTest extends ReadingFixture {
  static Stream<Arguments> layouts() {
    return Stream.of(32, 64)
        .flatMap(
            bits ->
                Stream.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)
                    .flatMap(
                        order ->
                            Stream.of(SasWriter.Packing.values())
                                .map(packing -> Arguments.of(bits, order, packing))));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void liveRowsComeBackInOrderAndDeletedOnesStayDeleted(
      int bits, ByteOrder order, SasWriter.Packing packing) throws IOException {
    Random random = new Random(bits + packing.ordinal());
    SasWriter writer =
        new SasWriter()
            .layout(bits, order, packing)
            .number("x")
            .text("s", 40)
            .column(new SasWriter.Column("n", false, 3 + random.nextInt(5), "", ""));
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 5000; i++) {
      Double x =
          random.nextInt(9) == 0
              ? null
              : random.nextGaussian() * Math.pow(10, random.nextInt(600) - 300);
      String s =
          random
              .ints(random.nextInt(41), 'a', random.nextBoolean() ? 'c' : 'z')
              .mapToObj(Character::toString)
              .collect(joining());
      writer.row(x, s, i - 2500);
      if (random.nextInt(10) == 0) {
        writer.deleted();
        continue;
      }
      if (random.nextInt(50) == 0) {
        writer.moved();
      }
      expected.add(x + "|" + (s.isEmpty() ? null : s) + "|" + (i - 2500.0));
    }
    sas("t.sas7bdat", writer);
    read();
    assertThat(query("select x, s, n from t")).isEqualTo(expected);
  }

  @Test
  void numbersAreTheExactDouble() throws IOException {
    List<Double> numbers =
        List.of(1e-15, 3.000000000000004, 1e-305, Double.MIN_VALUE, -Double.MAX_VALUE);
    SasWriter writer = new SasWriter().number("x");
    numbers.forEach(writer::row);
    sas("t.sas7bdat", writer);
    read();
    assertThat(query("select x from t").stream().map(Double::valueOf)).isEqualTo(numbers);
  }

  @Test
  void aShortNumberIsADoubleWithoutItsLowBytes() throws IOException {
    SasWriter writer = new SasWriter();
    IntStream.rangeClosed(3, 7)
        .forEach(width -> writer.column(new SasWriter.Column("w" + width, false, width, "", "")));
    sas("t.sas7bdat", writer.row(0.1, 0.1, 0.1, 0.1, 0.1));
    read();
    assertThat(query("select w3, w4, w5, w6, w7 from t").get(0).split("\\|"))
        .extracting(Double::valueOf)
        .containsExactly(
            0x1.999p-4, 0x1.99999p-4, 0x1.9999999p-4, 0x1.999999999p-4, 0x1.99999999999p-4);
  }

  @Test
  void aTextBlockLongerThanItsLengthFieldKeepsAllColumns() throws IOException {
    sas("t.sas7bdat", new SasWriter().shortTextLength().number("first").number("last").row(1, 2));
    read();
    assertThat(query("select first, last from t")).containsExactly("1.0|2.0");
  }

  @Test
  void sasHasNoLeapDayIn4000Or8000() throws IOException {
    SasWriter writer = new SasWriter().number("d", "DATE").number("dt", "DATETIME");
    Map<String, Integer> skipped =
        new TreeMap<>(
            Map.of(
                "4000-02-28",
                0,
                "4000-03-01",
                1,
                "7777-07-07",
                1,
                "8000-02-28",
                1,
                "8000-03-01",
                2,
                "9999-12-31",
                2));
    skipped.forEach(
        (date, days) -> {
          long day =
              ChronoUnit.DAYS.between(LocalDate.of(1960, 1, 1), LocalDate.parse(date)) - days;
          writer.row(day, day * 86_400 + 1);
        });
    sas("t.sas7bdat", writer);
    read();
    assertThat(query("select d::varchar, dt::varchar from t"))
        .isEqualTo(skipped.keySet().stream().map(date -> date + "|" + date + " 00:00:01").toList());
  }

  @ParameterizedTest
  @CsvSource({
    "YYMMDDN, 1960-01-04",
    "MONYY, 1960-01-04",
    "date9., 1960-01-04",
    "E8601DA, 1960-01-04",
    "E8601DN, 1960-01-01 00:00:03",
    "DTDATE, 1960-01-01 00:00:03",
    "HHMM, 00:00:03",
    "BEST, 3.0",
    "DATEGROUP, 3.0"
  })
  void aFormatTypesByWhatIsStored(String format, String value) throws IOException {
    sas("t.sas7bdat", new SasWriter().number("x", format).row(3));
    read();
    assertThat(query("select x::varchar from t")).containsExactly(value);
  }

  @Test
  void aValueThatItsFormatsTypeCannotHoldIsKeptInOneThatCan() throws IOException {
    sas(
        "t.sas7bdat",
        new SasWriter()
            .number("long", "TIME")
            .number("early", "TIME")
            .number("half", "DATE")
            .number("far", "DATE")
            .row(60, 60, 1, 1)
            .row(90_000, -1, 1.5, 1e12));
    assertThat(read())
        .contains("long has a time format, but row 2", "half has a date format, but row 2");
    assertThat(typed("long, early, half, far", "t"))
        .containsExactly(
            "DOUBLE|DOUBLE|TIMESTAMP|DOUBLE",
            "60.0|60.0|1960-01-02 00:00:00|1.0",
            "90000.0|-1.0|1960-01-02 12:00:00|1000000000000.0");
  }

  @Test
  void aDateAfter9999IsReported() throws IOException {
    sas(
        "t.sas7bdat",
        new SasWriter().number("sas", "DATE").number("r", "DATE").row(2_936_547, 2_936_549));
    assertThat(read()).contains("r has dates after 9999").doesNotContain("sas has");
  }

  @Test
  void roundingToTheMicrosecondIsReported() throws IOException {
    sas("t.sas7bdat", new SasWriter().number("dt", "DATETIME").row(0.123).row(0.123456789));
    assertThat(read()).contains("dt has 1 cell, the first in row 2, finer than a microsecond");
    assertThat(query("select dt::varchar from t"))
        .containsExactly("1960-01-01 00:00:00.123", "1960-01-01 00:00:00.123457");
  }

  @Test
  void aCharacterCutByTheColumnsWidthIsReported() throws IOException {
    sas("t.sas7bdat", new SasWriter().text("town", 4).row("Kås").row("Farø"));
    assertThat(read())
        .contains("town has 1 cell, the first in row 2, cut in the middle of a character");
    assertThat(query("select town from t")).containsExactly("Kås", "Far");
  }

  @Test
  void anUncompressedRowMayBeginLikeASignature() throws IOException {
    byte[] signature = {-1, -1, -1, -1, 1, 2, 3, 4};
    sas(
        "t.sas7bdat",
        new SasWriter()
            .layout(32, ByteOrder.LITTLE_ENDIAN, SasWriter.Packing.RDC)
            .encoding(29, StandardCharsets.ISO_8859_1)
            .text("s", 8)
            .row(signature)
            .row("abcdefgh"));
    read();
    assertThat(query("select count(*) from t")).containsExactly("2");
  }
}
