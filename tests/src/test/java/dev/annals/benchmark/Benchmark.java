package dev.annals.benchmark;

import static java.util.stream.Collectors.joining;

import dev.annals.internal.store.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Times Annals beside its peers, each as a whole process, and prints a Markdown table. {@code
 * tests/benchmark} prepares what it needs and starts it.
 *
 * <p>Arguments: the checkout, the folder of the generator and the peers' scripts, a work folder
 * that holds the built generator and the peers' environments.
 */
public final class Benchmark {
  private static final int YEAR = 2018;

  private final Path annals;
  private final Path scripts;
  private final Path work;
  private final long rows = Long.getLong("rows", 2_000_000);
  private final int rounds = Integer.getInteger("rounds", 3);
  private final Pattern only = Pattern.compile(System.getProperty("only", ""));

  private record Contender(String name, List<Object> command) {}

  private record Measure(double seconds, long peakKilobytes) {}

  private Benchmark(Path checkout, Path scripts, Path work) {
    this.annals = checkout.resolve("annals");
    this.scripts = scripts;
    this.work = work;
  }

  public static void main(String[] arguments) throws Exception {
    new Benchmark(Path.of(arguments[0]), Path.of(arguments[1]), Path.of(arguments[2])).run();
  }

  private void run() throws Exception {
    System.out.printf(
        Locale.ROOT,
        "%,d rows, %d cores, median of %d rounds%n%n",
        rows,
        Runtime.getRuntime().availableProcessors(),
        rounds);
    System.out.println("| Work | Program | Seconds | Peak MB | Time against Annals |");
    System.out.println("|---|---|--:|--:|--:|");
    conversion("sas7bdat", "plain/bef2018.sas7bdat", "pandas", "haven");
    conversion("sas7bdat, RLE", "rle/bef2018.sas7bdat", "pandas");
    conversion("csv", "csv/bef2018.csv", "duckdb", "polars");
    Path out = work.resolve("out");
    if (only.matcher("view").find()) {
      Folders.delete(out);
      ViewBenchmark.run(generated("plain/bef2018.sas7bdat"), out);
    }
    if (only.matcher("wide").find()) {
      Folders.delete(out);
      wide(out);
    }
  }

  private void conversion(String name, String file, String... peers) throws Exception {
    if (!only.matcher(name).find()) {
      return;
    }
    Path source = generated(file);
    Path out = work.resolve("out");
    List<Contender> contenders =
        new ArrayList<>(
            List.of(
                new Contender(
                    "Annals", List.of(annals, "convert", source, "-o", out.resolve("Annals")))));
    for (String peer : peers) {
      Path target = out.resolve(peer);
      contenders.add(
          new Contender(
              peer,
              peer.equals("haven")
                  ? List.of(
                      work.resolve("r/bin/Rscript"), scripts.resolve("peers.R"), source, target)
                  : List.of(
                      work.resolve("py/bin/python"),
                      scripts.resolve("peers.py"),
                      peer,
                      source,
                      target)));
    }
    race(name, contenders, out);
    checkSameRows(
        out.resolve("Annals/bef/year=" + YEAR + "/part-0.parquet"), out.resolve(peers[0]));
  }

