package dev.annals.internal.base.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Removes folders that Annals made. */
public final class FolderRemoval {
  private FolderRemoval() {}

  /** Deletes the folder and all in it, if it exists. Links are not followed. */
  public static void delete(Path folder) throws IOException {
    if (Files.exists(folder)) {
      try (Stream<Path> paths = Files.walk(folder)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          DurableFiles.delete(path);
        }
      }
    }
  }
}
