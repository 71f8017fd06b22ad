package dev.annals.benchmark;

import static dev.annals.benchmark.BenchmarkRunner.quoted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.annals.Annals;
import dev.annals.LookupSource;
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

/**
 * Times a client's query of a register that has many variables, parts or recodes, or a lookup,
 * beside the same query by hand. Each runs in a new Python process, which opens the database.
 */
final class ClientQueryBenchmark {
  /** Prints the processor seconds after the import, the peak memory, and a digest of the rows. */
  private static final String CLIENT =
      """
      import duckdb, hashlib, sys, time
      start = time.process_time()
      con = duckdb.connect(sys.argv[1], read_only=sys.argv[1] != ":memory:")
      result = con.execute(sys.argv[2])
      rows = result.fetchall()
      seconds = time.process_time() - start
      names = [column[0].lower() for column in result.description]
      cells = [sorted((n, str(c).lstrip("0")) for n, c in zip(names, row)) for row in rows]
      peak = [line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")][0]
      print(seconds, int(peak) * 1024 // 1000000, hashlib.md5(repr(cells).encode()).hexdigest())
      """;

  private record Answer(double seconds, long megabytes, String digest) {}

  private final BenchmarkRunner bench;
  private final Path folder;

  private ClientQueryBenchmark(BenchmarkRunner bench, Path out, String name) throws Exception {
    this.bench = bench;
    this.folder = out.resolve(name);
    Files.createDirectories(folder.resolve("raw"));
  }

  static void run(BenchmarkRunner bench) throws Exception {
    Path out = bench.cleared();
    System.out.printf(
        "%n| A client's query | Processor seconds | Peak MB | By hand | Peak MB | Ratio"
            + " |%n|---|--:|--:|--:|--:|--:|%n");
    new ClientQueryBenchmark(bench, out, "wide").firstRows(10, 3000);
    new ClientQueryBenchmark(bench, out, "long").firstRows(300, 30);
    new ClientQueryBenchmark(bench, out, "numbers").recodes("numbers", "");
    new ClientQueryBenchmark(bench, out, "texts").recodes("text", "D");
    new ClientQueryBenchmark(bench, out, "lookup").lookup();
  }

  /** Some variables come and go, change their letter case, are wider, or are padded text. */
  private void firstRows(int years, int variables) throws Exception {
    build(
        IntStream.range(0, years)
            .mapToObj(
                year ->
                    IntStream.range(0, variables)
                        .filter(i -> i % 10 != 0 || (i / 10 + year) % 3 > 0)
                        .mapToObj(i -> driftingColumn(i, year, year < years / 3))
                        .collect(joining(", ", "select ", " from range(100)")))
            .toList());
    compare(
        String.format(
            Locale.ROOT, "`SELECT * … LIMIT 10`, %d years of %,d variables", years, variables),
        "select * from t limit 10",
        "select * from " + parts() + " limit 10");
  }

  private static String driftingColumn(int i, int year, boolean isEarly) {
    String value = "((range + " + i + ") % 9)";
    return (i % 20 == 1 && isEarly ? "'0' || " : "")
        + value
        + (i % 20 == 2 && year % 2 == 1 ? "::integer" : "")
        + (i % 7 == 0 && year % 2 == 1 ? " as V" : " as v")
        + i;
  }

  /** Recodes every other one of 20,000 codes, in four years of 500,000 rows. */
  private void recodes(String kind, String prefix) throws Exception {
    buildCodes(prefix, 4, 500_000);
    Annals.dictionary(store(), "t")
        .recode(
            List.of("code"),
            "",
            IntStream.range(0, 10_000)
                .boxed()
                .collect(toMap(i -> prefix + (2 * i), i -> prefix + (20_000 + i % 1000))));
    String table =
        table(
            "select %s as code, %s as new from range(10000)"
                .formatted(code(prefix, "2 * range"), code(prefix, "20000 + range % 1000")));
    String counted = "select count(*) as n, count(distinct %s) as codes from ";
    compare(
        "A count by a column with 10,000 recodes of " + kind,
        counted.formatted("code") + "t",
        counted.formatted("coalesce(new, code)")
            + parts()
            + " left join "
            + table
            + " using (code)");
    compare(
        "and by another column",
        counted.formatted("other") + "t",
        counted.formatted("other") + parts());
  }

