package dev.annals.benchmark;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;

/** Times the commands on 30 years of 3,000 variables. No peer does this job. */
final class WideBenchmark {
  private WideBenchmark() {}

  static void run(BenchmarkRunner bench) throws Exception {
    Path raw = sources(bench);
    Path store = bench.cleared().resolve("store");
    Path workbook = bench.out().resolve("w.xlsx");
    bench.steps(
        "30 years of 3,000 variables",
        List.of(
            bench.annals("build", "build", raw, "-o", store),
            bench.annals("dictionary export", "dictionary", "export", store, "w", workbook),
            bench.annals("dictionary import", "dictionary", "import", store, "w", workbook),
            bench.annals("profile", "profile", store, "w"),
            bench.annals("report", "report", store, "-o", bench.out().resolve("w.html"))));
  }

  /** Returns the folder of the register {@code w}: a Parquet file of 100 rows for each year. */
  static Path sources(BenchmarkRunner bench) throws Exception {
    Path raw = Files.createDirectories(bench.input("wide"));
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement()) {
      for (int year = 1990; year < 2020; year++) {
        Path file = raw.resolve("w" + year + ".parquet");
        if (!Files.exists(file)) {
          statement.execute(
              "copy (select "
                  + columns(year)
                  + " from range(100)) to "
                  + BenchmarkRunner.quoted(file));
        }
      }
    }
    return raw;
  }

  /** Every tenth variable skips each third year, and every twentieth is padded text until 2000. */
  private static String columns(int year) {
    return IntStream.range(0, 3000)
        .filter(i -> i % 10 != 0 || (i / 10 + year) % 3 > 0)
        .mapToObj(
            i ->
                (i % 20 == 1 && year < 2000 ? "'0' || " : "")
                    + "((range + "
                    + i
                    + ") % 9) as v"
                    + i)
        .collect(joining(", "));
  }
}
