package dev.annals.internal.harmonise.update;

import com.google.gson.reflect.TypeToken;
import dev.annals.Notice;
import dev.annals.Summary;
import dev.annals.internal.base.io.FileFingerprint;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.store.files.ChangeStamps;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.RegisterOutcome;
import dev.annals.internal.store.files.StateFiles;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a build would say of each register if nothing changed, kept in {@code .annals/settled.json}
 * so that the next build need not work those dictionaries out again.
 *
 * <p>The file holds only while the program, the database and the store's own files are as they were
 * when it was written. A register's parts are compared by the update. Most notices are told once,
 * and only a repeated build shows which of them stand. So a register is entered after a build that
 * had no warning for it, or after one that only repeated the last.
 */
public final class SettledRegisters {
  private static final String FILE = "settled.json";

  /** What lies under {@code .annals} and has no bearing on a dictionary, or is checked anyway. */
  private static final Pattern UNSTAMPED =
      Pattern.compile(
          "logs|lock|work|spill-.*|figures|pending|deliveries|views|publishing.json|last-build.json|"
              + FILE);

  private record Standing(RegisterOutcome outcome, List<UserNotice> notices) {}

  private record Saved(String stamp, Map<String, Standing> registers) {}

  private final UpdateContext context;
  private final Path file;
  private final boolean applies;

  /** What the last build left, if nothing has touched the store since. */
  private final @Nullable Saved saved;

  private final NavigableMap<String, Standing> untold = new TreeMap<>();
  private final Set<String> repeated = new HashSet<>();

  /** Call before the database is opened. */
  public SettledRegisters(UpdateContext context, UpdateRequest request) {
    this.context = context;
    this.file = context.layout().state().resolve(FILE);
    this.applies =
        request.purpose() == UpdateRequest.Purpose.BUILD
            && request.edit() == null
            && context.inventory().foreignFiles().isEmpty();
    this.saved = applies && !context.relocations().hasChanged() ? read() : null;
  }

  /**
   * Whether the update can pass over a register whose views were made for its parts as they lie.
   */
  boolean passesOver(String register) {
    if (saved == null) {
      return false;
    }
    repeated.add(register);
    Standing standing = saved.registers().get(register);
    if (standing != null) {
      untold.put(register, standing);
    }
    return standing != null;
  }

  /** Tells of the registers that were passed over and sort before this one, or with null of all. */
  void tellBefore(@Nullable String register, SummaryBuilder summary) {
    Map<String, Standing> due = register == null ? untold : untold.headMap(register);
    for (Standing standing : due.values()) {
      summary.register(standing.outcome());
      standing.notices().forEach(summary::tell);
    }
    due.clear();
  }

  /** Call with what the update did, once the database is closed. */
  public void save(SummaryBuilder done) {
    List<UserNotice> notices = done.notices().stream().map(UserNotice.class::cast).toList();
    if (!applies
        || !done.failures().isEmpty()
        || notices.stream().anyMatch(one -> one.kind().equals(DatabaseUpdater.NOT_TIDIED))) {
      return;
    }
    Map<String, Standing> registers = new TreeMap<>();
    for (Summary.RegisterResult result : done.registers()) {
      List<UserNotice> own =
          notices.stream().filter(one -> one.subject().equals(result.name())).toList();
      if (repeated.contains(result.name())) {
        registers.put(result.name(), new Standing(RegisterOutcome.of(result), own));
      } else if (own.stream().noneMatch(one -> one.level() == Notice.Level.WARNING)) {
        registers.put(result.name(), new Standing(RegisterOutcome.of(result), List.of()));
      }
    }
    try {
      Saved now = stamp().map(stamp -> new Saved(stamp, registers)).orElse(null);
      if (now != null && !now.equals(saved)) {
        Files.writeString(file, PartProvenance.json(now));
      }
    } catch (IOException | UncheckedIOException e) {
      // The next build then works every dictionary out.
    }
  }

  private @Nullable Saved read() {
    try {
      return StateFiles.read(file, TypeToken.get(Saved.class))
          .filter(found -> found.registers() != null)
          .filter(isStamped(stamp()))
          .orElse(null);
    } catch (IOException | UncheckedIOException | NoticeException damaged) {
      return null;
    }
  }

  private static Predicate<Saved> isStamped(Optional<String> stamp) {
    return found -> stamp.isPresent() && stamp.get().equals(found.stamp());
  }

  /** Digests all that a dictionary depends on, but its parts. */
  private Optional<String> stamp() throws IOException {
    StoreLayout layout = context.layout();
    List<Object> facts = new ArrayList<>(List.of(context.options().strict()));
    for (Path entry : stampedFiles(layout.state())) {
      facts.add(entry);
      facts.add(
          entry.toString().endsWith(".json") ? FileFingerprint.of(entry) : StoredPart.stamp(entry));
    }
    return ChangeStamps.of(layout, facts);
  }

  private static List<Path> stampedFiles(Path state) throws IOException {
    List<Path> files = new ArrayList<>();
    try (DirectoryStream<Path> entries =
        Files.newDirectoryStream(
            state, entry -> !UNSTAMPED.matcher(entry.getFileName().toString()).matches())) {
      for (Path entry : entries) {
        try (Stream<Path> within = Files.walk(entry, FileVisitOption.FOLLOW_LINKS)) {
          within.filter(Files::isRegularFile).forEach(files::add);
        }
      }
    }
    Collections.sort(files);
    return files;
  }
}