  /** Nothing else does this job, so there is no peer. */
  private void wide(Path out) throws Exception {
    Path raw = Files.createDirectories(out.resolve("raw"));
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement()) {
      for (int year = 1990; year < 2020; year++) {
        int y = year;
        String columns =
            IntStream.range(0, 3000)
                .filter(i -> i % 10 != 0 || (i / 10 + y) % 3 > 0)
                .mapToObj(
                    i ->
                        (i % 20 == 1 && y < 2000 ? "'0' || " : "")
                            + "((range + "
                            + i
                            + ") % 9) as v"
                            + i)
                .collect(joining(", "));
        statement.execute(
            "copy (select "
                + columns
                + " from range(100)) to "
                + ViewBenchmark.quoted(raw.resolve("w" + year + ".parquet")));
      }
    }
    Path store = out.resolve("store");
    Path workbook = out.resolve("w.xlsx");
    System.out.printf(
        Locale.ROOT, "%n| 30 years of 3,000 variables | Seconds | Peak MB |%n|---|--:|--:|%n");
    for (Contender step :
        List.of(
            new Contender("build", List.of(annals, "build", raw, "-o", store)),
            new Contender(
                "dictionary export", List.of(annals, "dictionary", "export", store, "w", workbook)),
            new Contender(
                "dictionary import",
                List.of(annals, "dictionary", "import", store, "w", workbook)))) {
      Measure measure = measure(step.command());
      System.out.printf(
          Locale.ROOT,
          "| %s | %.1f | %d |%n",
          step.name(),
          measure.seconds(),
          measure.peakKilobytes() * 1024 / 1_000_000);
    }
  }

  /** The contenders take turns, so that a slow spell of the machine falls on all of them. */
  private void race(String name, List<Contender> contenders, Path out) throws Exception {
    Map<String, List<Measure>> measures = new LinkedHashMap<>();
    for (int round = 0; round < rounds; round++) {
      Folders.delete(out);
      Files.createDirectories(out);
      for (Contender contender : contenders) {
        measures
            .computeIfAbsent(contender.name(), n -> new ArrayList<>())
            .add(measure(contender.command()));
      }
    }
    double ours = median(measures.get(contenders.get(0).name()));
    measures.forEach(
        (program, all) ->
            System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.1f | %d | %.2f |%n",
                name,
                program,
                median(all),
                all.stream().mapToLong(Measure::peakKilobytes).max().orElseThrow()
                    * 1024
                    / 1_000_000,
                median(all) / ours));
  }

  /** A time counts only if Annals wrote the rows that the peer did, in the same order. */
  private void checkSameRows(Path ours, Path theirs) throws SQLException {
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        PreparedStatement query =
            duckdb.prepareStatement(
                "select count(*) from read_parquet(?) a positional join read_parquet(?) b where"
                    + " a.PNR = b.PNR and a.VAEGT = b.VAEGT and a.FOED_DAG = b.FOED_DAG and"
                    + " coalesce(a.BYNAVN, '') = coalesce(b.BYNAVN, '')")) {
      query.setString(1, ours.toString());
      query.setString(2, theirs.toString());
      ResultSet same = query.executeQuery();
      if (!same.next() || same.getLong(1) != rows) {
        throw new IllegalStateException("Annals and its peer wrote different rows");
      }
    }
  }

  private Path generated(String name) throws Exception {
    Path file = work.resolve(Long.toString(rows)).resolve(name);
    if (!Files.exists(file)) {
      Path draft = Files.createDirectories(file.getParent()).resolve("draft-" + file.getFileName());
      measure(
          Stream.of(work.resolve("make-register"), draft, YEAR, rows, "rle")
              .limit(name.startsWith("rle") ? 5 : 4)
              .<Object>map(part -> part)
              .toList());
      Files.move(draft, file);
    }
    return file;
  }

  private Measure measure(List<Object> command) throws Exception {
    Path figures = work.resolve("time.txt");
    Path log = work.resolve("log.txt");
    List<String> timed =
        Stream.concat(Stream.of("time", "-o", figures, "-f", "%e %M"), command.stream())
            .map(Object::toString)
            .toList();
    if (new ProcessBuilder(timed)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start()
            .waitFor()
        != 0) {
      throw new IllegalStateException(command + " failed:\n" + Files.readString(log));
    }
    String[] parts = Files.readString(figures).strip().split(" ");
    return new Measure(Double.parseDouble(parts[0]), Long.parseLong(parts[1]));
  }

  private static double median(List<Measure> measures) {
    return measures.stream().mapToDouble(Measure::seconds).sorted().toArray()[measures.size() / 2];
  }
}
