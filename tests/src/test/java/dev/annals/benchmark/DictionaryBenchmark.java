package dev.annals.benchmark;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Times a small edit beside many recodes or labels, and the work on a renumbered survey. */
final class DictionaryBenchmark {
  private static final String RECODES =
      "insert into dictionary.recodes select 'r', 'DIAG', '', printf('D%05d', range),"
          + " printf('G%03d', range % 700) from range(10000)";
  private static final String LABELS =
      "insert into dictionary.labels select 'r', 'DIAG', '', printf('D%05d', range), 'Diagnosis"
          + " number ' || range from range(100000)";

  /** Each year asks the same 3,000 questions, with 150 sets of answers, in another order. */
  private static final String SURVEY =
      """
      import random, sys, numpy, pandas, pyreadstat
      random.seed(1)
      draw = numpy.random.default_rng(1)
      words = [''.join(random.choice('bcdfglmnprstv') + random.choice('aeiou') for _ in range(3)) for _ in range(2500)]
      sets = [{k + 1.0: ' '.join(random.sample(words, 2)) for k in range(random.randint(2, 8))} for _ in range(150)]
      asked = [('How often ' + ' '.join(random.sample(words, 6)), random.choice(sets)) for _ in range(3000)]
      for year in range(1990, 2020):
          random.shuffle(asked)
          answers = {f'V{i + 1}': one[1] for i, one in enumerate(asked)}
          rows = pandas.DataFrame({name: draw.integers(1, len(codes) + 1, 500) * 1.0 for name, codes in answers.items()})
          pyreadstat.write_sav(rows, f'{sys.argv[1]}/s{year}.sav', column_labels=[one[0] for one in asked],
                               variable_value_labels=answers, row_compress=True)
      """;

  private final BenchmarkRunner bench;

  DictionaryBenchmark(BenchmarkRunner bench) {
    this.bench = bench;
  }

  void rename() throws Exception {
    Path raw = Files.createDirectories(bench.cleared().resolve("raw"));
    String others =
        IntStream.range(0, 18)
            .mapToObj(i -> "(range + " + i + ") % 9 as v" + i)
            .collect(joining(", "));
    for (int year = 2011; year <= 2020; year++) {
      run(
          "",
          "copy (select printf('D%05d', range * 6) as diag, "
              + others
              + " from range(2000)) to "
              + BenchmarkRunner.quoted(raw.resolve("r" + year + ".parquet")));
    }
    heading("Renaming one variable", "Against the first");
    double plain = rename("alone", raw, "select 1", "select count(X0) = 20000 from r", 0);
    rename(
        "beside 10,000 recodes",
        raw,
        RECODES,
        "select count(X0) = 16670 from r where DIAG like 'G%'",
        plain);
    rename(
        "beside 100,000 labels",
        raw,
        LABELS,
        "select count(*) = 100000 from dictionary.labels",
        plain);
  }

  void survey() throws Exception {
    Path raw = Files.createDirectories(bench.input("survey"));
    if (!Files.exists(raw.resolve("s2019.sav"))) {
      bench.measure(List.of(bench.peer("pyreadstat").get(0), "-c", SURVEY, raw));
    }
    Path store = bench.cleared().resolve("store");
    heading("30 renumbered SPSS files of 3,000 variables", "Against the build");
    BenchmarkRunner.Measure build = annals("build", raw, "-o", store);
    print("build", build, build.processorSeconds());
    expect(
        store,
        "select count(*) = 3000 from duckdb_columns() where table_name = 's' and comment like 'How"
            + " often%'");
    print(
        "dictionary suggest",
        annals("dictionary", "suggest", store, "s"),
        build.processorSeconds());
  }

  /** Prints and returns the median processor seconds of some renames. */
  private double rename(String name, Path raw, String choices, String check, double plain)
      throws Exception {
    Path store = Files.createTempDirectory(bench.out(), "store");
    annals("build", raw, "-o", store);
    run(database(store), choices);
    annals("build", "-o", store);
    List<BenchmarkRunner.Measure> measures = new ArrayList<>();
    for (int round = 0; round < bench.rounds; round++) {
      measures.add(annals("dictionary", "set", store, "r", "V" + round, "--rename", "X" + round));
    }
    expect(store, check);
    measures.sort(Comparator.comparingDouble(BenchmarkRunner.Measure::processorSeconds));
    BenchmarkRunner.Measure median = measures.get(measures.size() / 2);
    print(name, median, plain == 0 ? median.processorSeconds() : plain);
    return median.processorSeconds();
  }

  private BenchmarkRunner.Measure annals(Object... arguments) throws Exception {
    return bench.measure(bench.annals("", arguments).command());
  }

  private static void heading(String work, String ratio) {
    System.out.printf(
        Locale.ROOT,
        "%n| %s | Processor seconds | Peak MB | %s |%n|---|--:|--:|--:|%n",
        work,
        ratio);
  }

  private static void print(String name, BenchmarkRunner.Measure measure, double yardstick) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %.1f | %d | %.2f |%n",
        name,
        measure.processorSeconds(),
        measure.peakMegabytes(),
        measure.processorSeconds() / yardstick);
  }

  private static void expect(Path store, String condition) throws SQLException {
    run(
        database(store),
        "select case when (" + condition + ") then 1 else error('the store is wrong') end");
  }

  private static String database(Path store) {
    return store.resolve("registers.duckdb").toString();
  }

  private static void run(String database, String sql) throws SQLException {
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:" + database);
        Statement statement = duckdb.createStatement()) {
      statement.execute(sql);
    }
  }
}
