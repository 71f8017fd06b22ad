package dev.annals.internal.source.discover;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Comparator.comparing;

import dev.annals.BuildOptions;
import dev.annals.internal.base.io.ExcludePatterns;
import dev.annals.internal.base.io.NaturalOrder;
import dev.annals.internal.base.io.PathSpellings;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.source.read.SettingGroup;
import dev.annals.internal.source.read.SourceFormat;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One search of files, folders and archives for the files that Annals can read. */
final class FileSearch {
  private static final Comparator<Path> SHALLOW_FIRST =
      comparing(Path::getNameCount).thenComparing(Path::toString, NaturalOrder.NAMES);

  private final SasCatalogFinder catalogs;
  private final LayoutPairing layouts;
  private final ExcludePatterns excludes;
  private final Predicate<Path> isOutput;
  private final SummaryBuilder summary;
  private final PathSpellings spellings = new PathSpellings();
  private final Map<Path, FoundSource> found = new LinkedHashMap<>();
  private final SortedMap<String, Integer> otherKinds = new TreeMap<>();
  private final LoggedTables logged = new LoggedTables();
  private final Set<LoggedTables.Table> refused = new LinkedHashSet<>();

  FileSearch(
      BuildOptions options,
      Predicate<Path> isOutput,
      PlacingMemory memory,
      SummaryBuilder summary) {
    this.excludes = new ExcludePatterns(options.excludes());
    this.catalogs = new SasCatalogFinder(excludes);
    this.layouts = new LayoutPairing(options.reading(), excludes, memory, summary);
    Optional<Path> workbook = options.dictionary().map(file -> file.toAbsolutePath().normalize());
    this.isOutput =
        isOutput.or(path -> workbook.equals(Optional.of(path.toAbsolutePath().normalize())));
    this.summary = summary;
  }

  ExcludePatterns excludes() {
    return excludes;
  }

  /** Returns the files among the inputs, and gives each of fixed width its layout. */
  List<FoundSource> searchWithLayouts(List<Path> inputs) {
    return layouts.withLayouts(searchAll(inputs), inputs);
  }

  /** Returns every readable file in a folder, also where it has a better twin. */
  List<FoundSource> list(Path folder) {
    add(folder);
    dropLayouts();
    found.values().removeIf(LayoutPairing::lacksLayout);
    if (found.isEmpty()) {
      refuseLoggedTables();
    }
    return List.copyOf(found.values());
  }

  /** Returns the files among the inputs. */
  List<FoundSource> searchAll(List<Path> inputs) {
    inputs.forEach(this::search);
    dropLayouts();
    refuseLoggedTables();
    return withoutWorseTwins();
  }

  /** The sources in a file: the file itself, or some of its sheets or record types. */
  Stream<FoundSource> parts(FoundSource file, SheetSources sheets) {
    return (file.isFixedWidth() ? layouts.sources(file) : sheets.of(file)).stream();
  }

  /** A layout is neither a source nor a file of another kind that was not read. */
  private void dropLayouts() {
    found.values().removeIf(file -> layouts.isLayout(file.location()));
    for (Path layout : layouts.used()) {
      otherKinds.computeIfPresent(
          FormatRegistry.extension(layout), (kind, count) -> count == 1 ? null : count - 1);
    }
  }

  private void refuseLoggedTables() {
    refused.forEach(table -> summary.fail(table.folder(), table.refusal()));
  }

  private void search(Path input) {
    int failures = summary.failures().size();
    if (add(input) == 0 && summary.failures().size() == failures && !excludes.matches(input)) {
      summary.fail(
          input,
          failure(
              "no-source", "no source was found here. Annals reads ", FormatRegistry.extensions()));
    }
  }

  /** Adds the sources in a file, folder or archive, and returns how many there are. */
  private int add(Path input) {
    List<Path> files = new ArrayList<>();
    try {
      if (SheetSources.isSheet(input)) {
        Optional<FoundSource> sheet = SourceFinder.at(input);
        sheet.ifPresent(source -> found.putIfAbsent(spellings.unified(source.location()), source));
        return sheet.isPresent() ? 1 : 0;
      }
      if (ZipArchives.around(input).isPresent()) {
        return addMembers(ZipArchives.around(input).orElseThrow(), input, input);
      }
      if (Files.readAttributes(input, BasicFileAttributes.class).isDirectory()) {
        Files.walkFileTree(
            input,
            Set.of(FileVisitOption.FOLLOW_LINKS),
            Integer.MAX_VALUE,
            new Walker(input, files));
      } else if (!excludes.matches(input) && !isOutput.test(input)) {
        files.add(input);
      }
    } catch (IOException | UnreadableSource e) {
      summary.fail(input, e);
    }
    files.sort(SHALLOW_FIRST);
    int count = 0;
    for (Path file : files) {
      try {
        count +=
            ZipArchives.isArchive(file)
                ? addMembers(file, file, input)
                : addSource(SourceLocation.of(file), List.of(), input);
      } catch (IOException | UnreadableSource e) {
        summary.fail(file, e);
      }
    }
    return count;
  }

