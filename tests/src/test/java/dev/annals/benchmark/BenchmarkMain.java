package dev.annals.benchmark;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Times Annals beside its peers, each as a whole process, and prints Markdown tables. {@code
 * tests/benchmark} prepares what it needs and starts it.
 *
 * <p>Arguments: the checkout, the folder of the generator and the peers' scripts, a work folder
 * that holds the built generator and the peers' environments.
 */
public final class BenchmarkMain {
  private static final String SOURCE = "plain/bef2018.sas7bdat";

  private interface Work {
    void run(String name) throws Exception;
  }

  private BenchmarkMain() {}

  public static void main(String[] arguments) throws Exception {
    BenchmarkRunner bench =
        new BenchmarkRunner(Path.of(arguments[0]), Path.of(arguments[1]), Path.of(arguments[2]));
    ConversionBenchmarks conversions = new ConversionBenchmarks(bench);
    System.out.printf(
        Locale.ROOT,
        "%,d rows, %d cores, median of %d rounds%n",
        bench.rows,
        Runtime.getRuntime().availableProcessors(),
        bench.rounds);

    Map<String, Work> races = new LinkedHashMap<>();
    races.put("sas7bdat", name -> conversions.oneFile(name, SOURCE, "pandas", "haven"));
    races.put("sas7bdat, RLE", name -> conversions.oneFile(name, "rle/bef2018.sas7bdat", "pandas"));
    races.put("dta", name -> conversions.oneFile(name, "dta/bef2018.dta", "pandas"));
    races.put("sav", name -> conversions.oneFile(name, "sav/bef2018.sav", "pyreadstat"));
    races.put("csv", name -> conversions.oneFile(name, "csv/bef2018.csv", "duckdb", "polars"));
    races.put("special missing value", new LateCellBenchmark(bench)::specialMissing);
    races.put("late fraction", new LateCellBenchmark(bench)::fraction);
    races.put("fixed width", new FixedWidthBenchmark(bench)::againstCsv);
    races.put("8 years", conversions::years);
    races.put("second delivery", conversions::secondDelivery);
    races.put("1,000 files", name -> conversions.secondRun(name, "sound", 1900));
    races.put("1,000 files with warnings", name -> conversions.secondRun(name, "many", 0));
    run(
        races,
        "%n| Work | Program | Seconds | Peak MB | Time against the first"
            + " |%n|---|---|--:|--:|--:|%n");

    Map<String, Work> others = new LinkedHashMap<>();
    others.put("scale", name -> conversions.scale());
    others.put("view", name -> ViewBenchmark.run(bench.generated(SOURCE), bench.cleared()));
    others.put("client", name -> ClientQueryBenchmark.run(bench));
    others.put("profile", name -> ProfileBenchmark.run(bench.generated(SOURCE), bench.cleared()));
    others.put("check", name -> CheckBenchmark.run(bench));
    others.put("memory", name -> MemoryBenchmark.run(bench));
    others.put("cohort", name -> CohortBenchmark.run(bench));
    others.put("rename", name -> new DictionaryBenchmark(bench).rename());
    others.put("survey", name -> new DictionaryBenchmark(bench).survey());
    others.put("wide", name -> WideBenchmark.run(bench));
    others.put("growth", name -> GrowthBenchmark.run(bench));
    run(others, "");
  }

  private static void run(Map<String, Work> works, String heading) throws Exception {
    works.keySet().removeIf(Pattern.compile(System.getProperty("only", "")).asPredicate().negate());
    System.out.printf(Locale.ROOT, works.isEmpty() ? "" : heading);
    for (Map.Entry<String, Work> work : works.entrySet()) {
      work.getValue().run(work.getKey());
    }
  }
}
