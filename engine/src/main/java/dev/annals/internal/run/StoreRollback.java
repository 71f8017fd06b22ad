package dev.annals.internal.run;

import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.internal.sql.dictionary.Lookup;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes back what a run has prepared and not published, so that a refused recipe leaves nothing.
 */
final class StoreRollback {
  private final StoreLayout layout;
  private final boolean hadFolder;
  private final boolean hadState;
  private final Set<Path> earlier = new HashSet<>();
  private final Map<Path, String> stateFiles = new HashMap<>();

  /** Call before the store is locked, which makes its folder. */
  StoreRollback(StoreLayout layout) {
    this.layout = layout;
    hadFolder = Files.exists(layout.root());
    hadState = Files.exists(layout.state());
  }

  /** Notes what the store has. The caller holds its lock. */
  void mark() throws IOException {
    earlier.addAll(undoable());
    for (Path file : earlier) {
      if (file.toString().endsWith(".json")) {
        stateFiles.put(file, Files.readString(file));
      }
    }
  }

  /** Deletes the new files, and restores the state files. The caller holds the lock. */
  void restore() throws IOException {
    for (Path path : undoable()) {
      if (!earlier.contains(path)) {
        FolderRemoval.delete(path);
      }
    }
    for (Map.Entry<Path, String> file : stateFiles.entrySet()) {
      DurableFiles.write(file.getKey(), file.getValue());
    }
  }

  /** Deletes the folders of a store that this run began. Call once the lock is released. */
  void removeIfNew() throws IOException {
    if (!hadState) {
      FolderRemoval.delete(layout.state());
    }
    if (!hadFolder) {
      Files.deleteIfExists(layout.root());
    }
  }

  /** The database, the state files, and what waits or was copied for a lookup, deepest first. */
  private List<Path> undoable() throws IOException {
    List<Path> paths = new ArrayList<>();
    for (Path folder :
        List.of(layout.state().resolve("pending"), layout.root().resolve(Lookup.FOLDER))) {
      if (Files.exists(folder)) {
        try (Stream<Path> within = Files.walk(folder)) {
          within.sorted(Comparator.reverseOrder()).forEach(paths::add);
        }
      }
    }
    try (DirectoryStream<Path> state = Files.newDirectoryStream(layout.state(), "*.json")) {
      state.forEach(paths::add);
    }
    Stream.of(layout.database()).filter(Files::exists).forEach(paths::add);
    return paths;
  }
}