  private void lookup() throws Exception {
    buildCodes("D", 2, 2_500_000);
    String table =
        table("select 'D' || range as code, 'Town ' || range % 1000 as town from range(20000)");
    Annals.dictionary(store(), "t")
        .lookup(
            "code", "", LookupSource.of(folder.resolve("table.parquet"), "code", "town"), "town");
    String counted = "select max(town) as last, count(town) as n from ";
    compare(
        "A lookup of 20,000 keys in 5,000,000 rows",
        counted + "t",
        counted + parts() + " left join " + table + " using (code)");
  }

  private static String code(String prefix, String number) {
    return prefix.isEmpty() ? number : "'" + prefix + "' || (" + number + ")";
  }

  private void buildCodes(String prefix, int years, int rows) throws Exception {
    String code = code(prefix, "(hash(range, %d) %% 20000)::bigint");
    build(
        IntStream.range(0, years)
            .mapToObj(
                year ->
                    "select "
                        + code.formatted(year)
                        + " as code, range % 7 as other from range("
                        + rows
                        + ")")
            .toList());
  }

  private void build(List<String> years) throws SQLException {
    List<String> copies = new ArrayList<>();
    for (String rows : years) {
      Path file = folder.resolve("raw/t" + (1800 + copies.size()) + ".parquet");
      copies.add("copy (" + rows + ") to " + quoted(file));
    }
    execute(copies);
    Annals.build(List.of(folder.resolve("raw")), store());
  }

  private String table(String rows) throws SQLException {
    String file = quoted(folder.resolve("table.parquet"));
    execute(List.of("copy (" + rows + ") to " + file));
    return file;
  }

  private static void execute(List<String> statements) throws SQLException {
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  private Path store() {
    return folder.resolve("store");
  }

  private String parts() {
    return "read_parquet(" + quoted(store().resolve("t/*/*.parquet")) + ", union_by_name = true)";
  }

  private void compare(String work, String ofView, String byHand) throws Exception {
    List<Answer> views = new ArrayList<>();
    List<Answer> hands = new ArrayList<>();
    for (int round = 0; round < bench.rounds; round++) {
      views.add(ask(store().resolve("registers.duckdb").toString(), ofView));
      hands.add(ask(":memory:", byHand));
    }
    Answer view = median(views);
    Answer hand = median(hands);
    if (!view.digest().equals(hand.digest())) {
      throw new IllegalStateException("the view and the query by hand differ: " + work);
    }
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f | %d | %.2f | %d | %.2f |%n",
        work,
        view.seconds(),
        view.megabytes(),
        hand.seconds(),
        hand.megabytes(),
        view.seconds() / hand.seconds());
  }

  private static Answer median(List<Answer> answers) {
    answers.sort(Comparator.comparingDouble(Answer::seconds));
    return answers.get(answers.size() / 2);
  }

  private Answer ask(String database, String query) throws Exception {
    String python = bench.peer("duckdb").get(0).toString();
    Process client =
        new ProcessBuilder(python, "-c", CLIENT, database, query).redirectErrorStream(true).start();
    String printed = new String(client.getInputStream().readAllBytes(), UTF_8).strip();
    if (client.waitFor() != 0) {
      throw new IllegalStateException(query + " failed:\n" + printed);
    }
    String[] words = printed.lines().reduce((earlier, last) -> last).orElseThrow().split(" ");
    return new Answer(Double.parseDouble(words[0]), Long.parseLong(words[1]), words[2]);
  }
}
