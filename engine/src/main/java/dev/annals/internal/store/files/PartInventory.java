package dev.annals.internal.store.files;

import static dev.annals.internal.base.message.UserNotice.failure;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.sql.dictionary.Part;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The parts of a store, as their footers give them, and the changes that a run makes to them. */
public final class PartInventory {
  /**
   * A file that lies where a part would, and cannot be used as one.
   *
   * @param damaged whether it cannot be read as Parquet, rather than being another program's
   */
  public record ForeignFile(PartKey key, Path file, boolean damaged, String why) {}

  private final StoreLayout layout;
  private final SortedMap<PartKey, StoredPart> parts = new TreeMap<>();
  private final Map<PartKey, ForeignFile> foreignFiles = new TreeMap<>();
  private final Map<String, ForeignFile> unreadableFolders = new TreeMap<>();
  private final Set<PartKey> incoming = new TreeSet<>();
  private final Set<PartKey> removed = new TreeSet<>();
  private final Set<String> formerCopies = new TreeSet<>();

  private PartInventory(StoreLayout layout, Predicate<String> registers) throws IOException {
    this.layout = layout;
    for (String register : layout.registerFolders().stream().filter(registers).toList()) {
      try {
        layout.partFiles(register).forEach(this::add);
      } catch (IOException e) {
        Path folder = layout.root().resolve(register);
        unreadableFolders.put(
            register,
            new ForeignFile(new PartKey(register, null), folder, true, Phrases.cause(e, folder)));
      }
    }
    PublishJournal journal = PublishJournal.read(layout);
    formerCopies.addAll(journal.unneededCopies());
    journal.removed().stream().filter(key -> registers.test(key.register())).forEach(this::remove);
    journal.incoming().stream()
        .filter(key -> registers.test(key.register()))
        .forEach(incoming::add);
    if (!incoming.isEmpty()) {
      addWaiting(incoming::contains);
    }
  }

  private PartInventory(PartInventory other) {
    layout = other.layout;
    foreignFiles.putAll(other.foreignFiles);
    unreadableFolders.putAll(other.unreadableFolders);
  }

  /** The parts that users see. A publication that was cut short counts as finished. */
  public static PartInventory published(StoreLayout layout) throws IOException {
    return new PartInventory(layout, register -> true);
  }

  /** The published parts of one register. */
  public static PartInventory published(StoreLayout layout, String register) throws IOException {
    return new PartInventory(layout, register::equals);
  }

  /** The parts as they will be once all those that wait are published. */
  public static PartInventory latest(StoreLayout layout) throws IOException {
    return published(layout).addWaiting(key -> true);
  }

  /** Takes in some of the parts that wait to be published. */
  public PartInventory addWaiting(Predicate<PartKey> which) throws IOException {
    PartBatch.emptied(layout).stream().filter(which).forEach(this::remove);
    for (PartKey key : layout.waitingParts()) {
      if (which.test(key)) {
        add(layout.waitingPart(key), key);
      }
    }
    return this;
  }

  /**
   * The parts as they would be if each source lay whole in the year of its name, for comparing a
   * run's sources with. Those of a register with divided or superseded sources have no file.
   */
  public PartInventory asNamed() {
    PartInventory named = new PartInventory(this);
    for (List<StoredPart> register : byRegister().values()) {
      if (register.stream().noneMatch(StoredPart::isArranged)) {
        register.forEach(part -> named.parts.put(part.key(), part));
      } else {
        HeldSource.of(register).stream()
            .collect(groupingBy(HeldSource::key))
            .forEach((key, sources) -> named.parts.put(key, imagined(key, sources)));
      }
    }
    return named;
  }

  private StoredPart imagined(PartKey key, List<HeldSource> sources) {
    HeldSource last = Collections.max(sources, comparing(source -> source.origin().added()));
    List<PartProvenance.SourceEntry> entries =
        sources.stream()
            .map(
                source ->
                    new PartProvenance.SourceEntry(
                        source.origin(),
                        source.shares().get(0).entry().sourceFile(),
                        source.origin().rows(),
                        false))
            .toList();
    return new StoredPart(
        key,
        layout.part(key, true),
        new PartProvenance(
            StoreLayout.FORMAT_VERSION,
            "",
            last.duplicates(),
            last.origin().columns(),
            entries,
            null));
  }

  public Collection<StoredPart> parts() {
    return parts.values();
  }

  public List<StoredPart> parts(String register) {
    return parts().stream().filter(part -> part.key().register().equals(register)).toList();
  }

  public Optional<StoredPart> part(PartKey key) {
    return Optional.ofNullable(parts.get(key));
  }

  public SortedMap<String, List<StoredPart>> byRegister() {
    return parts().stream()
        .collect(groupingBy(part -> part.key().register(), TreeMap::new, Collectors.toList()));
  }

  /** A register's parts as the dictionary sees them. Refuses if one of its files is unusable. */
  public List<Part> described(String register) {
    for (ForeignFile foreign : foreignFiles()) {
      if (foreign.key().register().equals(register)) {
        throw new NoticeException(
            failure(
                    "unusable-part",
                    foreign.why(),
                    ". The register would lack it, so it was not opened")
                .about(foreign.file()));
      }
    }
    return parts(register).stream().map(StoredPart::described).toList();
  }

  /** Whether a part that the store once had is gone or unusable, though no command removed it. */
  public boolean isLost(PartKey key) {
    return !parts.containsKey(key) && !removed.contains(key);
  }

  /** Refuses to go on without a lost part, since a result would lack its rows. */
  public void require(PartKey key) {
    if (isLost(key)) {
      throw new NoticeException(
          failure(
              "missing-part",
              foreignFile(key)
                  .map(found -> found.file() + ": " + found.why())
                  .orElse("the part " + key + " is missing from the store"),
              ". Put it back, or go on without it by annals build -o STORE"));
    }
  }

  public List<ForeignFile> foreignFiles() {
    return Stream.concat(unreadableFolders.values().stream(), foreignFiles.values().stream())
        .toList();
  }

  /** What stands in a part's place: an unusable file, or a register folder that cannot be read. */
  public Optional<ForeignFile> foreignFile(PartKey key) {
    return Optional.ofNullable(
        foreignFiles.getOrDefault(key, unreadableFolders.get(key.register())));
  }

  /** Takes note of a part that was just written or moved. */
  public void put(StoredPart part) {
    forget(part.key());
    parts.put(part.key(), part);
    foreignFiles.remove(part.key());
    removed.remove(part.key());
    if (layout.isPending(part.file())) {
      incoming.add(part.key());
    }
  }

  /** Marks a part for deletion, which happens when the others are published. */
  public void remove(PartKey key) {
    forget(key);
    incoming.remove(key);
    removed.add(key);
  }

  /** The registers whose parts change when this inventory is published. */
  public Set<String> changingRegisters() {
    return Stream.concat(incoming.stream(), removed.stream())
        .map(PartKey::register)
        .collect(toSet());
  }

  /** What publishing this inventory does. */
  PublishJournal journal() {
    Set<String> unneeded = new TreeSet<>(formerCopies);
    parts().forEach(part -> part.copiedSources().forEach(unneeded::remove));
    return new PublishJournal(new TreeSet<>(incoming), new TreeSet<>(removed), unneeded);
  }

  private void forget(PartKey key) {
    StoredPart former = parts.remove(key);
    if (former != null) {
      formerCopies.addAll(former.copiedSources());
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
