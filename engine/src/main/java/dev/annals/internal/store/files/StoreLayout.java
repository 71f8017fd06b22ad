package dev.annals.internal.store.files;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.AnnalsException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.ShellCommands;
import dev.annals.internal.base.message.UserNotice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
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
  public static final int FORMAT_VERSION = 2;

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

  /** The record of a publication that has begun, which exists until it is finished. */
  public Path journal() {
    return state().resolve("publishing.json");
  }

  /** The command that finishes whatever waits, for a message. */
  public String buildCommand() {
    return ShellCommands.command(List.of("build", "-o", root.toString()));
  }

  /** Finished parts that wait to be published, laid out as the store is. */
  StoreLayout pending() {
    return new StoreLayout(state().resolve("pending"));
  }

  public boolean isPending(Path file) {
    return file.startsWith(pending().root());
  }

  public Path waitingPart(PartKey key) {
    return pending().part(key, false);
  }

  public List<PartKey> waitingParts() throws IOException {
    List<PartKey> keys = new ArrayList<>();
    for (String register : pending().registerFolders()) {
      keys.addAll(pending().partFiles(register).values());
    }
    return keys;
  }

  /** Warns that results lack the parts that wait, if any do. */
  public Optional<UserNotice> waitingNotice() throws IOException {
    return waitingNotice(register -> true);
  }

  /** As {@link #waitingNotice()}, for the parts of some registers. */
  public Optional<UserNotice> waitingNotice(Predicate<String> registers) throws IOException {
    List<PartKey> waiting =
        new ArrayList<>(Files.isReadable(pending().root()) ? waitingParts() : List.of());
    waiting.removeAll(PublishJournal.read(this).incoming());
    waiting.removeIf(key -> !registers.test(key.register()));
    return waiting.isEmpty()
        ? Optional.empty()
        : Optional.of(
            warning(
                "parts-waiting",
                "the store still gives its earlier rows: a new version of ",
                Phrases.some(waiting.stream().map(PartKey::toString).toList()),
                " is converted but not published. Unless a build is running, run ",
                buildCommand()));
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

  /** The whole copy of a source that its part holds only some of, whether or not it still waits. */
  public Path setAside(String sourceId) {
    return Files.exists(waitingCopy(sourceId)) ? waitingCopy(sourceId) : publishedCopy(sourceId);
  }

  public Path waitingCopy(String sourceId) {
    return pending().publishedCopy(sourceId);
  }

  Path publishedCopy(String sourceId) {
    return state().resolve("deliveries").resolve(UUID.fromString(sourceId) + ".parquet");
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

  /** The name of the register that a user gave in any letter case. Refuses if there is none. */
  public String registerNamed(String name) {
    try {
      for (String spelling : List.of(name, name.toLowerCase(Locale.ROOT))) {
        if (registerFolders().contains(spelling) && !partFiles(spelling).isEmpty()) {
          return spelling;
        }
      }
      Set<String> registers = PartInventory.published(this).byRegister().keySet();
      if (registers.isEmpty()) {
        throw notAStore();
      }
      return registers.stream()
          .filter(name::equalsIgnoreCase)
          .findFirst()
          .orElseThrow(
              () ->
                  new AnnalsException(
                      root + " has no register " + name + ". It has " + Phrases.some(registers)));
    } catch (IOException e) {
      throw Phrases.about(root, e);
    }
  }

  /** The error for a folder in which a command finds no parts. */
  public AnnalsException notAStore() {
    return new AnnalsException(root + " is not a store. Make one with annals build");
  }

  /**
   * The files that lie where a register's parts would, or that may, in a folder that cannot be
   * read.
   */
  public Map<Path, PartKey> partFiles(String register) throws IOException {
    Map<Path, PartKey> files = new TreeMap<>();
    for (String name : names(root.resolve(register))) {
      Matcher year = YEAR_FOLDER.matcher(name);
      PartKey key = new PartKey(register, year.matches() ? Integer.valueOf(year.group(1)) : null);
      Path file = part(key, name.equals(UNDATED));
      if (Files.isRegularFile(file)
          || ((year.matches() || name.equals(UNDATED))
              && isUnreadable(root.resolve(register).resolve(name)))) {
        files.put(file, key);
      }
    }
    return files;
  }

  private static boolean isUnreadable(Path folder) {
    try {
      return names(folder).contains(PART) && !Files.exists(folder.resolve(PART));
    } catch (IOException e) {
      return true;
    }
  }

  /**
   * Fails for a folder that cannot be read, such as a link to a disk that is away: it is not empty.
   */
  private static List<String> names(Path folder) throws IOException {
    if (Files.notExists(folder, LinkOption.NOFOLLOW_LINKS) || Files.isRegularFile(folder)) {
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
