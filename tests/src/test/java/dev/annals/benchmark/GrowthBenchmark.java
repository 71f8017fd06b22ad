package dev.annals.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Times one more daily file in a part of 365 sources, against the whole build of that part. */
final class GrowthBenchmark {
  private static final LocalDate FIRST = LocalDate.of(2020, 1, 1);
  private static final int DAYS = 365;
  private static final int ROWS_A_DAY = 1000;
  private static final int ADDED_ROWS = 10;

  private GrowthBenchmark() {}

  static void run(BenchmarkRunner bench) throws Exception {
    Path raw = Files.createDirectories(bench.cleared().resolve("raw"));
    Path store = bench.out().resolve("store");
    List<Object> build = bench.annals("build", "build", raw, "-o", store).command();
    for (int day = 0; day < DAYS; day++) {
      write(raw, day, ROWS_A_DAY);
    }
    BenchmarkRunner.Measure whole = bench.measure(build);
    write(raw, DAYS, ADDED_ROWS);
    BenchmarkRunner.Measure added = bench.measure(build);
    long rows = (long) DAYS * ROWS_A_DAY + ADDED_ROWS;
    BenchmarkRunner.expect(
        rows,
        rows,
        "select count(distinct (id, day)) from "
            + BenchmarkRunner.quoted(store.resolve("lab/*/*.parquet")));

    System.out.printf(
        Locale.ROOT,
        "%n| Work | Processor seconds | Peak MB | Its whole build | Ratio"
            + " |%n|---|--:|--:|--:|--:|%n| Adding ten rows to a part of 365 sources | %.1f | %d |"
            + " %.1f | %.2f |%n",
        added.processorSeconds(),
        added.peakMegabytes(),
        whole.processorSeconds(),
        added.processorSeconds() / whole.processorSeconds());
  }

  private static void write(Path raw, int day, int rows) throws IOException {
    Random random = new Random(day);
    LocalDate date = FIRST.plusDays(day);
    List<String> lines = new ArrayList<>(List.of("id,day,code,value,lab"));
    for (int row = 0; row < rows; row++) {
      lines.add(
          String.format(
              Locale.ROOT,
              "%010d,%s,NPU%d,%.2f,%d",
              row * 1000 + random.nextInt(1000),
              date,
              random.nextInt(300),
              random.nextDouble() * 100,
              random.nextInt(20)));
    }
    Files.write(raw.resolve("lab_" + date + ".csv"), lines);
  }
}
