package dev.annals.internal.source.discover;

import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;
import static dev.annals.internal.source.discover.PlacingMemory.EXCLUDE;
import static dev.annals.internal.source.discover.PlacingMemory.SHEET;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.internal.base.io.ExcludePatterns;
import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.source.read.SettingGroup;
import dev.annals.internal.source.read.SourceFormat;
import dev.annals.internal.source.read.StreamCompression;
import dev.annals.internal.source.read.rows.RowFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Makes sources of the sheets of a workbook. The path of a sheet goes on from its workbook's, as
 * that of a file in an archive does.
 */
final class SheetSources {
  /** Words that spreadsheets and their users put in any sheet's name, with a number. */
  private static final Pattern FILLER =
      Pattern.compile(
          "(?iu)^(sheet|hoja|tabelle|feuille|feuil|ark|blad|foglio|planilha|folha|taul|arkusz|list"
              + "|data|datos|dados|daten|donn\u00e9es|dati|year|a\u00f1o|ano|anno|ann\u00e9e|jahr|jaar|\u00e5r|aar|[fcs]y)(?![\\p{L}])[-_."
              + " ]*(\\d{1,2}$|$|(?=\\d{4}))");

  /** The names of sheets that describe a workbook's tables. */
  private static final Pattern FRONT_MATTER =
      Pattern.compile(
          "(?iu)cover( ?(sheet|page))?|front ?page|title( page)?|(table of"
              + " )?contents?|toc|index|summary|structure|(foot)?notes?|read"
              + " ?me|about|info(rmation)?|introduction|metadata|definitions|terms and"
              + " conditions|related publications"
              + "|inhalt(sverzeichnis)?|titel(blatt)?|impressum|sommaire|[i\u00ed]ndice|notas|indhold|forside|inhoud|toelichting");

  private static final int FEWEST_MONTHS = 3;

  /** The sheets of a file, and those of them that are visible and hold anything. */
  private record Contents(List<ChosenSheet> all, List<ChosenSheet> shown) {
    Optional<ChosenSheet> named(String wanted) {
      return Stream.concat(
              all.stream().filter(sheet -> sheet.name().strip().equalsIgnoreCase(wanted.strip())),
              all.stream().filter(sheet -> sheet.isMeantBy(Optional.of(wanted))))
          .findFirst();
    }
  }

  private final BuildOptions options;
  private final PlacingMemory memory;
  private final ExcludePatterns excludes;
  private final SummaryBuilder summary;

  SheetSources(
      BuildOptions options,
      PlacingMemory memory,
      ExcludePatterns excludes,
      SummaryBuilder summary) {
    this.options = options;
    this.memory = memory;
    this.excludes = excludes;
    this.summary = summary;
  }

  /** Whether the path leads into a workbook or a transport file. */
  static boolean isSheet(Path path) {
    Path parent = path.getParent();
    return parent != null
        && (FormatRegistry.of(parent).filter(SheetSources::hasSheets).isPresent()
            || FormatRegistry.takesLayout(parent))
        && !Files.isDirectory(parent);
  }

  /** What a sheet's name says of its register and year: nothing, for {@code Sheet1}. */
  static String telling(String name) {
    return FILLER.matcher(name).replaceFirst("");
  }

  /** The sheet that the last element of a path names. */
  static Optional<FoundSource> at(FoundSource file, Path sheetPath) throws IOException {
    if (FormatRegistry.takesLayout(file.path())) {
      // Its layout may be one that only the store remembers, so its reader checks the name.
      return Optional.of(
          file.sheet(new ChosenSheet(String.valueOf(sheetPath.getFileName()), 0, false, true)));
    }
    return contents(file, Optional.empty()).all().stream()
        .filter(sheet -> sheet.fileName().equals(String.valueOf(sheetPath.getFileName())))
        .findFirst()
        .map(file::sheet);
  }

  /** The source that a plan's row means. Without a sheet, that is as a rule the file itself. */
  FoundSource planned(FoundSource file, String wanted) throws IOException {
    if (wanted.isEmpty()
        && (file.chosen() != null
            || !hasSheets(file.format())
            || memory.has(file.location())
            || !memory.hasSheetOf(file.location()))) {
      return file;
    }
    Contents contents = contents(file, memory.scratch());
    Optional<String> name =
        wanted.isEmpty() ? file.askedSheet(options.reading()) : Optional.of(wanted);
    return name.map(contents::named)
        .orElseGet(() -> contents.shown().stream().findFirst())
        .map(file::sheet)
        .orElseThrow(
            () ->
                new UnreadableSource(
                    "it has no sheet " + name.orElse("with any cell"),
                    contents.all().isEmpty() ? "" : ". It has " + names(contents.all())));
  }

