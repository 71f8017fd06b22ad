package dev.annals.internal.source.discover;

import static dev.annals.internal.base.message.UserNotice.warning;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.annals.AnnalsException;
import dev.annals.ReadOptions;
import dev.annals.internal.base.io.ExcludePatterns;
import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.fixed.LayoutFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives each file of fixed width its layout, and makes a source of each of its record types. */
final class LayoutPairing {
  private static final Pattern DELIMITED_HEADER =
      Pattern.compile("\\W{0,4}\\p{L}[^\\t;|,\\r\\n]*+[\\t;|,]\"?\\p{L}");
  private static final Pattern PADDING = Pattern.compile("  |\\d{6}");

  private final ReadOptions options;
  private final ExcludePatterns excludes;
  private final PlacingMemory memory;
  private final SummaryBuilder summary;
  private final Map<Path, List<Path>> folders = new HashMap<>();

  /** The layouts that some source has, by location. */
  private final Set<Path> used = new HashSet<>();

  LayoutPairing(
      ReadOptions options, ExcludePatterns excludes, PlacingMemory memory, SummaryBuilder summary) {
    this.options = options;
    this.excludes = excludes;
    this.memory = memory;
    this.summary = summary;
  }

  /**
   * The layout of a file: the one that the user names or has named, or else the best beside it. Two
   * equally good ones are both given, for its reader to refuse.
   */
  SasCatalogFinder.Beside of(SourceLocation data, List<SourceLocation> members) throws IOException {
    Optional<String> asked = ReadSettings.asked(options, data.path()).get(ReadSetting.LAYOUT);
    asked.ifPresent(
        layout -> memory.learn(PlacingMemory.LAYOUT, data.location().toString(), layout));
    Optional<Path> named =
        Optional.ofNullable(memory.rules().of(PlacingMemory.LAYOUT).get(data.location().toString()))
            .map(Path::of)
            .filter(Files::isRegularFile);
    List<SourceLocation> layouts =
        named.isPresent() ? List.of(SourceLocation.of(named.get())) : beside(data, members);
    List<String> fingerprints = new ArrayList<>();
    for (SourceLocation layout : layouts) {
      used.add(layout.location());
      fingerprints.add(layout.name() + " " + layout.fingerprint());
    }
    return layouts.isEmpty()
        ? SasCatalogFinder.Beside.NONE
        : new SasCatalogFinder.Beside(layouts, String.join(", ", fingerprints));
  }

  /** Whether the file is the layout of some source, or one that lost to a better. */
  boolean isLayout(Path location) {
    return used.contains(location);
  }

  Set<Path> used() {
    return used;
  }

  /** Whether the file cannot be read for want of a layout. */
  static boolean lacksLayout(FoundSource file) {
    return file.isFixedWidth() && file.catalogs().files().isEmpty();
  }

  /** Passes over the files that lack a layout, unless they are inputs or in the store. */
  List<FoundSource> withLayouts(List<FoundSource> files, List<Path> inputs) {
    List<FoundSource> lacking =
        files.stream()
            .filter(file -> lacksLayout(file) && !inputs.contains(file.path()))
            .filter(file -> !memory.has(file.location()) && !memory.hasSheetOf(file.location()))
            .toList();
    if (lacking.size() == files.size()) {
      // With nothing else to read, each is refused by its reader.
      return files;
    }
    if (!lacking.isEmpty()) {
      summary.tell(
          warning(
              "no-layout",
              "These files were not read, since no layout lies beside them. If they are of fixed"
                  + " width, name one with --layout: ",
              Phrases.some(lacking.stream().map(file -> file.path().toString()).toList())));
    }
    return files.stream().filter(file -> !lacking.contains(file)).toList();
  }

  /** The file itself, or each of its record types that is wanted. */
  List<FoundSource> sources(FoundSource file) {
    List<ChosenSheet> types;
    try {
      types = file.chosen() == null ? recordTypes(file) : List.of();
    } catch (IOException | AnnalsException reportedByItsReader) {
      return List.of(file);
    }
    Optional<String> wanted = file.askedSheet(options).filter(text -> !text.matches("(?i)all|\\*"));
    List<FoundSource> chosen =
        types.stream()
            .filter(type -> wanted.isEmpty() || type.isMeantBy(wanted))
            .map(file::sheet)
            .toList();
    List<FoundSource> known = chosen.stream().filter(type -> memory.has(type.location())).toList();
    if (chosen.isEmpty()) {
      return List.of(file);
    }
    return (file.askedSheet(options).isEmpty() && !known.isEmpty() ? known : chosen)
        .stream().filter(type -> !excludes.matches(type.path())).toList();
  }

