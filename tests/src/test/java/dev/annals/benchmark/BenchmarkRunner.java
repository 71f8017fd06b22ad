package dev.annals.benchmark;

import dev.annals.internal.base.io.FolderRemoval;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Generates the benchmark's inputs, and measures the time and memory of whole processes. */
final class BenchmarkRunner {
  private static final int YEAR = 2018;

  final Path annals;
  final long rows = Long.getLong("rows", 2_000_000);
  final int rounds = Integer.getInteger("rounds", 3);
  private final Path scripts;
  private final Path work;

  record Contender(String name, List<Object> command) {}

  record Measure(double seconds, long peakMegabytes, double processorSeconds) {}

  BenchmarkRunner(Path checkout, Path scripts, Path work) {
    this.annals = checkout.resolve("annals");
    this.scripts = scripts;
    this.work = work;
  }

  /** Returns the folder for the programs' output, which {@link #cleared} empties. */
  Path out() {
    return work.resolve("out");
  }

  Path cleared() throws IOException {
    FolderRemoval.delete(out());
    return Files.createDirectories(out());
  }

  Contender annals(String name, Object... arguments) {
    return new Contender(name, Stream.concat(Stream.of(annals), Stream.of(arguments)).toList());
  }

  /** Returns the command of a peer, to which its source and its target are still to be added. */
  List<Object> peer(String name) {
    return name.equals("haven")
        ? List.of(work.resolve("r/bin/Rscript"), scripts.resolve("peers.R"))
        : List.of(work.resolve("py/bin/python"), scripts.resolve("peers.py"), name);
  }

  /** Returns the path of a generated input, which is kept from one run to the next. */
  Path input(String name) throws IOException {
    Path file = inputs().resolve(name);
    Files.createDirectories(file.getParent());
    return file;
  }

  Path generated(String name) throws Exception {
    return generated(name, YEAR, rows);
  }

  Path generated(String name, int seed, long count) throws Exception {
    Path file = input(name);
    if (!Files.exists(file)) {
      Path draft = file.resolveSibling(".draft-" + file.getFileName());
      measure(
          List.<Object>of(work.resolve("make-register"), draft, seed, count, "rle")
              .subList(0, name.startsWith("rle") ? 5 : 4));
      Files.move(draft, file);
    }
    return file;
  }

  /**
   * Times the contenders in turns, so that a slow spell of the machine falls on all of them. Prints
   * each one's median time, and its ratio to the first contender's.
   */
  void race(String name, List<Contender> contenders) throws Exception {
    race(name, null, contenders);
  }

  /** Likewise, after a step that each round begins with, and whose time is printed last. */
  void race(String name, Contender preparation, List<Contender> contenders) throws Exception {
    List<Measure> preparations = new ArrayList<>();
    Map<String, List<Measure>> measures = new LinkedHashMap<>();
    for (int round = 0; round < rounds; round++) {
      cleared();
      if (preparation != null) {
        preparations.add(measure(preparation.command()));
      }
      for (Contender contender : contenders) {
        cacheInputs(contender);
        measures
            .computeIfAbsent(contender.name(), n -> new ArrayList<>())
            .add(measure(contender.command()));
      }
    }
    if (preparation != null) {
      measures.put(preparation.name(), preparations);
    }
    double first = median(measures.get(contenders.get(0).name()));
    measures.forEach(
        (program, all) ->
            System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.1f | %d | %.2f |%n",
                name,
                program,
                median(all),
                all.stream().mapToLong(Measure::peakMegabytes).max().orElseThrow(),
                median(all) / first));
  }

  /** Runs each step once, in order, and prints a table of their times and memory. */
  void steps(String heading, List<Contender> steps) throws Exception {
    System.out.printf(
        Locale.ROOT,
        "%n| %s | Seconds | Processor seconds | Peak MB |%n|---|--:|--:|--:|%n",
        heading);
    for (Contender step : steps) {
      Measure measure = measure(step.command());
      System.out.printf(
          Locale.ROOT,
          "| %s | %.1f | %.1f | %d |%n",
          step.name(),
          measure.seconds(),
          measure.processorSeconds(),
          measure.peakMegabytes());
    }
  }

  /** Fails the benchmark unless a query's count of the written rows lies in the given range. */
  static void expect(long least, long most, String count) throws SQLException {
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement()) {
      ResultSet result = statement.executeQuery(count);
      if (!result.next() || result.getLong(1) < least || result.getLong(1) > most) {
        throw new IllegalStateException("Annals wrote other rows than it should: " + count);
      }
    }
  }

  static String quoted(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }

  Measure measure(List<Object> command) throws Exception {
    Path figures = work.resolve("time.txt");
    Path log = work.resolve("log.txt");
    List<String> timed =
        Stream.concat(Stream.of("time", "-o", figures, "-f", "%e %M %U %S"), command.stream())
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
    return new Measure(
        Double.parseDouble(parts[0]),
        Long.parseLong(parts[1]) * 1024 / 1_000_000,
        Double.parseDouble(parts[2]) + Double.parseDouble(parts[3]));
  }

  /**
   * A system may drop an idle file from its cache while a slow peer runs. The first in the next
   * round would then read the disk for all the others.
   */
  private void cacheInputs(Contender contender) throws IOException {
    for (Object argument : contender.command()) {
      if (argument instanceof Path path && path.startsWith(inputs())) {
        try (Stream<Path> files = Files.walk(path)) {
          for (Path file : files.filter(Files::isRegularFile).toList()) {
            Files.copy(file, OutputStream.nullOutputStream());
          }
        }
      }
    }
  }

  private Path inputs() {
    return work.resolve(Long.toString(rows));
  }

  private static double median(List<Measure> measures) {
    return measures.stream().mapToDouble(Measure::seconds).sorted().toArray()[measures.size() / 2];
  }
}
