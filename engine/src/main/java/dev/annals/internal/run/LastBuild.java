package dev.annals.internal.run;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonIOException;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import com.google.gson.reflect.TypeToken;
import dev.annals.BuildOptions;
import dev.annals.Progress;
import dev.annals.SourceFile;
import dev.annals.Summary;
import dev.annals.internal.base.io.ExcludePatterns;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.store.files.ChangeStamps;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.RegisterOutcome;
import dev.annals.internal.store.files.RunLog;
import dev.annals.internal.store.files.StateFiles;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoreLock;
import dev.annals.internal.store.plan.PartPlan;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a build end at once where the last one had the same inputs and options, and no file among
 * the inputs or in the store has changed its name, size or time since.
 *
 * <p>What such a build says is kept in {@code .annals/last-build.json}. Most notices are told once,
 * and only a repeated build shows which of them stand. So after any other build that had something
 * to say, other than of the cells that it converted, the file has only the stamp, and the next
 * build goes the long way to find out.
 */
final class LastBuild {
  private static final String FILE = "last-build.json";

  /** What lies under {@code .annals} and has no bearing on a build. */
  private static final Pattern UNSTAMPED =
      Pattern.compile("logs|lock|work|spill-.*|figures|" + FILE);

  /** Deep enough for a part that waits to be published. */
  private static final int STORE_DEPTH = 5;

  /** The kinds of notice that depend on more than the stamp covers, or call for another try. */
  private static final Set<String> UNSETTLING =
      Set.of(
          "reading-outdated",
          "copy-missing",
          "not-tidied",
          "incomplete-log",
          "foreign-file",
          "broken-defined-table");

  /** Spells options by their fields, so that it misses none that is added later. */
  private static final Gson OPTIONS =
      new GsonBuilder()
          .enableComplexMapKeySerialization()
          .registerTypeHierarchyAdapter(Progress.class, LastBuild.<Progress>spelled(progress -> ""))
          .registerTypeHierarchyAdapter(Path.class, spelled(Path::toString))
          .registerTypeHierarchyAdapter(Charset.class, spelled(Charset::name))
          .registerTypeAdapter(
              Pattern.class, LastBuild.<Pattern>spelled(regex -> regex.flags() + " " + regex))
          .create();

  private record Unchanged(
      String file,
      String kind,
      String register,
      @Nullable Integer year,
      @Nullable String period,
      @Nullable String sheet,
      long bytes,
      long rows)
      implements SourceFile {
    static Unchanged of(Summary.SourceResult result) {
      SourceFile source = result.file();
      return new Unchanged(
          source.path().toString(),
          source.kind(),
          source.register(),
          source.year(),
          source.period(),
          source.sheet(),
          source.bytes(),
          result.rows());
    }

    @Override
    public Path path() {
      return Path.of(file);
    }
  }

  private record Said(
      List<Unchanged> sources, List<RegisterOutcome> registers, List<UserNotice> notices) {}

  private record Saved(String stamp, @Nullable Said said) {}

  private final StoreLayout layout;
  private final Path file;

  /** The options, and the inputs' files before they were searched. Null if they cannot be told. */
  private @Nullable List<Object> request;

  private @Nullable String stampAfter;
  private boolean isRepeated;
  private boolean searchSpoke;
  private final Set<String> ofConversion = new HashSet<>();

  LastBuild(StoreLayout layout) {
    this.layout = layout;
    this.file = layout.state().resolve(FILE);
  }

  /** Says and logs what the build would, and returns true, if there is nothing for it to do. */
  boolean repeat(List<Path> inputs, BuildOptions options, SummaryBuilder summary)
      throws IOException {
    request = describe(inputs, options);
    Saved saved = request == null ? null : read();
    if (saved == null) {
      return false;
    }
    try (StoreLock lock = StoreLock.acquire(layout)) {
      isRepeated = stamp().filter(stamp -> stamp.equals(saved.stamp())).isPresent();
      Said said = saved.said();
      if (!isRepeated || said == null) {
        return false;
      }
      said.sources()
          .forEach(source -> summary.source(source, Summary.Status.UNCHANGED, source.rows()));
      said.notices().forEach(summary::tell);
      said.registers().forEach(summary::register);
      new RunLog(layout, summary).close();
      return true;
    }
  }

  /** Takes note of the plans, and of whether finding or planning the sources has given a notice. */
  void planned(List<PartPlan> plans, SummaryBuilder summary) {
    searchSpoke = !summary.notices().isEmpty();
    // A layout may lie anywhere.
    if (plans.stream()
        .flatMap(part -> part.sources().stream())
        .anyMatch(source -> source.settings().has(ReadSetting.LAYOUT))) {
      request = null;
    }
  }

