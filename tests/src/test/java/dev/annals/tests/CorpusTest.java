package dev.annals.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.annals.Annals;
import dev.annals.BuildOptions;
import dev.annals.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Public Stata, SPSS and XPORT files against the values that ReadStat and pandas get. */
@Tag("acceptance")
class CorpusTest {
  /** How each program may have counted a date or a time that ReadStat left as a number. */
  private static final List<String> COUNTS =
      List.of(
          "epoch(X)",
          "epoch(X) * 1000",
          "epoch(X) + 315619200",
          "(epoch(X) + 315619200) * 1000",
          "(epoch(X) + 315619200) / 86400",
          "epoch(X) + 12219379200");

  private static final List<String> PERIODS =
      List.of(
          "(year(X) - 1960) * 52 + (dayofyear(X) - 1) / 7",
          "(year(X) - 1960) * 12 + month(X) - 1",
          "(year(X) - 1960) * 4 + (month(X) - 1) / 3",
          "(year(X) - 1960) * 2 + (month(X) - 1) / 6");

  @TempDir static Path folder;
  private static Summary summary;

  static Stream<Arguments> manifest() throws IOException {
    return Files.readAllLines(CommandWorkspace.shared("corpus/manifest.csv")).stream()
        .map(line -> line.split(",", -1))
        .filter(cells -> cells[0].matches(".*\\.(dta|z?sav|xpt)"))
        .map(cells -> Arguments.of(cells[0], cells[1], cells[2]));
  }

  /** Each file is a register of its own. */
  @BeforeAll
  static void convert() throws IOException {
    Path raw = Files.createDirectory(folder.resolve("raw"));
    for (Arguments entry : manifest().toList()) {
      String file = (String) entry.get()[0];
      Files.copy(
          CommandWorkspace.shared("corpus/" + file),
          raw.resolve(register(file) + file.substring(file.lastIndexOf('.'))));
    }
    summary = Annals.convert(List.of(raw), folder.resolve("store"), BuildOptions.defaults());
  }

  @Test
  void onlyTheFileWhoseTextIsNotInItsEncodingIsRefused() {
    assertThat(summary.failures())
        .singleElement()
        .satisfies(
            failure ->
                assertThat(failure.message())
                    .contains("stata1_encoding_118", "is not UTF-8 text", "--encoding"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("manifest")
  void matchesItsRowsAndExpectedValues(String file, String rows, String columns)
      throws SQLException {
    assumeTrue(!rows.isEmpty(), "ReadStat cannot read it");
    String ours = "'" + folder.resolve("store/" + register(file) + "/part-0.parquet") + "'";
    String theirs =
        "'"
            + CommandWorkspace.shared("corpus/expected/" + Path.of(file).getFileName() + ".parquet")
            + "'";
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement()) {
      Map<String, String> ourTypes = types(statement, ours);
      assertThat(ourTypes.keySet())
          .filteredOn(
              name ->
                  !name.equals("source_file")
                      && !(name.endsWith("_missing")
                          && ourTypes.containsKey(name.replaceFirst("_missing$", ""))))
          .hasSize(Integer.parseInt(columns));
      for (Map.Entry<String, String> column : types(statement, theirs).entrySet()) {
        String name = column.getKey().equalsIgnoreCase("year") ? "year_in_file" : column.getKey();
        String agreeing =
            ways(ourTypes.get(name), column.getValue()).stream()
                .map(way -> "count(*) filter (X is null and Y is null or " + way + ")")
                .collect(joining(", "));
        ResultSet result =
            statement.executeQuery(
                "select count(*), greatest("
                    + agreeing
                    + ") from (select a.\""
                    + name
                    + "\" as X, b.\""
                    + column.getKey()
                    + "\" as Y from "
                    + ours
                    + " a positional join "
                    + theirs
                    + " b)");
        assertThat(result.next()).isTrue();
        assertThat(List.of(result.getString(1), result.getString(2))).as(name).containsOnly(rows);
      }
    }
  }

  /** ReadStat cuts a datetime to the second. */
  private static List<String> ways(String ours, String theirs) {
    if (theirs.matches("TIMESTAMP.*")) {
      return List.of("abs(epoch(X) - epoch(Y)) < 1");
    }
    if (!ours.matches("DATE|TIME.*") || theirs.equals("DATE")) {
      return List.of("X = Y");
    }
    return Stream.concat(COUNTS.stream(), ours.equals("DATE") ? PERIODS.stream() : Stream.empty())
        .map(count -> "abs(" + count + " - Y) < 1e-3")
        .toList();
  }

  private static Map<String, String> types(Statement statement, String file) throws SQLException {
    Map<String, String> types = new LinkedHashMap<>();
    for (ResultSet columns = statement.executeQuery("describe from " + file); columns.next(); ) {
      types.put(columns.getString(1), columns.getString(2));
    }
    return types;
  }

  private static String register(String file) {
    return file.replaceAll("[^A-Za-z0-9]", "_").toLowerCase(Locale.ROOT);
  }
}
