package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.epam.parso.SasFileReader;
import com.epam.parso.date.OutputDateType;
import com.epam.parso.impl.SasFileReaderImpl;
import dev.annals.Annals;
import dev.annals.BuildOptions;
import dev.annals.SourceFile;
import dev.annals.Summary;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Public SAS files against the values that ReadStat and pandas get, and against parso. */
@Tag("acceptance")
class SasCorpusTest {
  private static final LocalDateTime SAS_EPOCH = LocalDateTime.of(1960, 1, 1, 0, 0);

  /** ReadStat's converter for this encoding moves each name's last letter to the next name. */
  private static final String NAMES_SHIFTED = "charset_wvie.sas7bdat";

  @TempDir static Path store;
  private static Summary summary;
  private static Connection duckdb;

  @BeforeAll
  static void convert() throws SQLException {
    summary =
        Annals.convert(
            List.of(CommandWorkspace.shared("corpus/sas")), store, BuildOptions.defaults());
    duckdb = DriverManager.getConnection("jdbc:duckdb:");
  }

  @AfterAll
  static void close() throws SQLException {
    if (duckdb != null) {
      duckdb.close();
    }
  }

  /** The file, its rows and its columns. */
  static Stream<Arguments> manifest() throws IOException {
    return Files.readAllLines(CommandWorkspace.shared("corpus/manifest.csv")).stream()
        .map(line -> line.split(",", -1))
        .filter(cells -> cells[0].endsWith(".sas7bdat") && !cells[1].isEmpty())
        .map(
            cells ->
                Arguments.of(
                    cells[0].substring("sas/".length()), Long.valueOf(cells[1]), cells[2]));
  }

