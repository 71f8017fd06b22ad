package dev.annals.internal.source.discover;

import static dev.annals.internal.base.message.UserNotice.note;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.internal.base.io.WindowsPaths;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.sql.dictionary.Part;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the sources among files and folders, and the register and year of each. */
public final class SourceFinder {
  private SourceFinder() {}

  /**
   * The sources of a run, in the order in which they count as added: that of the inputs, and within
   * one, shallow folders before deep ones.
   *
   * @param isOutput tells the store's own files and folders, which are never sources
   */
  public static List<FoundSource> find(
      List<Path> inputs, BuildOptions options, Predicate<Path> isOutput, SummaryBuilder summary) {
    return find(inputs, options, isOutput, PlacingMemory.none(), summary);
  }

  /** As the other {@code find}, for a store that may remember where sources belong. */
  public static List<FoundSource> find(
      List<Path> inputs,
      BuildOptions options,
      Predicate<Path> isOutput,
      PlacingMemory memory,
      SummaryBuilder summary) {
    FileSearch finder = new FileSearch(options, isOutput, memory, summary);
    SheetSources sheets = new SheetSources(options, memory, finder.excludes(), summary);
    List<FoundSource> files =
        LeftOutSources.drop(finder.searchWithLayouts(inputs), inputs, memory, summary);
    List<FoundSource> sources =
        files.stream()
            .flatMap(file -> finder.parts(file, sheets))
            .collect(
                toMap(
                    FoundSource::location,
                    source -> source,
                    (one, again) -> one,
                    LinkedHashMap::new))
            .values()
            .stream()
            .toList();
    finder.tellWhatWasSkipped();
    options.excludes().stream()
        .filter(glob -> !finder.excludes().unmatched().contains(glob))
        .forEach(glob -> memory.learn(PlacingMemory.EXCLUDED, glob, ""));
    return new SourcePlacer(options, memory, summary).place(sources);
  }

  /** The files among the inputs, each placed by its own path. No workbook is opened. */
  public static List<FoundSource> files(
      List<Path> inputs, BuildOptions options, Predicate<Path> isOutput, SummaryBuilder summary) {
    FileSearch finder = new FileSearch(options, isOutput, PlacingMemory.none(), summary);
    List<FoundSource> files = finder.searchAll(inputs);
    finder.tellWhatWasSkipped();
    return files;
  }

  /** Every readable file, by register and year. */
  public static List<FoundSource> list(Path folder) {
    return list(folder, false);
  }

  /** As {@link #list}, with the sheets that a build would make sources of. */
  public static List<FoundSource> listWithSheets(Path folder) {
    return list(folder, true);
  }

  private static List<FoundSource> list(Path folder, boolean opensWorkbooks) {
    SummaryBuilder summary = new SummaryBuilder();
    BuildOptions options = BuildOptions.defaults();
    FileSearch finder = new FileSearch(options, path -> false, PlacingMemory.none(), summary);
    List<FoundSource> files = finder.list(folder);
    SummaryBuilder.throwIfAny(summary.failures());
    PlacingMemory memory = PlacingMemory.none();
    SheetSources sheets = new SheetSources(options, memory, finder.excludes(), summary);
    List<FoundSource> sources =
        files.stream()
            .flatMap(file -> opensWorkbooks ? finder.parts(file, sheets) : Stream.of(file))
            .toList();
    return new SourcePlacer(options, memory, summary)
        .place(sources).stream()
            .sorted(
                comparing(FoundSource::register).thenComparing(FoundSource::year, Part.YEAR_ORDER))
            .toList();
  }

  /** The source in a file, or in an archive that holds one. */
  public static FoundSource one(Path file) {
    if (Files.isDirectory(file)) {
      throw new AnnalsException(
          file + ": this is a folder. Name one file, or see the folder's files with annals list");
    }
    SummaryBuilder summary = new SummaryBuilder();
    List<FoundSource> sources =
        files(List.of(file), BuildOptions.defaults(), path -> false, summary);
    SummaryBuilder.throwIfAny(summary.failures());
    if (sources.size() > 1) {
      throw new AnnalsException(
          file
              + " holds several sources. Name one: "
              + Phrases.some(sources.stream().map(source -> source.path().toString()).toList()));
    }
    return sources.get(0);
  }

  /** The source at a location, if one is still there. */
  public static Optional<FoundSource> at(Path location) throws IOException {
    if (SheetSources.isSheet(location)) {
      Optional<FoundSource> file = at(requireNonNull(location.getParent()));
      return file.isEmpty() ? file : SheetSources.at(file.get(), location);
    }
    Optional<Path> archive = ZipArchives.around(location);
    boolean there =
        archive.isPresent()
            ? ZipArchives.members(archive.get()).stream()
                .anyMatch(
                    member ->
                        archive
                            .get()
                            .resolve(WindowsPaths.fromSlashes(member.name()))
                            .equals(location))
            : Files.exists(location);
    return there ? Optional.of(one(location)) : Optional.empty();
  }

  /** Says that a file was not read, because the same source lies beside it in a better format. */
  public static UserNotice betterTwin(FoundSource twin, Path better) {
    return note(
        "better-typed-twin",
        twin.path()
            + " was not read: "
            + better.getFileName()
            + (FormatRegistry.isLikelyCopy(twin.format(), twin.holding().path())
                ? " beside it is taken for the original. --exclude passes that one over instead"
                : " beside it is the same source in a better-typed format"));
  }
}
