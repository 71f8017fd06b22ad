package dev.annals.benchmark;

import dev.annals.BuildOptions;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** Prints each command's peak of memory against its bound: the lowest, and the default. */
final class MemoryBenchmark {
  private static final long LOWEST = 500_000_000;

  /** More rows than DuckDB takes at a time. */
  private static final int LONG_ROWS = 2100;

  private MemoryBenchmark() {}

  static void run(BenchmarkRunner bench) throws Exception {
    long rows = bench.rows / 4;
    bench.generated("bounded/bef2018.sas7bdat", 2018, rows);
    Path source = bench.generated("bounded/bef2019.sas7bdat", 2019, rows);
    System.out.printf(
        Locale.ROOT,
        "%n| %,d rows | Processor seconds | Peak MB | Bound MB | Peak against the bound"
            + " |%n|---|--:|--:|--:|--:|%n",
        2 * rows);
    for (long bound : List.of(LOWEST, BuildOptions.defaults().memory())) {
      Path out = bench.cleared();
      measure(bench, commands(source, out), bound);
      for (String export : List.of("bef.parquet", "bef.csv")) {
        String count = "select count(*) from " + BenchmarkRunner.quoted(out.resolve(export));
        BenchmarkRunner.expect(2 * rows, 2 * rows, count);
      }
      if (Files.size(out.resolve("bef.html")) == 0) {
        throw new IllegalStateException("the report is empty");
      }
    }
    measureLongCells(bench);
  }

  private static void measure(BenchmarkRunner bench, Map<String, List<Object>> commands, long bound)
      throws Exception {
    for (Map.Entry<String, List<Object>> command : commands.entrySet()) {
      List<Object> arguments = new ArrayList<>(command.getValue());
      arguments.addAll(List.of("--memory", bound));
      BenchmarkRunner.Measure used =
          bench.measure(bench.annals(command.getKey(), arguments.toArray()).command());
      System.out.printf(
          Locale.ROOT,
          "| %s | %.1f | %d | %d | %.2f |%n",
          command.getKey(),
          used.processorSeconds(),
          used.peakMegabytes(),
          bound / 1_000_000,
          used.peakMegabytes() * 1e6 / bound);
    }
  }

  private static void measureLongCells(BenchmarkRunner bench) throws Exception {
    Path out = bench.cleared();
    Path source = Files.createDirectories(out.resolve("raw")).resolve("notes2020.csv");
    Random random = new Random(1);
    byte[] note = new byte[75_000];
    try (Writer text = Files.newBufferedWriter(source)) {
      text.write("id,note\n");
      for (int row = 0; row < LONG_ROWS; row++) {
        random.nextBytes(note);
        text.write(row + ",\"" + Base64.getMimeEncoder().encodeToString(note) + "\"\n");
      }
    }
    Path store = out.resolve("store");
    Path export = out.resolve("notes.parquet");
    Map<String, List<Object>> commands = new LinkedHashMap<>();
    commands.put("build of 100 kB cells with line ends", List.of("build", source, "-o", store));
    commands.put(
        "query of all those cells", List.of("query", store, "from notes", "--format=json"));
    commands.put("export of them to parquet", List.of("export", store, "notes", "-o", export));
    measure(bench, commands, LOWEST);
    BenchmarkRunner.expect(
        LONG_ROWS, LONG_ROWS, "select count(*) from " + BenchmarkRunner.quoted(export));
  }

  private static Map<String, List<Object>> commands(Path source, Path out) {
    Path store = out.resolve("store");
    Map<String, List<Object>> commands = new LinkedHashMap<>();
    commands.put("inspect", List.of("inspect", source));
    commands.put("build", List.of("build", source.getParent(), "-o", store));
    commands.put(
        "query that groups all rows",
        List.of("query", store, "select count(*) from (select distinct * from bef)"));
    for (String format : List.of("parquet", "csv", "dta", "feather", "duckdb")) {
      commands.put(
          "export to " + format,
          List.of("export", store, "bef", "-o", out.resolve("bef." + format)));
    }
    commands.put("dictionary key", List.of("dictionary", "key", store, "bef", "PNR"));
    commands.put("check", List.of("check", store));
    commands.put("report", List.of("report", store, "-o", out.resolve("bef.html")));
    commands.put("verify", List.of("verify", store));
    return commands;
  }
}
