package dev.annals.benchmark;

import static dev.annals.benchmark.BenchmarkRunner.quoted;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * Times a file whose last row changes its columns, against the same file without that row's cell.
 */
record LateCellBenchmark(BenchmarkRunner bench) {
  private static final int LAST_PAGE = 1 << 16;

  /** SAS's .A, as a little-endian double. */
  private static final long SPECIAL_MISSING = 0xFFFF_FD00_0000_0000L;

  /** The last cell of the generated file is a weight, and only zeros follow it. */
  void specialMissing(String name) throws Exception {
    Path usual = bench.generated("plain/bef2018.sas7bdat");
    Path late = copy(usual, "letter");
    try (RandomAccessFile file = new RandomAccessFile(late.toFile(), "rw")) {
      byte[] page = new byte[LAST_PAGE];
      file.seek(file.length() - page.length);
      file.readFully(page);
      int end = page.length;
      while (page[end - 1] == 0) {
        end--;
      }
      file.seek(file.length() - page.length + end - Long.BYTES);
      file.writeLong(Long.reverseBytes(SPECIAL_MISSING));
    }
    race(name, usual, late, "VAEGT_missing = 'A'");
  }

  /** One more row has a fraction in a column of integers. */
  void fraction(String name) throws Exception {
    Path usual = bench.generated("csv/bef2018.csv");
    Path late = copy(usual, "fraction");
    Files.writeString(
        late, "0" + ",".repeat(13) + "0.5" + ",".repeat(16) + "\n", StandardOpenOption.APPEND);
    race(name, usual, late, "ALDER = 0.5");
  }

  private Path copy(Path file, String folder) throws IOException {
    return Files.copy(
        file, bench.input(folder + "/" + file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
  }

  private void race(String name, Path usual, Path late, String isLate) throws Exception {
    Path store = bench.out().resolve("late");
    bench.race(
        name,
        List.of(
            bench.annals("without", "convert", usual, "-o", bench.out().resolve("usual")),
            bench.annals("with", "convert", late, "-o", store)));
    BenchmarkRunner.expect(
        1,
        1,
        "select count(*) from " + quoted(store.resolve("bef/*/*.parquet")) + " where " + isLate);
  }
}
