package dev.annals.benchmark;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Times the check of ten years, with a key and a link, and their export, beside their build. */
final class CheckBenchmark {
  private CheckBenchmark() {}

  static void run(BenchmarkRunner bench) throws Exception {
    for (int year = 2011; year <= 2020; year++) {
      bench.generated("decade/bef" + year + ".sas7bdat", year, bench.rows);
    }
    Path store = bench.cleared().resolve("store");
    Path export = store.resolveSibling("bef.parquet");
    // Every value of the link is found, as it must be for the check to succeed.
    bench.steps(
        String.format(Locale.ROOT, "%,d rows in ten years", 10 * bench.rows),
        List.of(
            bench.annals("convert", "convert", bench.input("decade"), "-o", store),
            bench.annals("build the dictionary", "build", "-o", store),
            bench.annals("declare a key", "dictionary", "key", store, "bef", "PNR"),
            bench.annals("declare a link", "dictionary", "link", store, "bef", "PNR", "bef.PNR"),
            bench.annals("check", "check", store),
            bench.annals("check again", "check", store),
            bench.annals("export", "export", store, "bef", "-o", export)));
    BenchmarkRunner.expect(
        10 * bench.rows, 10 * bench.rows, "select count(*) from " + BenchmarkRunner.quoted(export));
  }
}
