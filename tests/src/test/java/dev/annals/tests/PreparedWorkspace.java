package dev.annals.tests;

import dev.annals.internal.base.io.FolderRemoval;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A workspace that a test class prepares once, and of which each test gets a fresh copy. Every copy
 * lies at the same path, since a store names its files by their absolute paths.
 */
final class PreparedWorkspace {
  /** Writes the sources of a workspace, and builds its store. */
  interface Preparation {
    void run() throws IOException;
  }

  private PreparedWorkspace() {}

  /**
   * Moves a workspace into a folder that lasts for the whole test class, and fills it: the first
   * time by running the preparation, and later from a copy of what that made.
   */
  static void restore(CommandWorkspace workspace, Path classFolder, Preparation preparation)
      throws IOException {
    Path saved = classFolder.resolve("saved");
    workspace.folder = classFolder.resolve("current");
    FolderRemoval.delete(workspace.folder);
    if (Files.exists(saved)) {
      copy(saved, workspace.folder);
    } else {
      preparation.run();
      copy(workspace.folder, saved);
    }
  }

  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> paths = Files.walk(from)) {
      for (Path path : paths.toList()) {
        Path copy = Files.copy(path, to.resolve(from.relativize(path)));
        Files.setLastModifiedTime(copy, Files.getLastModifiedTime(path));
      }
    }
  }
}
