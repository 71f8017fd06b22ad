package dev.annals.benchmark;

import static dev.annals.benchmark.BenchmarkRunner.quoted;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Times the generated register as fixed width, against the same cells as CSV. */
record FixedWidthBenchmark(BenchmarkRunner bench) {
  void againstCsv(String name) throws Exception {
    Path csv = bench.generated("csv/bef2018.csv");
    Path data = bench.input("fixed/bef2018.dat");
    Path layout = bench.input("fixed/bef2018_layout.csv");
    if (!Files.exists(layout)) {
      pad(csv, data, layout);
    }
    Path out = bench.out();
    bench.race(
        name,
        List.of(
            bench.annals("Annals", "convert", data, "-o", out.resolve("fixed")),
            bench.annals("Annals on CSV", "convert", csv, "-o", out.resolve("csv"))));
    BenchmarkRunner.expect(
        bench.rows,
        bench.rows,
        "select count(*) from read_parquet("
            + quoted(out.resolve("fixed/bef/year=2018/part-0.parquet"))
            + ") a positional join read_parquet("
            + quoted(out.resolve("csv/bef/year=2018/part-0.parquet"))
            + ") b where a.PNR = b.PNR and a.VAEGT = b.VAEGT and a.FOED_DAG = b.FOED_DAG");
  }

  /** Pads each cell to its column's longest. The generator's cells hold no commas. */
  private static void pad(Path csv, Path data, Path layout) throws IOException {
    String[] names;
    try (Stream<String> lines = Files.lines(csv)) {
      names = cells(lines.findFirst().orElseThrow());
    }
    int[] widths = new int[names.length];
    Arrays.fill(widths, 1);
    try (Stream<String> lines = Files.lines(csv)) {
      lines
          .skip(1)
          .map(FixedWidthBenchmark::cells)
          .forEach(row -> Arrays.setAll(widths, i -> Math.max(widths[i], row[i].length())));
    }
    try (BufferedReader in = Files.newBufferedReader(csv);
        BufferedWriter out = Files.newBufferedWriter(data)) {
      in.readLine();
      for (String line; (line = in.readLine()) != null; out.write('\n')) {
        String[] row = cells(line);
        for (int i = 0; i < row.length; i++) {
          out.write(" ".repeat(widths[i] - row[i].length()) + row[i]);
        }
      }
    }
    StringBuilder text = new StringBuilder("name,start,width\n");
    for (int i = 0, start = 1; i < names.length; start += widths[i++]) {
      text.append(names[i] + "," + start + "," + widths[i] + "\n");
    }
    Files.writeString(layout, text);
  }

  private static String[] cells(String line) {
    return line.replace("\"", "").split(",", -1);
  }
}
