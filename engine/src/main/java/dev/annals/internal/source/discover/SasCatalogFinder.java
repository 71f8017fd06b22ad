package dev.annals.internal.source.discover;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.annals.internal.base.io.ExcludePatterns;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.source.read.SettingGroup;
import dev.annals.internal.sql.NameComparison;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the SAS catalogs in a data set's folder, on the disk or in an archive. */
public final class SasCatalogFinder {
  private static final String EXTENSION = ".sas7bcat";

  /**
   * The catalogs of one data set, likeliest first.
   *
   * @param fingerprint null if there are none
   */
  public record Beside(List<SourceLocation> files, @Nullable String fingerprint) {
    static final Beside NONE = new Beside(List.of(), null);
  }

  /** Each catalog with its fingerprint, and the stems of the folder's data sets. */
  private record Folder(Map<SourceLocation, String> catalogs, Set<String> stems) {}

  private final ExcludePatterns excludes;
  private final Map<Path, Folder> folders = new HashMap<>();

  SasCatalogFinder(ExcludePatterns excludes) {
    this.excludes = excludes;
  }

  static boolean isCatalog(Path file) {
    return FormatRegistry.extension(file).equals(EXTENSION);
  }

  /**
   * Finds a data set's catalogs: first the one with its name, then {@code formats}, which SAS
   * searches by default. A catalog that is named after another data set is left out.
   *
   * @param members the files of the data set's archive, if it is in one
   */
  Beside of(SourceLocation dataSet, List<SourceLocation> members) throws IOException {
    Path parent = requireNonNull(dataSet.location().getParent());
    if (!folders.containsKey(parent)) {
      folders.put(parent, folder(parent, members));
    }
    Folder folder = requireNonNull(folders.get(parent));
    if (folder.catalogs().isEmpty()) {
      return Beside.NONE;
    }
    String own = stem(dataSet.location());
    List<SourceLocation> files =
        folder.catalogs().keySet().stream()
            .filter(
                catalog ->
                    stem(catalog.location()).equals(own)
                        || !folder.stems().contains(stem(catalog.location())))
            .sorted(
                comparing(
                        (SourceLocation catalog) ->
                            List.of("formats", own).indexOf(stem(catalog.location())))
                    .reversed()
                    .thenComparing(
                        catalog -> NameComparison.distance(own, stem(catalog.location())))
                    .thenComparing(SourceLocation::name))
            .toList();
    return files.isEmpty()
        ? Beside.NONE
        : new Beside(
            files,
            files.stream()
                .map(file -> file.name() + " " + folder.catalogs().get(file))
                .collect(joining(", ")));
  }

  private Folder folder(Path path, List<SourceLocation> members) throws IOException {
    Map<Path, SourceLocation> inArchive =
        members.stream()
            .filter(member -> path.equals(member.location().getParent()))
            .collect(Collectors.toMap(SourceLocation::location, member -> member));
    Folder folder = new Folder(new HashMap<>(), new HashSet<>());
    try (Stream<Path> files =
        members.isEmpty() && Files.isReadable(path)
            ? Files.list(path)
            : inArchive.keySet().stream()) {
      for (Path file : files.toList()) {
        if (isCatalog(file)
            && !excludes.matches(file)
            && !stem(file).startsWith(".")
            && (!members.isEmpty() || Files.isReadable(file))) {
          SourceLocation catalog =
              members.isEmpty() ? SourceLocation.of(file) : requireNonNull(inArchive.get(file));
          folder.catalogs().put(catalog, catalog.fingerprint());
        } else if (FormatRegistry.of(file)
            .filter(format -> format.settings().contains(SettingGroup.CATALOGS))
            .filter(format -> !format.equals(FormatRegistry.FIXED_WIDTH))
            .isPresent()) {
          folder.stems().add(stem(file));
        }
      }
    }
    return folder;
  }

  private static String stem(Path file) {
    return PathNaming.stem(file).toLowerCase(Locale.ROOT);
  }
}
