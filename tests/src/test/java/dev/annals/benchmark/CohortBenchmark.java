package dev.annals.benchmark;

import static dev.annals.benchmark.BenchmarkRunner.quoted;

import dev.annals.Annals;
import dev.annals.Cohort;
import dev.annals.Register;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Times the export of 10,000 people's rows from ten years, beside the semi-join by hand. */
final class CohortBenchmark {
  private static final int PEOPLE = 10_000;
  private static final int ROUNDS = 11;

  private interface Cut {
    void run() throws SQLException;
  }

  /** The seconds on the clock and on the processors, in each round. */
  private record Times(List<Double> wall, List<Double> cpu) {
    Times() {
      this(new ArrayList<>(), new ArrayList<>());
    }

    void measure(Cut cut) throws SQLException {
      Duration before = cpuTime();
      long start = System.nanoTime();
      cut.run();
      wall.add((System.nanoTime() - start) / 1e9);
      cpu.add(cpuTime().minus(before).toMillis() / 1e3);
    }
  }

  private CohortBenchmark() {}

  static void run(BenchmarkRunner bench) throws Exception {
    for (int year = 2011; year <= 2020; year++) {
      bench.generated("decade/bef" + year + ".sas7bdat", year, bench.rows);
    }
    Path out = bench.cleared();
    Path store = out.resolve("store");
    Annals.build(List.of(bench.input("decade")), store);
    String bef = "read_parquet(" + quoted(store.resolve("bef/*/*.parquet")) + ")";
    Path people = out.resolve("population.parquet");
    execute(
        "copy (select distinct PNR from %s order by md5(PNR) limit %d) to %s"
            .formatted(bef, PEOPLE, quoted(people)));
    Annals.build(List.of(people), store);

    Path ours = out.resolve("annals.parquet");
    Path theirs = out.resolve("by-hand.parquet");
    String semiJoin =
        "copy (from %s semi join %s using (PNR)) to %s (compression zstd)"
            .formatted(bef, quoted(people), quoted(theirs));
    Times annals = new Times();
    Times byHand = new Times();
    for (int round = 0; round < ROUNDS; round++) {
      Files.deleteIfExists(ours);
      annals.measure(() -> export(store, ours));
      byHand.measure(() -> execute(semiJoin));
    }
    BenchmarkRunner.expect(PEOPLE, PEOPLE, "select count(distinct PNR) from " + quoted(ours));
    BenchmarkRunner.expect(
        0,
        0,
        "select (select count(*) from %s) - (select count(*) from %s)"
            .formatted(quoted(ours), quoted(theirs)));
    print(10 * bench.rows, annals, byHand);
  }

  private static void export(Path store, Path file) {
    try (Register bef = Annals.readRegister(store.resolve("bef"))) {
      bef.select().in(Cohort.of("population", "PNR")).export(file);
    }
  }

  private static void execute(String sql) throws SQLException {
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement()) {
      statement.execute(sql);
    }
  }

  private static void print(long rows, Times annals, Times byHand) {
    System.out.printf(
        Locale.ROOT,
        "%n| %,d people from %,d rows | `--in` | By hand | `--in` against by hand |%n"
            + "|---|--:|--:|--:|%n",
        PEOPLE,
        rows);
    print("Seconds", median(annals.wall()), median(byHand.wall()));
    print("CPU seconds", median(annals.cpu()), median(byHand.cpu()));
  }

  private static void print(String name, double annals, double byHand) {
    System.out.printf(
        Locale.ROOT, "| %s | %.2f | %.2f | %.2f |%n", name, annals, byHand, annals / byHand);
  }

  private static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  private static Duration cpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}
