package dev.annals.internal.sql.classes;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.sql.SqlFragments;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoredCellTest {
  private static TestDatabase duck;

  @BeforeAll
  static void open() throws SQLException {
    duck = new TestDatabase();
  }

  @AfterAll
  static void close() throws SQLException {
    duck.close();
  }

  @ParameterizedTest(name = "{0} {1} as {2} is {3}")
  @CsvFileSource(resources = "/conversions.txt", delimiter = '|')
  void takesWhatItsClassHoldsAndNothingElse(
      String type, String cell, String uniclass, String expected) throws SQLException {
    Uniclass target = UniclassParser.parse(uniclass).orElseThrow();
    assertThat(duck.map(List.of(cell), type, c -> c.as(target))).containsExactly(expected);
    assertThat(duck.map(List.of(cell), type, c -> DSL.field(c.isInvalidAs(target))))
        .containsExactly(String.valueOf(expected == null && !cell.isBlank()));
    assertThat(duck.map(List.of(cell), type, c -> expr("typeof({0})", c.as(target))))
        .containsExactly(target.type().name());
  }

  @Test
  void noTextBecomesAnotherNumber() throws SQLException {
    List<String> cells = numberLikeTexts();
    for (String uniclass : List.of("integer", "int16", "decimal(12,2)", "code(4)")) {
      List<String> values =
          duck.map(cells, "VARCHAR", c -> c.as(UniclassParser.parse(uniclass).orElseThrow()));
      assertThat(values.stream().filter(Objects::nonNull)).hasSizeGreaterThan(100);
      for (int i = 0; i < cells.size(); i++) {
        if (values.get(i) != null) {
          assertThat(new BigDecimal(values.get(i)))
              .as(cells.get(i) + " as " + uniclass)
              .isEqualByComparingTo(cells.get(i).strip());
        }
      }
    }
  }

  @Test
  void aSpellingReadsOnlyWhatResemblesItAndKeepsTheDigits() throws SQLException {
    List<String> cells = numberLikeTexts();
    for (CellSpelling spelling : List.of(CellSpelling.INTEGER, CellSpelling.DECIMAL_POINT)) {
      List<String> values = duck.map(cells, "VARCHAR", c -> spelling.read(c.value()));
      assertThat(
              duck.map(
                  cells,
                  "VARCHAR",
                  c ->
                      SqlFragments.onlyIf(
                          spelling.read(c.value()).isNotNull(), spelling.readKnown(c.value()))))
          .isEqualTo(values);
      assertThat(values.stream().filter(Objects::nonNull)).hasSizeGreaterThan(100);
      for (int i = 0; i < cells.size(); i++) {
        if (values.get(i) != null) {
          BigDecimal written = new BigDecimal(cells.get(i).strip());
          BigDecimal stored =
              spelling == CellSpelling.INTEGER
                  ? new BigDecimal(values.get(i))
                  : new BigDecimal(Double.parseDouble(values.get(i)));
          assertThat(spelling.resembles(cells.get(i).strip())).as(cells.get(i)).isTrue();
          assertThat(
                  stored.round(new java.math.MathContext(written.stripTrailingZeros().precision())))
              .as(cells.get(i))
              .isEqualByComparingTo(written);
        }
      }
    }
  }

  @Test
  void theShortCutsAgreeWithEachSpelling() throws SQLException {
    List<String> cells = new ArrayList<>(numberLikeTexts());
    cells.addAll(
        List.of(
            "2020-01-31",
            "2020-02-30",
            "31/01/2020",
            "1,5",
            "1,000",
            "true",
            "10:00:00",
            "01JAN2020:10:00:00"));
    List<String> integers =
        duck.map(cells, "VARCHAR", c -> DSL.field(CellSpelling.isShortInteger(c.value())));
    List<String> dates =
        duck.map(
            cells,
            "VARCHAR",
            c -> DSL.field(CellSpelling.ISO_DATE.isPlainly(c.value()).orElseThrow()));
    assertThat(integers).contains("true");
    assertThat(dates).contains("true");
    for (CellSpelling spelling : CellSpelling.values()) {
      List<String> values = duck.map(cells, "VARCHAR", c -> spelling.read(c.value()));
      for (int i = 0; i < cells.size(); i++) {
        if ("true".equals(integers.get(i)) || "true".equals(dates.get(i))) {
          Set<CellSpelling> implied =
              "true".equals(dates.get(i))
                  ? CellSpelling.OF_ISO_DATES
                  : CellSpelling.OF_SHORT_INTEGERS;
          assertThat(implied.contains(spelling))
              .as(cells.get(i) + " as " + spelling)
              .isEqualTo(values.get(i) != null);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 4, 65})
  void theQuickCodeOfANumberThatFitsIsItsCode(int width) throws SQLException {
    Uniclass code = new Uniclass.Code(width);
    List<String> cells = Arrays.asList("0", "5", "9".repeat(Math.min(width, 9)), null);
    for (String type : List.of("DOUBLE", "INTEGER", "BIGINT")) {
      assertThat(duck.map(cells, type, c -> c.castTo(code)))
          .isEqualTo(duck.map(cells, type, c -> c.as(code)));
      assertThat(duck.map(List.of("-5", "5"), type, c -> DSL.field(c.defeatsCastTo(code))))
          .containsExactly("true", "false");
    }
  }

  @Test
  void everyDoubleSurvivesAsText() throws SQLException {
    Random random = new Random(3);
    List<String> cells =
        IntStream.range(0, 3000)
            .mapToDouble(
                i ->
                    i % 2 == 0
                        ? Double.longBitsToDouble(random.nextLong())
                        : random.nextLong() >> random.nextInt(64))
            .filter(Double::isFinite)
            .mapToObj(Double::toString)
            .toList();
    List<String> back =
        duck.map(
            cells,
            "DOUBLE",
            c -> StoredCell.text(c.as(PlainClass.CHARACTER)).as(PlainClass.NUMERIC));
    assertThat(back.stream().map(Double::valueOf).toList())
        .isEqualTo(cells.stream().map(Double::valueOf).toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "int",
        "code(0)",
        "code(x)",
        "decimal(39,0)",
        "decimal(2,3)",
        "date(dd/mm)",
        "date(%Q)",
        "integer; drop table x"
      })
  void anUnknownClassIsNotParsed(String text) {
    assertThat(UniclassParser.parse(text)).isEmpty();
  }

  private static List<String> numberLikeTexts() {
    Random random = new Random(7);
    String alphabet = "0000111234567899999..e-+ _x";
    Stream<String> noise =
        IntStream.range(0, 6000)
            .mapToObj(
                i ->
                    random
                        .ints(
                            1 + random.nextInt(i % 3 == 0 ? 22 : 5),
                            0,
                            i % 2 == 0 ? 20 : alphabet.length())
                        .mapToObj(at -> alphabet.substring(at, at + 1))
                        .collect(joining()))
            .filter(text -> !text.matches(".*e[-+]?\\d{4,}.*"));
    Stream<String> exponents =
        IntStream.range(0, 1000)
            .mapToObj(
                i ->
                    String.format(
                        Locale.ROOT,
                        "%." + random.nextInt(18) + "e",
                        (double) (random.nextLong() >> random.nextInt(64))));
    return Stream.concat(noise, exponents).toList();
  }
}
