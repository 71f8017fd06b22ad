package dev.annals.internal.source.discover;

import static dev.annals.internal.base.message.UserNotice.failure;

import dev.annals.internal.base.message.UserNotice;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the tables of Delta Lake, Iceberg and Hudi. Their log says which of their Parquet files
 * count, so the files alone would give deleted and rewritten rows too.
 */
final class LoggedTables {
  /** The folder of a table, and the name of its format. */
  record Table(Path folder, String format) {
    UserNotice refusal() {
      return failure(
          "table-with-log",
          "this is a table of ",
          format,
          ", whose log says which of its files count. Annals does not read the log, and the files"
              + " alone would give deleted and rewritten rows too. Export the table as plain"
              + " Parquet, or pass it over with --exclude");
    }
  }

  private static final String DELTA = "Delta Lake";
  private static final String HUDI = "Apache Hudi";
  private static final String ICEBERG = "Apache Iceberg";

  private final Map<Path, Optional<Table>> byFolder = new HashMap<>();

  /** Takes note of the tables in an archive. */
  void addAmong(List<SourceLocation> members) {
    for (SourceLocation member : members) {
      for (Path path = member.location();
          path.getParent() != null && !path.equals(member.file());
          path = path.getParent()) {
        String name = String.valueOf(path.getFileName());
        Path parent = path.getParent();
        if (name.equals("_delta_log") || name.equals(".hoodie")) {
          byFolder.put(
              parent, Optional.of(new Table(parent, name.equals(".hoodie") ? HUDI : DELTA)));
        } else if (name.matches(".*\\.metadata\\.json(\\.gz)?") && parent.endsWith("metadata")) {
          Path table = parent.resolve("..").normalize();
          byFolder.put(table, Optional.of(new Table(table, ICEBERG)));
        }
      }
    }
  }

  /** The table that a file or folder lies in. */
  Optional<Table> around(Path location) {
    Path folder = location.getParent();
    if (folder == null) {
      return Optional.empty();
    }
    Optional<Table> found = byFolder.get(folder);
    if (found == null) {
      found = format(folder).map(format -> new Table(folder, format)).or(() -> around(folder));
      byFolder.put(folder, found);
    }
    return found;
  }

  private static Optional<String> format(Path folder) {
    if (Files.isDirectory(folder.resolve("_delta_log"))) {
      return Optional.of(DELTA);
    }
    if (Files.isDirectory(folder.resolve(".hoodie"))) {
      return Optional.of(HUDI);
    }
    try (DirectoryStream<Path> versions =
        Files.newDirectoryStream(folder.resolve("metadata"), "*.metadata.json*")) {
      return versions.iterator().hasNext() && Files.isDirectory(folder.resolve("data"))
          ? Optional.of(ICEBERG)
          : Optional.empty();
    } catch (IOException noSuchFolder) {
      return Optional.empty();
    }
  }
}