  /** Takes note of the warnings since the earlier ones. A build that converts nothing has none. */
  void converted(List<String> earlier, SummaryBuilder summary) {
    ofConversion.addAll(summary.warnings());
    earlier.forEach(ofConversion::remove);
  }

  /** Call once all is published, while the store is still locked. */
  void published() {
    stampAfter = stamp().orElse(null);
  }

  /** Call with the build's whole summary. */
  void save(SummaryBuilder summary) {
    List<UserNotice> notices = summary.notices().stream().map(UserNotice.class::cast).toList();
    if (stampAfter == null
        || !summary.failures().isEmpty()
        || notices.stream().map(UserNotice::kind).anyMatch(UNSETTLING::contains)) {
      return;
    }
    boolean onlyRepeated = isRepeated && summary.bytesWritten() == 0;
    Said said =
        new Said(
            summary.sources().stream()
                .map(Unchanged::of)
                .sorted(comparing(source -> new PartKey(source.register(), source.year())))
                .toList(),
            summary.registers().stream().map(RegisterOutcome::of).toList(),
            onlyRepeated ? notices : List.of());
    boolean isKnown =
        onlyRepeated || (!searchSpoke && ofConversion.containsAll(summary.warnings()));
    try {
      Files.writeString(file, PartProvenance.json(new Saved(stampAfter, isKnown ? said : null)));
    } catch (IOException e) {
      // The next build then goes the long way.
    }
  }

  private @Nullable Saved read() {
    try {
      return StateFiles.read(file, TypeToken.get(Saved.class)).orElse(null);
    } catch (IOException | NoticeException damaged) {
      return null;
    }
  }

  private @Nullable List<Object> describe(List<Path> inputs, BuildOptions options) {
    if (inputs.isEmpty()
        || options.dryRun()
        || Stream.of(options.plan(), options.recipe(), options.dictionary())
            .anyMatch(Optional::isPresent)
        || inputs.stream().anyMatch(input -> !Files.exists(input) || isInStore(input))) {
      return null;
    }
    ExcludePatterns excludes = new ExcludePatterns(options.excludes());
    Predicate<Path> isPassedOver = path -> isHidden(path) || excludes.matches(path);
    try {
      List<Object> facts =
          new ArrayList<>(List.of(OPTIONS.toJson(options), inputs, Path.of("").toAbsolutePath()));
      // The catalogs and layouts of a file that is named lie beside it.
      Set<Path> around = new LinkedHashSet<>();
      for (Path input : inputs) {
        if (Files.isDirectory(input)) {
          facts.add(
              list(
                  input,
                  Integer.MAX_VALUE,
                  isPassedOver.or(path -> Files.isDirectory(path) && isInStore(path))));
        } else {
          around.add(requireNonNull(input.toAbsolutePath().getParent()));
        }
      }
      for (Path folder : around) {
        facts.add(list(folder, 1, path -> false));
      }
      return facts;
    } catch (IOException | JsonIOException e) {
      return null;
    }
  }

  private Optional<String> stamp() {
    List<Object> given = request;
    Predicate<Path> isPassedOver =
        path ->
            layout.state().equals(path.getParent())
                ? UNSTAMPED.matcher(String.valueOf(path.getFileName())).matches()
                : isHidden(path) && !path.equals(layout.state());
    try {
      return given == null
          ? Optional.empty()
          : ChangeStamps.of(layout, List.of(given, list(layout.root(), STORE_DEPTH, isPassedOver)));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private boolean isInStore(Path path) {
    return StoreLayout.at(path).root().startsWith(layout.root());
  }

  private static boolean isHidden(Path path) {
    return String.valueOf(path.getFileName()).startsWith(".");
  }

  /** Lists the folders and files within one, with each file's size and time. */
  private static List<String> list(Path root, int depth, Predicate<Path> isPassedOver)
      throws IOException {
    List<String> lines = new ArrayList<>();
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        depth,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
              throws IOException {
            if (!folder.equals(root) && isPassedOver.test(folder)) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            // A store knows a source by its real folder, which changes when a link does.
            lines.add(folder + " " + folder.toRealPath());
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (!attributes.isDirectory() && !isPassedOver.test(file)) {
              long time = attributes.lastModifiedTime().to(TimeUnit.MICROSECONDS);
              lines.add(file + " " + attributes.size() + " " + time + " " + Files.isReadable(file));
            }
            return FileVisitResult.CONTINUE;
          }
        });
    Collections.sort(lines);
    return lines;
  }

  private static <T> JsonSerializer<T> spelled(Function<T, String> spelling) {
    return (value, type, context) -> new JsonPrimitive(spelling.apply(value));
  }
}
