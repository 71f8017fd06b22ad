package dev.annals.internal.source.discover;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a source's path that can say where it belongs.
 *
 * @param file its absolute path
 * @param input the folder in which it was found, within which any folder may give the year
 * @param text the name that gives the register: the file's stem, or its folder's if the folder is
 *     the data set. Empty if it says nothing.
 * @param stem what tells it from the other files of its part
 */
public record SourceName(
    Path file, @Nullable Path input, String text, String stem, ShortRanges ranges) {
  private static final Pattern IDENTIFIER =
      Pattern.compile("(?i)[-_.]?([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{32})");

  public static SourceName of(Path file, @Nullable Path input) {
    String stem = PathNaming.stem(file);
    PartitionFolders partition = PartitionFolders.of(file, input, ShortRanges.UNLESS_A_MONTH);
    if (SheetSources.isSheet(file)) {
      return new SourceName(
          file, input, SheetSources.telling(stem), stem, ShortRanges.UNLESS_A_MONTH);
    }
    if (!DataSetFiles.isChunk(file, partition)) {
      return new SourceName(
          file, input, IDENTIFIER.matcher(stem).replaceAll(""), stem, ShortRanges.UNLESS_A_MONTH);
    }
    String folder = PartitionFolders.stem(partition.above());
    return partition.year() != null || YearInName.of(folder).isEmpty()
        ? new SourceName(file, input, "", stem, ShortRanges.UNLESS_A_MONTH)
        : new SourceName(file, input, folder, folder + "/" + stem, ShortRanges.UNLESS_A_MONTH);
  }

  /** Where the path alone puts the source. */
  public SourcePlacement placement() {
    return PathNaming.DEFAULT.place(this);
  }

  /** Whether a program named the file, as one of those of a folder that is one data set. */
  public boolean isChunk() {
    return DataSetFiles.isChunk(file, partition());
  }

  PartitionFolders partition() {
    return PartitionFolders.of(file, input, ranges);
  }

  /** Its own folder and those above it within the input, nearest first. */
  List<Path> folders() {
    List<Path> folders = new ArrayList<>();
    for (Path folder = file.getParent();
        folder != null && (folders.isEmpty() || (input != null && folder.startsWith(input)));
        folder = folder.getParent()) {
      folders.add(folder);
    }
    return folders;
  }

  /** The stems of the workbook and the archive that it lies in, nearest first. */
  Stream<String> containers() {
    return Stream.iterate(file, path -> path.getParent() != null, Path::getParent)
        .filter(
            path ->
                ZipArchives.isArchive(Objects.requireNonNull(path.getParent()))
                    || SheetSources.isSheet(path))
        .map(path -> PathNaming.stem(Objects.requireNonNull(path.getParent())));
  }

  /** The same name without a wave or a month. */
  SourceName without(NameSpan span) {
    String left = span.cut(text);
    return new SourceName(file, input, left, stem.replace(text, left), ranges);
  }

  SourceName with(ShortRanges settled) {
    return new SourceName(file, input, text, stem, settled);
  }
}
