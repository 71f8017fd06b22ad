package dev.annals.internal.store.files;

import static dev.annals.internal.base.message.UserNotice.failure;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.internal.base.message.NoticeException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The file steps of a publication, which are taken in the order of the methods: {@link #begin},
 * {@link #swap} and {@link #finish}. Each can be repeated after it was cut short. Between them
 * {@code DatabaseUpdater} closes the old views and commits the new ones.
 */
public final class PartPublisher {
  /** A file that is moved to a part's place. */
  private record PartMove(StoredPart part, Path from, Path to) {}

  private final StoreLayout layout;
  private final PartInventory inventory;
  private final PublishJournal journal;
  private final List<PartMove> moves = new ArrayList<>();

  /** The published files that are deleted, moved or replaced, and the part that each was. */
  private final Map<Path, PartKey> outgoing = new TreeMap<>();

  public PartPublisher(StoreLayout layout, PartInventory inventory) {
    this.layout = layout;
    this.inventory = inventory;
    this.journal = inventory.journal();
    inventory.changingRegisters().stream().sorted().map(inventory::parts).forEach(this::planMoves);
    Stream.concat(journal.removed().stream(), moves.stream().map(move -> move.part().key()))
        .forEach(key -> publishedFiles(key).forEach(file -> outgoing.put(file, key)));
  }

  /**
   * Records the publication, unless a file that it must change is held open.
   *
   * @return the registers whose present views would meet a changed file
   */
  public Set<String> begin() throws IOException {
    for (Path file : outgoing.keySet()) {
      try {
        DurableFiles.requireClosed(file);
      } catch (FileSystemException e) {
        throw new NoticeException(
            failure("part-in-use", file, " is open in another program. Close it there"), e);
      }
    }
    for (PartKey key : journal.removed()) {
      DurableFiles.delete(layout.waitingPart(key));
    }
    if (!inventory.changingRegisters().isEmpty()) {
      StateFiles.write(layout.journal(), journal);
    }
    PartBatch.setEmptied(
        layout,
        keys -> {
          keys.removeAll(journal.removed());
          keys.removeAll(journal.incoming());
        });
    return outgoing.values().stream().map(PartKey::register).collect(toSet());
  }

  /** Puts each incoming part in its place in one step, and deletes those that are removed. */
  public void swap() throws IOException {
    for (PartMove move : moves) {
      for (String source : move.part().copiedSources()) {
        if (layout.isPending(layout.setAside(source))) {
          DurableFiles.move(layout.setAside(source), layout.publishedCopy(source));
        }
      }
      DurableFiles.move(move.from(), move.to());
      deleteEmptyFolders(move.from());
      inventory.put(new StoredPart(move.part().key(), move.to(), move.part().provenance()));
    }
    for (PartKey key : journal.removed()) {
      for (Path file : places(key)) {
        DurableFiles.delete(file);
        deleteEmptyFolders(file);
      }
    }
  }

  /**
   * Deletes what only the outgoing parts needed, and then the journal. A copy that merely seems
   * unused stays, since its part may be unreadable or absent for a while.
   */
  public void finish() throws IOException {
    for (String source : journal.unneededCopies()) {
      DurableFiles.delete(layout.publishedCopy(source));
    }
    if (layout.waitingParts().isEmpty()) {
      FolderRemoval.delete(layout.pending().root());
    }
    DurableFiles.delete(layout.journal());
  }

  /** An undated part also moves when its register gains its first year or loses its last. */
  private void planMoves(List<StoredPart> parts) {
    boolean hasYears = parts.stream().anyMatch(part -> part.key().year() != null);
    for (StoredPart part : parts) {
      Path place = layout.part(part.key(), hasYears);
      Stream.concat(publishedFiles(part.key()), Stream.of(part.file()))
          .distinct()
          .filter(file -> !file.equals(place))
          .forEach(file -> moves.add(new PartMove(part, file, place)));
    }
  }

  private List<Path> places(PartKey key) {
    return Stream.of(layout.part(key, true), layout.part(key, false)).distinct().toList();
  }

  private Stream<Path> publishedFiles(PartKey key) {
    return places(key).stream().filter(Files::exists);
  }

  /** Stops at a folder that has other files, and at a link, which is the user's own. */
  private void deleteEmptyFolders(Path file) throws IOException {
    try {
      for (Path folder = file.getParent();
          folder != null
              && !folder.equals(layout.root())
              && !layout.isPending(folder)
              && !Files.isSymbolicLink(folder);
          folder = folder.getParent()) {
        // Windows deletes a junction as if it were an empty folder.
        try (Stream<Path> entries = Files.exists(folder) ? Files.list(folder) : Stream.empty()) {
          if (entries.findAny().isPresent()) {
            return;
          }
        }
        DurableFiles.delete(folder);
      }
    } catch (FileSystemException inUse) {
      // An empty folder does no harm, and another program may have it as its working folder.
    }
  }
}
