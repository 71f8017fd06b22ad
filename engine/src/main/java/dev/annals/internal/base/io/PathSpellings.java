package dev.annals.internal.base.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Gives one path to a file that can be reached by several: in another letter case, through a second
 * drive letter or mount, or by the name of a network share.
 *
 * <p>A link under another name or in another folder is a file of its own, since name and folder say
 * which register and year it holds.
 */
public final class PathSpellings {
  /** What all spellings of one file have in common. Only paths that agree in it are compared. */
  private record Likeness(String lowerCasePath, long bytes, FileTime modified) {}

  private final Map<Path, Path> firstSpellings = new HashMap<>();
  private final Map<Likeness, List<Path>> alike = new HashMap<>();

  /** Returns the same path for all spellings of one file or folder, which need not exist. */
  public Path unified(Path path) {
    Path first = firstSpellings.get(path);
    if (first == null) {
      Path folder = path.getParent();
      first = firstSeen(folder == null ? path : unified(folder).resolve(path.getFileName()));
      firstSpellings.put(path, first);
    }
    return first;
  }

  private Path firstSeen(Path path) {
    try {
      List<Path> candidates = alike.computeIfAbsent(likeness(path), key -> new ArrayList<>());
      for (Path candidate : candidates) {
        if (Files.isSameFile(candidate, path)) {
          return candidate;
        }
      }
      candidates.add(path);
      return path;
    } catch (IOException goneOrInAnArchive) {
      return path;
    }
  }

  /** A folder is known by its time alone, since a drive letter may stand for any folder. */
  private static Likeness likeness(Path path) throws IOException {
    BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
    return file.isDirectory()
        ? new Likeness("", 0, file.lastModifiedTime())
        : new Likeness(
            path.toString().toLowerCase(Locale.ROOT), file.size(), file.lastModifiedTime());
  }
}
