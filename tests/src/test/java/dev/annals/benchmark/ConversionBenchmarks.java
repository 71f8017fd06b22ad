package dev.annals.benchmark;

import static dev.annals.benchmark.BenchmarkRunner.quoted;
import static java.util.stream.Collectors.joining;

import dev.annals.benchmark.BenchmarkRunner.Contender;
import dev.annals.internal.base.message.Phrases;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times conversions to Parquet, against the peers and against simpler work of Annals' own. */
record ConversionBenchmarks(BenchmarkRunner bench) {
  private static final int YEARS = 8;
  private static final int PAGES = 1 << 16;

  void oneFile(String name, String file, String... peers) throws Exception {
    Path source = bench.generated(file);
    List<Contender> contenders =
        new ArrayList<>(List.of(bench.annals("Annals", "convert", source, "-o", store())));
    for (String peer : peers) {
      contenders.add(
          new Contender(
              peer,
              Stream.concat(bench.peer(peer).stream(), Stream.of(source, bench.out().resolve(peer)))
                  .toList()));
    }
    bench.race(name, contenders);
    expectSame(
        bench.rows, store().resolve("bef/year=2018/part-0.parquet"), bench.out().resolve(peers[0]));
  }

  void years(String name) throws Exception {
    List<String> pairs = new ArrayList<>();
    for (int year = 2011; year < 2011 + YEARS; year++) {
      pairs.add(
          bench.generated("years/bef" + year + ".sas7bdat", year, bench.rows / 4)
              + "\0"
              + bench.out().resolve(year + ".parquet")
              + "\0");
    }
    Path list = Files.writeString(bench.input("years.list"), String.join("", pairs));
    bench.race(
        name,
        List.of(
            bench.annals(
                "Annals, 2 workers",
                "convert",
                bench.input("years"),
                "-o",
                store(),
                "--workers",
                2),
            new Contender(
                "pandas, 2 processes",
                Stream.concat(
                        Stream.of("xargs", "-0", "-n2", "-P2", "-a", list),
                        bench.peer("pandas").stream())
                    .toList())));
    expectSame(
        bench.rows / 4,
        store().resolve("bef/year=2018/part-0.parquet"),
        bench.out().resolve("2018.parquet"));
  }

  void secondDelivery(String name) throws Exception {
    Path first = bench.generated("plain/bef2018.sas7bdat");
    Path second = halfRepeating(first, "again", bench.rows);
    Path apart = bench.out().resolve("apart");
    bench.race(
        name,
        List.of(
            new Contender(
                "each file apart",
                List.of(
                    "sh",
                    "-c",
                    "\"$0\" convert \"$1\" -o \"$3/1\" && \"$0\" convert \"$2\" -o \"$3/2\"",
                    bench.annals,
                    first,
                    second,
                    apart)),
            bench.annals("both, joined", "convert", first, second, "-o", store())));
    expectAbout(bench.rows * 3 / 2, store());
  }

  /** The generator dates a file's rows by its seed. From a seed of 0, many draw warnings. */
  void secondRun(String name, String folder, int firstSeed) throws Exception {
    for (int i = 0; i < 1000; i++) {
      int register = i / 25;
      bench.generated(
          folder
              + "/"
              + (char) ('a' + register / 26)
              + (char) ('a' + register % 26)
              + (1995 + i % 25)
              + ".sas7bdat",
          firstSeed + i,
          1000);
    }
    Path files = bench.input(folder);
    List<Contender> contenders =
        List.of(
            bench.annals("query of select 1", "query", store(), "select 1"),
            bench.annals("second build", "build", files, "-o", store()));
    bench.race(name, bench.annals("first build", "build", files, "-o", store()), contenders);
    expectAbout(1000 * 1000, store());
  }

  /** Times inputs with ten times the rows, and with far more columns. They take 15 GB of disk. */
  void scale() throws Exception {
    Path small = bench.generated("plain/bef2018.sas7bdat");
    long many = 10 * bench.rows;
    Path large = bench.generated("large/bef2018.sas7bdat", 2018, many);
    Path out = bench.cleared();
    bench.steps(
        "Scale",
        List.of(
            bench.annals(
                Phrases.count(bench.rows, "row"), "convert", small, "-o", out.resolve("small")),
            bench.annals(
                "and a second delivery, half of it repeats",
                "convert",
                halfRepeating(small, "again", bench.rows),
                "-o",
                out.resolve("small")),
            bench.annals(Phrases.count(many, "row"), "convert", large, "-o", store()),
            bench.annals(
                "and a second delivery, half of it repeats",
                "convert",
                halfRepeating(large, "large-again", many),
                "-o",
                store()),
            bench.annals(
                "5,000 columns of 20,000 rows, as CSV",
                "convert",
                wide(),
                "-o",
                out.resolve("wide")),
            bench.annals("verifying the first two", "verify", out.resolve("small"))));
    expectAbout(many * 3 / 2, store());
    expectAbout(20_000, out.resolve("wide"));
  }

  private Path wide() throws IOException {
    Path file = bench.input("columns/w2018.csv");
    if (!Files.exists(file)) {
      Random random = new Random(1);
      try (BufferedWriter out = Files.newBufferedWriter(file)) {
        out.write(IntStream.range(0, 5000).mapToObj(i -> "v" + i).collect(joining(",", "", "\n")));
        for (int row = 0; row < 20_000; row++) {
          out.write(
              IntStream.range(0, 5000)
                  .mapToObj(
                      i -> (i % 5 == 0 ? "c" : "") + random.nextInt(i % 7 == 0 ? 100_000 : 10))
                  .collect(joining(",", "", "\n")));
        }
      }
    }
    return file;
  }

  /**
   * Generates a delivery whose second half repeats the first file's. Generated files of one size
   * are laid out alike, so the pages can be copied.
   */
  private Path halfRepeating(Path first, String folder, long rows) throws Exception {
    Path second = bench.generated(folder + "/bef2018.sas7bdat", 2019, rows);
    try (FileChannel from = FileChannel.open(first);
        FileChannel to = FileChannel.open(second, StandardOpenOption.WRITE)) {
      for (long half = from.size() / 2 / PAGES * PAGES, at = 0; at < half; ) {
        at += from.transferTo(at, half - at, to);
      }
    }
    return second;
  }

  private Path store() {
    return bench.out().resolve("store");
  }

  private static void expectAbout(long rows, Path store) throws SQLException {
    BenchmarkRunner.expect(
        rows, rows + PAGES, "select count(*) from " + quoted(store.resolve("[a-z]*/*/*.parquet")));
  }

  /** Fails the benchmark unless Annals wrote the same rows as the peer, in the same order. */
  private static void expectSame(long rows, Path ours, Path theirs) throws SQLException {
    BenchmarkRunner.expect(
        rows,
        rows,
        "select count(*) from read_parquet("
            + quoted(ours)
            + ") a positional join read_parquet("
            + quoted(theirs)
            + ") b where a.PNR = b.PNR and a.VAEGT = b.VAEGT and a.FOED_DAG = b.FOED_DAG and"
            + " coalesce(a.BYNAVN, '') = coalesce(b.BYNAVN, '')");
  }
}