  @Test
  void onlyTheDataSetWithoutVariablesIsRefused() {
    assertThat(summary.failures())
        .singleElement()
        .satisfies(
            failure ->
                assertThat(failure.message())
                    .endsWith("zero_variables.sas7bdat: the data set has no variables"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("manifest")
  void agreesWithReadStatAndParso(String file, long rows, String columns) throws Exception {
    Map<String, List<Object>> ours = converted(file);
    assertThat(ours.values()).allSatisfy(cells -> assertThat(cells).hasSize((int) rows));
    try (InputStream in =
        new BufferedInputStream(
            Files.newInputStream(CommandWorkspace.shared("corpus/sas/" + file)))) {
      assertAgreesWithParso(ours, in, rows);
    }
    Path expected = CommandWorkspace.shared("corpus/expected/" + file + ".parquet");
    if (Files.exists(expected)) {
      assertThat(ours).hasSize(Integer.parseInt(columns));
      // ReadStat cuts a datetime to the second. The comparison with parso covers the fraction.
      Set<String> datetimes = new HashSet<>();
      Iterator<String> inOrder = ours.keySet().iterator();
      read(expected, datetimes)
          .forEach(
              (name, cells) ->
                  assertAgree(
                      name,
                      ours.get(file.equals(NAMES_SHIFTED) ? inOrder.next() : name),
                      cells,
                      datetimes.contains(name) ? 1 : 0));
    }
  }

  @ParameterizedTest
  @CsvSource({"supervisors.sas7bdat, EmpID, 1677", "marchflights.sas7bdat, Distance, 366.0"})
  void rowsStartWhereSasPutThem(String file, String column, String value) throws SQLException {
    assertThat(converted(file).get(column)).extracting(String::valueOf).contains(value);
  }

  private static void assertAgreesWithParso(
      Map<String, List<Object>> ours, InputStream in, long rows) throws IOException {
    SasFileReader parso = new SasFileReaderImpl(in, null, OutputDateType.SAS_VALUE);
    // It gives a deleted row as null.
    List<Object[]> theirs = Stream.of(parso.readAll()).filter(Objects::nonNull).toList();
    assertThat(theirs).hasSize((int) rows);
    assertThat(ours.keySet())
        .containsExactlyElementsOf(
            parso.getColumns().stream()
                .map(column -> column.getName().replaceFirst("(?i)^year$", "year"))
                .toList());
    int index = 0;
    for (Map.Entry<String, List<Object>> column : ours.entrySet()) {
      int at = index++;
      // It makes a number whole, or 0, within 1e-14 of that.
      assertAgree(
          column.getKey(),
          column.getValue(),
          theirs.stream()
              .map(
                  row ->
                      "".equals(row[at]) || Double.valueOf(Double.NaN).equals(row[at])
                          ? null
                          : row[at])
              .toList(),
          2e-14);
    }
  }

  private static void assertAgree(
      String column, List<Object> ours, List<Object> theirs, double slack) {
    assertThat(ours).as(column).hasSameSizeAs(theirs);
    for (int row = 0; row < ours.size(); row++) {
      if (!agree(ours.get(row), theirs.get(row), slack)) {
        fail("%s, row %d: %s against %s", column, row + 1, ours.get(row), theirs.get(row));
      }
    }
  }

  private static boolean agree(Object our, Object their, double slack) {
    if (our == null || their == null || our instanceof String) {
      return Objects.equals(our, their);
    }
    return Math.abs(number(our) - number(their))
        <= (our instanceof Moment ? Math.max(slack, 1e-6) : slack);
  }

  /** A date, datetime or time, as the number that SAS stores for it. */
  private record Moment(double stored) {}

  private static double number(Object cell) {
    return cell instanceof Moment moment ? moment.stored() : ((Number) cell).doubleValue();
  }

  private static Map<String, List<Object>> converted(String file) throws SQLException {
    SourceFile source =
        summary.sources().stream()
            .map(Summary.SourceResult::file)
            .filter(one -> one.path().endsWith(file))
            .findAny()
            .orElseThrow();
    Map<String, List<Object>> columns = new LinkedHashMap<>();
    Path part =
        store
            .resolve(source.register())
            .resolve(source.year() == null ? "" : "year=" + source.year())
            .resolve("part-0.parquet");
    read(part, new HashSet<>())
        .forEach((name, cells) -> columns.put(name.equals("year_in_file") ? "year" : name, cells));
    columns.keySet().removeIf(name -> name.equals("source_file") || name.endsWith("_missing"));
    return columns;
  }

  /** Also adds the names of the file's TIMESTAMP columns to the set. */
  private static Map<String, List<Object>> read(Path file, Set<String> datetimes)
      throws SQLException {
    Map<String, List<Object>> columns = new LinkedHashMap<>();
    try (Statement statement = duckdb.createStatement();
        ResultSet rows =
            statement.executeQuery(
                "from read_parquet('" + file + "', hive_partitioning = false)")) {
      ResultSetMetaData metadata = rows.getMetaData();
      boolean[] isDatetime = new boolean[metadata.getColumnCount() + 1];
      for (int i = 1; i <= metadata.getColumnCount(); i++) {
        columns.put(
            metadata.getColumnName(i).replaceFirst("(?i)^year$", "year"), new ArrayList<>());
        isDatetime[i] = metadata.getColumnTypeName(i).equals("TIMESTAMP");
        if (isDatetime[i]) {
          datetimes.add(metadata.getColumnName(i));
        }
      }
      while (rows.next()) {
        int i = 0;
        for (List<Object> cells : columns.values()) {
          cells.add(
              cell(isDatetime[++i] ? rows.getObject(i, LocalDateTime.class) : rows.getObject(i)));
        }
      }
    }
    return columns;
  }

  private static Object cell(Object value) {
    if (value instanceof LocalDate date) {
      return new Moment(
          ChronoUnit.DAYS.between(SAS_EPOCH.toLocalDate(), date)
              - date.minusMonths(2).getYear() / 4000);
    }
    if (value instanceof LocalDateTime moment) {
      return new Moment(
          number(cell(moment.toLocalDate())) * 86_400 + number(cell(moment.toLocalTime())));
    }
    return value instanceof LocalTime time ? new Moment(time.toNanoOfDay() / 1e9) : value;
  }
}
