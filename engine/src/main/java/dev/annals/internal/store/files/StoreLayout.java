package dev.annals.internal.store.files;

import dev.annals.AnnalsException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where things lie in a store.
 *
 * @param root absolute
 */
public record StoreLayout(Path root) {
  /** The version of the footers and the dictionary tables. */
  public static final int FORMAT_VERSION = 1;

  private static final String PART = "part-0.parquet";
  private static final String UNDATED = "year=__HIVE_DEFAULT_PARTITION__";
  private static final Pattern YEAR_FOLDER = Pattern.compile("year=(\\d{1,4})");

  /** The store at a path that need not exist yet. Links are resolved, so that it has one name. */
  public static StoreLayout at(Path path) {
    return new StoreLayout(real(path.toAbsolutePath()));
  }

  /** Refuses what a later release wrote. */
  public static void checkVersion(int version, Path written) {
    if (version > FORMAT_VERSION) {
      throw new AnnalsException(
          written
              + " has store format "
              + version
              + ", and this Annals reads up to "
              + FORMAT_VERSION
              + ". Use a newer Annals");
    }
  }

  public Path database() {
    return root.resolve("registers.duckdb");
  }

  public Path state() {
    return root.resolve(".annals");
  }

  /** Finished parts that wait until the database is held, laid out as the store is. */
  StoreLayout pending() {
    return new StoreLayout(state().resolve("pending"));
  }

  public boolean isPending(Path file) {
    return file.startsWith(pending().root());
  }

  /** The backup of the user's choices for a register. */
  public Path choices(String register) {
    return state().resolve("choices").resolve(register + ".json");
  }

  /**
   * Where a query may spill: inside the store, since the data is confidential. DuckDB makes the
   * folder if it needs it.
   */
  public @Nullable Path spill() {
    return Files.isWritable(state()) ? state().resolve("spill-" + UUID.randomUUID()) : null;
  }

  Path deliveries() {
    return state().resolve("deliveries");
  }

  /** All the rows of a source that its part does not hold as they came. */
  public Path setAside(String sourceId) {
    return deliveries().resolve(UUID.fromString(sourceId) + ".parquet");
  }

  /** Where a part belongs, which for an undated one depends on whether its register has years. */
  public Path part(PartKey key, boolean registerHasYears) {
    Path register = root.resolve(key.register());
    if (key.year() == null) {
      return (registerHasYears ? register.resolve(UNDATED) : register).resolve(PART);
    }
    return register.resolve("year=" + key.year()).resolve(PART);
  }

  /** The names of the folders that may be registers. */
  public List<String> registerFolders() throws IOException {
    return names(root).stream().filter(name -> !name.startsWith(".")).toList();
  }

  /** The files that lie where a register's parts would. */
  public Map<Path, PartKey> partFiles(String register) throws IOException {
    Map<Path, PartKey> files = new TreeMap<>();
    for (String name : names(root.resolve(register))) {
      Matcher year = YEAR_FOLDER.matcher(name);
      PartKey key = new PartKey(register, year.matches() ? Integer.valueOf(year.group(1)) : null);
      Path file = part(key, name.equals(UNDATED));
      if (Files.isRegularFile(file)) {
        files.put(file, key);
      }
    }
    return files;
  }

  private static List<String> names(Path folder) throws IOException {
    if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
    }
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      Path parent = path.getParent();
      return parent == null ? path : real(parent).resolve(path.getFileName()).normalize();
    }
  }
}
