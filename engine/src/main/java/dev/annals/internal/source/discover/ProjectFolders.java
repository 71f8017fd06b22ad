package dev.annals.internal.source.discover;

import dev.annals.AnnalsException;
import dev.annals.internal.sql.NameComparison;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The folders of a project on a server laid out as Statistics Denmark's are. */
public final class ProjectFolders {
  private ProjectFolders() {}

  public static Path rawdata(String id) {
    return existing(id, "rawdata");
  }

  public static Path workdata(String id) {
    return existing(id, "workdata");
  }

  /** Those of the project's two folders that exist. */
  public static List<Path> folders(String id) {
    List<Path> folders =
        Stream.of(folder(id, "rawdata"), folder(id, "workdata"))
            .filter(Files::isDirectory)
            .distinct()
            .toList();
    return folders.isEmpty() ? List.of(rawdata(id)) : folders;
  }

  /** The folder or Parquet file that bears the register's name, anywhere in the project's work. */
  public static Path register(String name, String id) {
    Path root = workdata(id);
    Set<Path> matches = new TreeSet<>();
    Set<String> others = new TreeSet<>();
    for (FoundSource file : SourceFinder.list(root)) {
      if (file.kind().equals("parquet")) {
        others.add(file.register());
        folderOrFileNamed(root, file.path(), name).ifPresent(matches::add);
      }
    }
    if (matches.isEmpty()) {
      String nearest = NameComparison.nearest(name, others);
      throw new AnnalsException(root + " holds no Parquet register named " + name + "." + nearest);
    }
    if (matches.size() > 1) {
      throw new AnnalsException(
          "%s holds more than one register named %s. Open one by its path: %s"
              .formatted(root, name, matches));
    }
    return matches.iterator().next();
  }

  private static Optional<Path> folderOrFileNamed(Path root, Path file, String name) {
    for (Path folder = file.getParent();
        folder != null && !folder.equals(root);
        folder = folder.getParent()) {
      if (String.valueOf(folder.getFileName()).equalsIgnoreCase(name)) {
        return Optional.of(folder);
      }
    }
    return PathNaming.stem(file).equalsIgnoreCase(name) ? Optional.of(file) : Optional.empty();
  }

  private static Path existing(String id, String area) {
    Path folder = folder(id, area);
    if (!Files.isDirectory(folder)) {
      throw new AnnalsException(
          "project %s has no folder %s. Set %s if the projects are elsewhere"
              .formatted(id, folder, variable(area)));
    }
    return folder;
  }

  private static Path folder(String id, String area) {
    if (!id.matches("[\\w-]+")) {
      throw new AnnalsException("'" + id + "' is not a project id, such as 708421");
    }
    String root = System.getenv(variable(area));
    return Path.of(root == null || root.isBlank() ? "E:/" + area : root, id);
  }

  private static String variable(String area) {
    return "ANNALS_" + area.toUpperCase(Locale.ROOT);
  }
}
