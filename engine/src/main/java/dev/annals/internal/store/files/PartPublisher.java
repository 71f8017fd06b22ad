package dev.annals.internal.store.files;

import static java.util.stream.Collectors.toSet;

import dev.annals.AnnalsException;
import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.internal.base.parquet.ColumnChecksums;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Puts finished parts in their place, each in one step. */
public final class PartPublisher {
  private final StoreLayout layout;

  public PartPublisher(StoreLayout layout) {
    this.layout = layout;
  }

  /**
   * Publishes a new year at once, since no view names it yet. Any other part waits for {@link
   * #settle}, so that no view meets a file that it was not made for.
   */
  public StoredPart offer(PartKey key, Path file, PartProvenance provenance) throws IOException {
    Path place = layout.part(key, true);
    Path waiting = layout.pending().part(key, false);
    boolean isNewYear = key.year() != null && !Files.exists(place) && !Files.exists(waiting);
    return new StoredPart(key, DurableFiles.move(file, isNewYear ? place : waiting), provenance);
  }

  /** Keeps all of a source's rows, which its part is about to hold only some of. */
  public void setAside(SourceRecord origin, Path rows) throws IOException {
    Path place = layout.setAside(origin.id());
    if (!rows.equals(place)) {
      ColumnChecksums.put(rows);
      DurableFiles.move(rows, place);
    }
  }

  /** Publishes the parts that wait. The caller holds the database, if there is one. */
  public void settle(PartInventory inventory) throws IOException {
    for (PartKey key : inventory.removed()) {
      delete(layout.part(key, true));
      delete(layout.part(key, false));
    }
    for (List<StoredPart> parts : inventory.byRegister().values()) {
      boolean hasYears = parts.stream().anyMatch(part -> part.key().year() != null);
      for (StoredPart part : parts) {
        Path place = layout.part(part.key(), hasYears);
        Path former = layout.part(part.key(), !hasYears);
        if (!former.equals(place) && Files.exists(former)) {
          DurableFiles.move(former, place);
          delete(former);
        }
        if (layout.isPending(part.file())) {
          replace(part.file(), place);
        }
        inventory.put(new StoredPart(part.key(), place, part.provenance()));
      }
    }
    FolderRemoval.delete(layout.pending().root());
    if (inventory.foreignFiles().stream().noneMatch(PartInventory.ForeignFile::damaged)) {
      deleteUnusedDeliveries(inventory);
    }
  }

  /** Windows does not replace a file that is open. The new part then goes on waiting. */
  private static void replace(Path waiting, Path place) throws IOException {
    try {
      DurableFiles.move(waiting, place);
    } catch (AccessDeniedException e) {
      throw new AnnalsException(
          place + " cannot be replaced. If a program has it open, close it there", e);
    }
  }

  /** Deletes a part if it is there, and the folders that it leaves empty. */
  private void delete(Path part) throws IOException {
    try {
      for (Path path = part; path != null && !path.equals(layout.root()); path = path.getParent()) {
        Files.deleteIfExists(path);
      }
    } catch (DirectoryNotEmptyException kept) {
      // Other parts, or the user's own files, are in it.
    }
  }

  private void deleteUnusedDeliveries(PartInventory inventory) throws IOException {
    if (!Files.isDirectory(layout.deliveries())) {
      return;
    }
    Set<Path> used =
        inventory.parts().stream()
            .flatMap(part -> part.provenance().sources().stream())
            .filter(PartProvenance.SourceEntry::setAside)
            .map(share -> layout.setAside(share.origin().id()))
            .collect(toSet());
    try (Stream<Path> files = Files.list(layout.deliveries())) {
      for (Path file : files.filter(file -> !used.contains(file)).toList()) {
        Files.delete(file);
      }
    }
  }
}
