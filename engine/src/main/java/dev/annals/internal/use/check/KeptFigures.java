package dev.annals.internal.use.check;

import dev.annals.internal.use.check.compare.ValueFigures;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * The figures that a store keeps of one portion, each under a digest of what it was taken from.
 * They are only a cache: a file that cannot be read or written costs time and nothing else.
 */
final class KeptFigures {
  /** Changes with the meaning of any figure. */
  private static final int VERSION = 3;

  /**
   * The rows that fail a declared check, by period.
   *
   * @param against for a link, the digests of the portions in which it looked the values up
   */
  record Failures(Set<String> against, Map<String, FailedRows> periods) {}

  /**
   * @param values how many different values those rows have
   * @param missing how many more rows lack a value of the key
   */
  record FailedRows(long rows, long values, long missing) {}

  /**
   * The file's JSON. Hashes differ between versions of DuckDB, so {@code version} names that too.
   */
  private record Content(
      String version,
      Map<String, Map<String, ValueFigures>> columns,
      Map<String, Failures> checks) {}

  private final Path file;
  private final Content read;
  private final Content used;

  KeptFigures(Path file, String engine) {
    this.file = file;
    this.used = new Content(VERSION + " " + engine, new HashMap<>(), new HashMap<>());
    this.read =
        FigureFiles.read(file, Content.class)
            .filter(content -> used.version().equals(content.version()))
            .orElse(new Content("", Map.of(), Map.of()));
  }

  static String digest(String definition) {
    return UUID.nameUUIDFromBytes(definition.getBytes(StandardCharsets.UTF_8)).toString();
  }

  Optional<Map<String, ValueFigures>> column(String digest) {
    return Optional.ofNullable(read.columns().get(digest));
  }

  Optional<Failures> failures(String digest) {
    return Optional.ofNullable(read.checks().get(digest));
  }

  void keep(String digest, Map<String, ValueFigures> figures) {
    used.columns().put(digest, figures);
  }

  void keep(String digest, Failures failures) {
    used.checks().put(digest, failures);
  }

  /** Writes what was given to {@link #keep}, and so drops the figures of earlier choices. */
  void save() {
    if (!used.equals(read)) {
      FigureFiles.write(file, used);
    }
  }
}
