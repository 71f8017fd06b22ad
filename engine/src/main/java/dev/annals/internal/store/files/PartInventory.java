package dev.annals.internal.store.files;

import static java.util.stream.Collectors.groupingBy;

import dev.annals.AnnalsException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.sql.dictionary.Part;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The parts of a store, as their footers give them. */
public final class PartInventory {
  private final SortedMap<PartKey, StoredPart> parts = new TreeMap<>();
  private final Map<PartKey, ForeignFile> foreignFiles = new TreeMap<>();

  /**
   * A file that lies where a part would, and is none.
   *
   * @param damaged whether it is not even Parquet
   */
  public record ForeignFile(PartKey key, Path file, boolean damaged, String why) {}

  private final Set<PartKey> removed = new TreeSet<>();

  private PartInventory() {}

  /** The parts that users see. */
  public static PartInventory published(StoreLayout layout) throws IOException {
    PartInventory inventory = new PartInventory();
    inventory.add(layout, layout.registerFolders());
    return inventory;
  }

  /** Those of one register. */
  public static PartInventory published(StoreLayout layout, String register) throws IOException {
    PartInventory inventory = new PartInventory();
    inventory.add(layout, List.of(register));
    return inventory;
  }

  /** The parts as they will be once those that wait are published. */
  public static PartInventory latest(StoreLayout layout) throws IOException {
    PartInventory inventory = published(layout);
    inventory.add(layout.pending(), layout.pending().registerFolders());
    return inventory;
  }

  public Collection<StoredPart> parts() {
    return parts.values();
  }

  public Optional<StoredPart> part(PartKey key) {
    return Optional.ofNullable(parts.get(key));
  }

  public SortedMap<String, List<StoredPart>> byRegister() {
    return parts().stream()
        .collect(groupingBy(part -> part.key().register(), TreeMap::new, Collectors.toList()));
  }

  /**
   * A register's parts as the dictionary sees them. Refuses if one of its files is not readable.
   */
  public List<Part> described(String register) {
    for (ForeignFile foreign : foreignFiles()) {
      if (foreign.key().register().equals(register)) {
        throw new AnnalsException(
            foreign.file()
                + ": "
                + foreign.why()
                + ". The register would lack it, so it was not opened");
      }
    }
    return parts().stream()
        .filter(part -> part.key().register().equals(register))
        .map(StoredPart::described)
        .toList();
  }

  /** Refuses to go on without a part, since a result would lack its rows. */
  public void require(PartKey key) {
    if (!parts.containsKey(key)) {
      throw new AnnalsException(
          foreignFile(key)
                  .map(found -> found.file() + ": " + found.why())
                  .orElse("the part " + key + " is missing from the store")
              + ". Put it back, or go on without it by annals build -o STORE");
    }
  }

  /** Marks a part for deletion, which happens when the others are published. */
  public void remove(PartKey key) {
    parts.remove(key);
    removed.add(key);
  }

  public Set<PartKey> removed() {
    return removed;
  }

  public Collection<ForeignFile> foreignFiles() {
    return foreignFiles.values();
  }

  public Optional<ForeignFile> foreignFile(PartKey key) {
    return Optional.ofNullable(foreignFiles.get(key));
  }

  /** Takes note of a part that was just written or moved. */
  public void put(StoredPart part) {
    parts.put(part.key(), part);
    foreignFiles.remove(part.key());
  }

  private void add(StoreLayout layout, List<String> registers) throws IOException {
    for (String register : registers) {
      layout.partFiles(register).forEach(this::add);
    }
  }

  private void add(Path file, PartKey key) {
    try {
      PartProvenance.of(ParquetFooter.read(file), file)
          .ifPresentOrElse(
              provenance -> put(new StoredPart(key, file, provenance)),
              () ->
                  foreignFiles.put(
                      key, new ForeignFile(key, file, false, "Annals did not make this file")));
    } catch (IOException e) {
      foreignFiles.put(key, new ForeignFile(key, file, true, Phrases.cause(e, file)));
    }
  }
}