  /** The sources in a file: the file itself, or some of its sheets. */
  List<FoundSource> of(FoundSource file) {
    if (!hasSheets(file.format()) || file.chosen() != null) {
      return List.of(file);
    }
    Optional<String> wanted = file.askedSheet(options.reading());
    boolean asksAll = wanted.filter(ChosenSheet::meansAll).isPresent();
    boolean hasSome = memory.hasSheetOf(file.location());
    boolean staysWhole = wanted.isEmpty() && !hasSome && memory.has(file.location());
    boolean recallsAll = wanted.isEmpty() && memory.rules().of(SHEET).containsKey(file.register());
    boolean mayNameYears = !(file.format() instanceof RowFormat) && options.yearPattern().isEmpty();
    if (staysWhole || !(asksAll || recallsAll || hasSome || mayNameYears)) {
      return List.of(file);
    }
    Contents contents;
    try {
      contents = contents(file, memory.scratch());
    } catch (IOException | AnnalsException reportedByItsReader) {
      return List.of(file);
    }
    Optional<ChosenSheet> named = wanted.flatMap(contents::named);
    if (named.isPresent()) {
      boolean isOwn = hasSome || (mayNameYears && givesYear(named.get(), contents, file));
      return List.of(isOwn ? file.sheet(named.get()) : file);
    }
    if (contents.shown().isEmpty() || (wanted.isPresent() && !asksAll)) {
      return List.of(file);
    }
    if (asksAll || recallsAll) {
      return every(file, contents, asksAll);
    }
    return hasSome ? known(file, contents) : List.of(first(file, contents));
  }

  private List<FoundSource> every(FoundSource file, Contents contents, boolean asked) {
    ChosenSheet first = contents.shown().get(0);
    if (contents.shown().size() == 1
        && !memory.hasSheetOf(file.location())
        && !givesYear(first, contents, file)) {
      return List.of(file.sheet(new ChosenSheet(first.name(), first.number(), true, false)));
    }
    memory.learn(SHEET, file.register(), "all");
    List<ChosenSheet> others =
        contents.all().stream().filter(sheet -> !contents.shown().contains(sheet)).toList();
    if (asked && !others.isEmpty()) {
      summary.tell(
          note("sheets-passed-over", "these sheets are hidden or empty: ", names(others))
              .about(file.path()));
    }
    return contents.shown().stream()
        .map(file::sheet)
        .filter(sheet -> !isExcluded(sheet.path()))
        .map(sheet -> sheet.placed(sheet.placement().moving(asked)))
        .toList();
  }

  /** A glob that passes over a sheet is remembered with {@code --sheet all}. */
  private boolean isExcluded(Path sheet) {
    if (excludes.matches(sheet)) {
      options.excludes().stream()
          .filter(glob -> new ExcludePatterns(List.of(glob)).matches(sheet))
          .forEach(glob -> memory.learn(EXCLUDE, glob, "sheets"));
    }
    return new ExcludePatterns(List.copyOf(memory.rules().of(EXCLUDE).keySet())).matches(sheet);
  }

  private List<FoundSource> known(FoundSource file, Contents contents) {
    List<ChosenSheet> unread =
        series(contents).stream()
            .filter(sheet -> !memory.has(file.sheet(sheet).location()))
            .toList();
    if (!unread.isEmpty() && !memory.has(file.location())) {
      summary.tell(
          note(
                  "sheets-not-read",
                  "the store lacks its sheets ",
                  names(unread),
                  ". --sheet all adds them")
              .about(file.path()));
    }
    return Stream.concat(Stream.of(file), contents.all().stream().map(file::sheet))
        .filter(source -> memory.has(source.location()))
        .toList();
  }

  /** The first sheet, with the command that reads the others if they continue its series. */
  private FoundSource first(FoundSource file, Contents contents) {
    ChosenSheet first = contents.shown().get(0);
    List<ChosenSheet> series = series(contents);
    if (!series.isEmpty()) {
      summary.tell(
          warning(
                  "sheets-by-year",
                  "only its sheet " + first.name() + " was read, though it has one for each of ",
                  names(series),
                  ". --sheet all makes each a source")
              .about(file.path())
              .withRemedy(reading(series, file, contents)));
    } else if (isFrontMatter(first)) {
      tellOfTables(file, contents);
    }
    return givesYear(first, contents, file) ? file.sheet(first) : file;
  }

  private void tellOfTables(FoundSource file, Contents contents) {
    List<ChosenSheet> tables =
        contents.shown().stream().filter(sheet -> !isFrontMatter(sheet)).toList();
    if (!tables.isEmpty()) {
      summary.tell(
          warning(
                  "front-sheet",
                  "its first sheet, "
                      + contents.shown().get(0).name()
                      + ", looks like a cover. The data may be in ",
                  names(tables))
              .about(file.path())
              .withRemedy(
                  tables.size() == 1
                      ? new String[] {"--sheet", tables.get(0).name()}
                      : reading(tables, file, contents)));
    }
  }

