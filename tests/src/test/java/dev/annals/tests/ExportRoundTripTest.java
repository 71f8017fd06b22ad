package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.testing.SweepSize;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Annals, R and Python read the exported files back, with every value and label. */
class ExportRoundTripTest extends ExportWorkspace {
  private static final List<String> FORMATS = List.of("sav", "xpt", "feather");
  private static final String VALUE_LABELS = "select uniname, value, label from dictionary.labels";
  private static final String VARIABLE_LABELS =
      "select uniname, label from dictionary.variables where label is not null";

  /** The property {@code annals.seeds} asks for more. */
  static LongStream seeds() {
    return LongStream.rangeClosed(1, Long.getLong("annals.seeds", SweepSize.of(1, 2)));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void annalsReadsEachFormatBackToTheSameRegister(long seed) throws IOException {
    String names = exportRandomRegister(seed);
    Path copy = folder.resolve("copy");
    succeeded(annals("build", folder.resolve("out"), "-o", copy));
    String database = copy.resolve("registers.duckdb").toString();

    String cells = "select typeof(columns(*)), columns(*)::varchar from (select %s from %s)";
    // SPSS and SAS have one type of number.
    String asDoubles = names.replaceAll("CODE|WHOLE", "$0::double as $0");
    for (String format : FORMATS) {
      String register = " register = '" + format + "'";
      assertThat(sql(database, cells.formatted(names, format)))
          .as(format)
          .isEqualTo(query(cells.formatted(format.equals("feather") ? names : asDoubles, "t")));
      assertThat(sql(database, VARIABLE_LABELS + " and" + register))
          .as(format)
          .containsExactlyInAnyOrderElementsOf(query(VARIABLE_LABELS));
      assertThat(sql(database, VALUE_LABELS + " where" + register))
          .as(format)
          .containsExactlyInAnyOrderElementsOf(
              format.equals("xpt") ? List.of() : query(VALUE_LABELS));
    }
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "ANNALS_TEST_RSCRIPT", matches = ".+")
  @Tag("acceptance")
  void rReadsEqualValuesAndLabels() throws IOException, InterruptedException {
    assertPeerReadsTheSame(System.getenv("ANNALS_TEST_RSCRIPT"), "read-exports.R");
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "ANNALS_TEST_PYTHON", matches = ".+")
  @Tag("acceptance")
  void pythonReadsEqualValuesAndLabels() throws IOException, InterruptedException {
    assertPeerReadsTheSame(System.getenv("ANNALS_TEST_PYTHON"), "read-exports.py");
  }

  /** The script compares each file's values with the Parquet source's, and prints its labels. */
  private void assertPeerReadsTheSame(String program, String script)
      throws IOException, InterruptedException {
    exportRandomRegister(Long.getLong("annals.seeds", 3));
    String printed = printedBy(program, script);

    List<String> expected = new ArrayList<>();
    for (String format : FORMATS) {
      expected.add(format + "|equal values");
      query(VARIABLE_LABELS).forEach(line -> expected.add(format + "|" + line));
      if (!format.equals("xpt")) {
        query(VALUE_LABELS).forEach(line -> expected.add(format + "|" + line));
      }
    }
    assertThat(printed.lines()).containsExactlyInAnyOrderElementsOf(expected);
  }

  /**
   * Returns the columns' names. Each file is named after its format, so that it makes a register of
   * its own.
   */
  private String exportRandomRegister(long seed) throws IOException {
    RandomColumns table = new RandomColumns(seed);
    parquet("t2020.parquet", table.query());
    build();
    query(table.variableLabels());
    labels(table.valueLabels());
    for (String format : FORMATS) {
      String said =
          succeeded(
              export(
                  folder.resolve("out/" + format + "2020." + format), "--columns", table.names()));
      assertThat(said.lines().filter(line -> line.contains("warning")))
          .allMatch(line -> format.equals("xpt") && line.contains("value labels"));
    }
    return table.names();
  }
}