  /** The record types of a hierarchical file, or none. */
  static List<ChosenSheet> recordTypes(FoundSource file) throws IOException {
    List<SourceLocation> layouts = file.catalogs().files();
    if (layouts.size() != 1) {
      return List.of();
    }
    SourceLocation layout = layouts.get(0);
    Path folder = Files.createTempDirectory("annals");
    try {
      SourceInput input =
          new SourceInput(layout.unpack(folder.resolve("layout")), layout.name(), List.of());
      List<String> names = LayoutFiles.recordTypes(input, file.holding().name());
      return IntStream.range(0, names.size())
          .mapToObj(i -> new ChosenSheet(names.get(i), i + 1, i == 0, true))
          .toList();
    } finally {
      FolderRemoval.delete(folder);
    }
  }

  private List<SourceLocation> beside(SourceLocation data, List<SourceLocation> members)
      throws IOException {
    List<Path> siblings = siblings(data, members);
    String stem = stem(data.location());
    List<SourceLocation> layouts = new ArrayList<>();
    for (Path file : siblings) {
      if (begins(file, stem)
          && rank(file, stem) >= 0
          && !excludes.matches(file)
          && !belongsToLonger(file, stem, siblings)) {
        SourceLocation layout =
            members.isEmpty()
                ? SourceLocation.of(file)
                : members.stream()
                    .filter(member -> member.location().equals(file))
                    .findFirst()
                    .orElseThrow();
        if (LayoutFiles.isLayout(layout.name(), layout.head(LayoutFiles.HEAD))) {
          layouts.add(layout);
        }
      }
    }
    if (layouts.isEmpty() || isDelimited(data)) {
      return List.of();
    }
    layouts.forEach(layout -> used.add(layout.location()));
    int best =
        layouts.stream().mapToInt(layout -> rank(layout.location(), stem)).min().orElseThrow();
    return layouts.stream().filter(layout -> rank(layout.location(), stem) == best).toList();
  }

  /** Archives also put a codebook beside a .txt that has a header and delimiters. */
  private static boolean isDelimited(SourceLocation data) throws IOException {
    String first =
        new String(data.head(LayoutFiles.HEAD), ISO_8859_1).lines().findFirst().orElse("");
    return FormatRegistry.extension(data.path()).equals(".txt")
        && DELIMITED_HEADER.matcher(first).lookingAt()
        && !PADDING.matcher(first).find();
  }

  /** The files of the data's folder that are layouts or data by their extension. */
  private List<Path> siblings(SourceLocation data, List<SourceLocation> members)
      throws IOException {
    Path folder = requireNonNull(data.location().getParent());
    if (!folders.containsKey(folder)) {
      try (Stream<Path> files =
          members.isEmpty() && Files.isReadable(folder)
              ? Files.list(folder).filter(Files::isRegularFile)
              : members.stream().map(SourceLocation::location)) {
        folders.put(
            folder,
            files
                .filter(file -> folder.equals(file.getParent()))
                .filter(file -> rank(file, "") >= 0 || FormatRegistry.takesLayout(file))
                .sorted()
                .toList());
      }
    }
    return requireNonNull(folders.get(folder));
  }

  /**
   * Whether the layout is rather that of another data file: {@code bef_new.dct} is not {@code
   * bef.dat}'s beside {@code bef_new.dat}.
   */
  private static boolean belongsToLonger(Path layout, String stem, List<Path> siblings) {
    return siblings.stream()
        .filter(FormatRegistry::takesLayout)
        .map(LayoutPairing::stem)
        .anyMatch(other -> other.length() > stem.length() && begins(layout, other));
  }

  /** {@code wave10.dct} does not begin with the stem {@code wave1}. */
  private static boolean begins(Path file, String stem) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    return !stem.isEmpty()
        && name.startsWith(stem)
        && name.length() > stem.length()
        && !(Character.isDigit(name.charAt(stem.length()))
            && Character.isDigit(stem.charAt(stem.length() - 1)));
  }

  /** Lower for a likelier layout, and negative for another kind of file. */
  private static int rank(Path file, String stem) {
    int kind = LayoutFiles.EXTENSIONS.indexOf(FormatRegistry.extension(file));
    return kind < 0 || stem(file).equals(stem) ? kind : kind + LayoutFiles.EXTENSIONS.size();
  }

  private static String stem(Path file) {
    return PathNaming.stem(file).toLowerCase(Locale.ROOT);
  }
}
