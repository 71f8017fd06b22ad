package dev.annals.benchmark;

import static dev.annals.benchmark.BenchmarkRunner.quoted;

import dev.annals.Annals;
import dev.annals.Register;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Times grouped counts through a register's view, beside the same queries on uniform Parquet. */
final class ViewBenchmark {
  private static final int ROUNDS = 21;

  private ViewBenchmark() {}

  /**
   * Makes four years of the source, in two of which KOM has lost its zeros and KOEN is an integer.
   * KOM2 is KOM again, and in those years a double, as SAS stores it.
   */
  static void run(Path source, Path out) throws IOException, SQLException {
    Path part =
        Annals.convertToParquet(source, out.resolve("first"))
            .resolve("bef/year=2018/part-0.parquet");
    Path raw = Files.createDirectories(out.resolve("raw"));
    Path store = out.resolve("store");
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement()) {
      for (int year = 2018; year <= 2021; year++) {
        String columns =
            year < 2020
                ? "KOM, KOM as KOM2, KOEN"
                : "KOM::bigint as KOM, KOM::double as KOM2, KOEN::bigint as KOEN";
        statement.execute(
            "copy (select PNR, CIVST, REG, "
                + columns
                + " from "
                + quoted(part)
                + ") to "
                + quoted(raw.resolve("bef" + year + ".parquet")));
      }
    }
    Annals.build(List.of(raw), store);
    try (Register bef = Annals.readRegister(store.resolve("bef"))) {
      bef.select().export(out.resolve("uniform"), false);
    }

    String uniform =
        "read_parquet("
            + quoted(out.resolve("uniform/*/*.parquet"))
            + ", hive_partitioning = true)";
    System.out.printf(
        Locale.ROOT,
        "%n| Count by | View, processor ms | By hand | View against by hand"
            + " |%n|---|--:|--:|--:|%n");
    try (Connection duckdb =
        DriverManager.getConnection("jdbc:duckdb:" + store.resolve("registers.duckdb"))) {
      compare(duckdb, uniform, "CIVST, REG", "", "alike in all years");
      compare(duckdb, uniform, "CIVST, KOEN", "", "one widened in two years");
      compare(duckdb, uniform, "KOM, KOEN", "", "one padded and one widened in two years");
      compare(duckdb, uniform, "KOM2, KOEN", "", "the padded one from a double");
      compare(duckdb, uniform, "CIVST, REG", " where year = 2020", "in one year");
    }
  }

  private static void compare(
      Connection duckdb, String uniform, String by, String filter, String what)
      throws SQLException {
    List<String> queries =
        Stream.of("bef", uniform)
            .map(
                from ->
                    "select "
                        + by
                        + ", count(*) from "
                        + from
                        + filter
                        + " group by all order by all")
            .toList();
    double[] millis = new double[2];
    Set<List<String>> results = new HashSet<>();
    for (int round = 0; round < ROUNDS; round++) {
      for (int i = 0; i < 2; i++) {
        long start = processorNanos();
        results.add(rows(duckdb, queries.get(i)));
        millis[i] += (processorNanos() - start) / 1e6 / ROUNDS;
      }
    }
    if (results.size() != 1) {
      throw new IllegalStateException("the view and the query by hand give different counts");
    }
    double view = millis[0];
    double byHand = millis[1];
    System.out.printf(
        Locale.ROOT, "| `%s`, %s | %.0f | %.0f | %.2f |%n", by, what, view, byHand, view / byHand);
  }

  private static long processorNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }

  private static List<String> rows(Connection duckdb, String query) throws SQLException {
    try (Statement statement = duckdb.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      List<String> lines = new ArrayList<>();
      while (rows.next()) {
        lines.add(rows.getString(1) + " " + rows.getString(2) + " " + rows.getString(3));
      }
      return lines;
    }
  }
}