  /** Adds those of an archive's files that lie at or under a path in it. */
  private int addMembers(Path archive, Path within, Path input) throws IOException {
    List<SourceLocation> members =
        ZipArchives.members(archive).stream()
            .map(SourceLocation.of(archive)::holding)
            .sorted(comparing(SourceLocation::path, SHALLOW_FIRST))
            .toList();
    logged.addAmong(members);
    int count = 0;
    for (SourceLocation member : members) {
      Path path = member.path();
      boolean passedOver =
          Stream.iterate(path, above -> !above.equals(archive), Path::getParent)
              .anyMatch(this::isPassedOver);
      if (path.startsWith(within) && !passedOver && isSource(path)) {
        count += addSource(member, members, input);
      }
    }
    return count;
  }

  private int addSource(SourceLocation location, List<SourceLocation> members, Path input)
      throws IOException {
    Path path = location.path();
    SourceFormat format =
        FormatRegistry.require(DataSetFiles.isBareParquet(path) ? Path.of(".parquet") : path);
    if (!path.equals(input)) {
      if (ProseFiles.isProse(location)) {
        otherKinds.merge(location.name(), 1, Integer::sum);
        return 0;
      }
      Optional<LoggedTables.Table> table = logged.around(location.location());
      if (table.isPresent()) {
        refused.add(table.get());
        return 1;
      }
    }
    SourceName name =
        SourceName.of(path.toAbsolutePath().normalize(), input.toAbsolutePath().normalize());
    SasCatalogFinder.Beside beside = SasCatalogFinder.Beside.NONE;
    if (FormatRegistry.takesLayout(path)) {
      beside = layouts.of(location, members);
      format = beside.files().isEmpty() ? format : FormatRegistry.FIXED_WIDTH;
    } else if (format.settings().contains(SettingGroup.CATALOGS)) {
      beside = catalogs.of(location, members);
    }
    found.putIfAbsent(
        spellings.unified(location.location()),
        new FoundSource(location, format, name.placement(), beside, name, null));
    return 1;
  }

  /** Whether Annals reads such a file. If not, its kind is counted for the summary. */
  private boolean isSource(Path file) {
    if (FormatRegistry.of(file).isPresent() || DataSetFiles.isBareParquet(file)) {
      return true;
    }
    if (!SasCatalogFinder.isCatalog(file)) {
      String extension = FormatRegistry.extension(file);
      String kind = extension.isEmpty() ? "without an extension" : extension;
      otherKinds.merge(kind, 1, Integer::sum);
    }
    return false;
  }

  /** Hidden files, the lock files of Office, the markers of Spark, and what the user excludes. */
  private boolean isPassedOver(Path path) {
    String name = String.valueOf(path.getFileName());
    return excludes.matches(path)
        || name.startsWith(".")
        || name.startsWith("~$")
        || DataSetFiles.isMarker(name)
        || isOutput.test(path);
  }

  void tellWhatWasSkipped() {
    for (String glob : excludes.unmatched()) {
      summary.tell(
          warning(
              "idle-option", "--exclude ", glob, " matches no file or folder that was searched"));
    }
    if (!otherKinds.isEmpty()) {
      summary.tell(
          note(
              "other-files",
              "Files of other kinds were not read: "
                  + Phrases.some(
                      otherKinds.entrySet().stream()
                          .map(kind -> kind.getValue() + " " + kind.getKey())
                          .toList())));
    }
  }

  private List<FoundSource> withoutWorseTwins() {
    List<FoundSource> best = new ArrayList<>();
    Map<String, List<FoundSource>> byIdentity = new LinkedHashMap<>();
    for (FoundSource source : found.values()) {
      byIdentity
          .computeIfAbsent(
              FoundSource.identity(spellings.unified(source.location())), key -> new ArrayList<>())
          .add(source);
    }
    for (List<FoundSource> twins : byIdentity.values()) {
      FoundSource chosen = Collections.min(twins, comparing(FoundSource::rank));
      best.add(chosen);
      twins.stream()
          .filter(twin -> !twin.equals(chosen))
          .forEach(twin -> summary.tell(SourceFinder.betterTwin(twin, chosen.location())));
    }
    return best;
  }

  private final class Walker extends SimpleFileVisitor<Path> {
    private final Path root;
    private final List<Path> files;

    Walker(Path root, List<Path> files) {
      this.root = root;
      this.files = files;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
      return !folder.equals(root) && isPassedOver(folder)
          ? FileVisitResult.SKIP_SUBTREE
          : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
      if (!isPassedOver(file) && (ZipArchives.isArchive(file) || isSource(file))) {
        files.add(file);
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException cause) {
      if (!(cause instanceof FileSystemLoopException) && !isPassedOver(file)) {
        summary.fail(file, cause);
      }
      return FileVisitResult.CONTINUE;
    }
  }
}