  private static boolean isFrontMatter(ChosenSheet sheet) {
    return FRONT_MATTER.matcher(sheet.name().replace('_', ' ').strip()).matches();
  }

  /** The flags that make a source of each of these sheets, and of no other. */
  private static String[] reading(List<ChosenSheet> wanted, FoundSource file, Contents contents) {
    List<String> flags =
        new ArrayList<>(List.of("--sheet", contents.named("all").isPresent() ? "*" : "all"));
    contents.shown().stream()
        .filter(sheet -> !wanted.contains(sheet))
        .forEach(sheet -> flags.addAll(List.of("--exclude", glob(file, sheet))));
    return flags.toArray(String[]::new);
  }

  /** A lone sheet called 2017 in bef2018.xlsx is more likely a name left over from last year. */
  private static boolean givesYear(ChosenSheet sheet, Contents contents, FoundSource file) {
    String name = telling(sheet.name());
    return YearInName.of(name).isPresent()
        && (series(contents).contains(sheet)
            || (contents.shown().size() == 1
                && file.year() == null
                && YearInName.whole(name, ShortRanges.UNLESS_A_MONTH).isPresent()));
  }

  /** The sheets that are named by year, or else by month, if there are several. */
  private static List<ChosenSheet> series(Contents contents) {
    List<ChosenSheet> dated =
        contents.shown().stream().filter(sheet -> YearInName.of(sheet.name()).isPresent()).toList();
    long dates =
        dated.stream()
            .map(sheet -> YearInName.of(sheet.name()).orElseThrow().elsewhere())
            .distinct()
            .count();
    if (dates > 1) {
      // A sheet such as "Change 2007-2018" sums up those of the single years.
      List<ChosenSheet> single =
          dated.stream()
              .filter(sheet -> !YearInName.of(sheet.name()).orElseThrow().isRange())
              .toList();
      return single.size() * 2 > dated.size() ? single : dated;
    }
    List<ChosenSheet> months =
        contents.shown().stream()
            .filter(sheet -> PeriodWord.in(sheet.name()).filter(PeriodWord::isPlain).isPresent())
            .toList();
    return months.size() >= FEWEST_MONTHS ? months : List.of();
  }

  private static String glob(FoundSource file, ChosenSheet sheet) {
    String name = String.valueOf(file.path().getFileName());
    return "*"
        + name.substring(name.lastIndexOf('.'))
        + "/"
        + sheet.fileName().replaceAll("[\\[\\]{}]", "?");
  }

  private static Contents contents(FoundSource file, Optional<Path> scratch) throws IOException {
    if (file.isFixedWidth()) {
      List<ChosenSheet> types = LayoutPairing.recordTypes(file);
      return new Contents(types, types);
    }
    List<ChosenSheet> all = new ArrayList<>();
    List<ChosenSheet> shown = new ArrayList<>();
    for (SourceFormat.SheetEntry entry : entries(file, scratch)) {
      all.add(
          new ChosenSheet(entry.name(), all.size() + 1, entry.isShown() && shown.isEmpty(), true));
      if (entry.isShown()) {
        shown.add(all.get(all.size() - 1));
      }
    }
    return new Contents(all, shown);
  }

  private static List<SourceFormat.SheetEntry> entries(FoundSource file, Optional<Path> scratch)
      throws IOException {
    if (!hasSheets(file.format())) {
      return List.of();
    }
    if (!file.holding().isPacked()
        && StreamCompression.ofContent(file.holding().file()).isEmpty()) {
      return file.format().sheets(file.holding().file());
    }
    // Only its owner can open either folder.
    Path folder =
        scratch.isPresent()
            ? Files.createTempDirectory(Files.createDirectories(scratch.get()), "sheets")
            : Files.createTempDirectory("annals");
    try {
      Path unpacked = file.holding().unpack(folder.resolve("unpacked"));
      return file.format().sheets(plain(unpacked, folder.resolve("plain")));
    } finally {
      FolderRemoval.delete(folder);
    }
  }

  /** R compresses its files without saying so in their names. */
  private static Path plain(Path file, Path scratch) throws IOException {
    Optional<StreamCompression> compression = StreamCompression.ofContent(file);
    if (compression.isEmpty()) {
      return file;
    }
    try (InputStream in = Files.newInputStream(file)) {
      compression.get().unpack(in, Files.size(file), scratch);
    }
    return scratch;
  }

  private static boolean hasSheets(SourceFormat format) {
    return format.settings().contains(SettingGroup.SHEET);
  }

  private static String names(List<ChosenSheet> sheets) {
    return Phrases.some(sheets.stream().map(ChosenSheet::name).toList());
  }
}
