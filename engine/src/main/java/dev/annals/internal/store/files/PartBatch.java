package dev.annals.internal.store.files;

import com.google.gson.reflect.TypeToken;
import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.io.FolderRemoval;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Parts of one register that begin to wait together or not at all, because rows move between them.
 * They are gathered in {@code .annals/pending/.batch}. Once the list of them is written there the
 * batch counts as converted, and whoever takes the store's lock next moves it among the waiting
 * parts.
 */
public final class PartBatch {
  private record Contents(List<PartKey> written, List<PartKey> emptied) {}

  private final StoreLayout layout;
  private final StoreLayout gathered;

  public PartBatch(StoreLayout layout) {
    this.layout = layout;
    this.gathered = new StoreLayout(layout.pending().root().resolve(".batch"));
  }

  /**
   * Makes the parts wait to be published, and returns them as they then lie.
   *
   * @param emptied the parts that go when these are published
   */
  public synchronized List<StoredPart> commit(List<StoredPart> parts, List<PartKey> emptied)
      throws IOException {
    settle();
    for (StoredPart part : parts) {
      DurableFiles.move(part.file(), gathered.part(part.key(), false));
    }
    StateFiles.write(list(), new Contents(parts.stream().map(StoredPart::key).toList(), emptied));
    settle();
    return parts.stream()
        .map(part -> new StoredPart(part.key(), layout.waitingPart(part.key()), part.provenance()))
        .toList();
  }

  /** Finishes a batch that was cut short, or drops it if it was not complete. */
  public void settle() throws IOException {
    Optional<Contents> contents = StateFiles.read(list(), TypeToken.get(Contents.class));
    if (contents.isPresent()) {
      for (PartKey key : contents.get().written()) {
        if (Files.exists(gathered.part(key, false))) {
          DurableFiles.move(gathered.part(key, false), layout.waitingPart(key));
        }
      }
      setEmptied(layout, keys -> keys.addAll(contents.get().emptied()));
      for (PartKey key : contents.get().emptied()) {
        DurableFiles.delete(layout.waitingPart(key));
      }
      DurableFiles.delete(list());
    }
    if (Files.exists(gathered.root())) {
      FolderRemoval.delete(gathered.root());
    }
  }

  /**
   * The parts that go when their register is next published, unless a new one waits in their place.
   */
  static Set<PartKey> emptied(StoreLayout layout) throws IOException {
    return new TreeSet<>(
        StateFiles.read(emptiedFile(layout), new TypeToken<List<PartKey>>() {}).orElse(List.of()));
  }

  static void setEmptied(StoreLayout layout, Consumer<Set<PartKey>> edit) throws IOException {
    Set<PartKey> before = emptied(layout);
    Set<PartKey> after = new TreeSet<>(before);
    edit.accept(after);
    if (!after.equals(before)) {
      StateFiles.write(emptiedFile(layout), after);
    }
  }

  private static Path emptiedFile(StoreLayout layout) {
    return layout.pending().root().resolve(".emptied.json");
  }

  private Path list() {
    return gathered.root().resolve(".contents.json");
  }
}
