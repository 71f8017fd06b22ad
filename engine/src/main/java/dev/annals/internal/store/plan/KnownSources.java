package dev.annals.internal.store.plan;

import static java.util.Comparator.comparingLong;
import static java.util.function.BinaryOperator.maxBy;

import dev.annals.internal.base.io.PathSpellings;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.SourceLocation;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.files.StoredPart;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sources that a store has, to be looked up by their paths and names. */
final class KnownSources {
  /** A source that the store has, and the part that holds it. */
  record KnownSource(PartKey key, SourceRecord origin) {}

  private final PathSpellings spellings;
  private final Map<String, List<KnownSource>> byIdentity = new HashMap<>();
  private final Map<String, List<KnownSource>> byName = new HashMap<>();
  private final Map<String, SourceRecord> lastSheets = new HashMap<>();

  KnownSources(PartInventory inventory, MovedSources relocations, PathSpellings spellings) {
    this.spellings = spellings;
    for (StoredPart part : inventory.parts()) {
      for (PartProvenance.SourceEntry share : part.provenance().sources()) {
        KnownSource known = new KnownSource(part.key(), relocations.current(share.origin()));
        byIdentity
            .computeIfAbsent(sourceIdentity(known.origin().path()), k -> new ArrayList<>())
            .add(known);
        byName
            .computeIfAbsent(
                String.valueOf(known.origin().path().getFileName()), k -> new ArrayList<>())
            .add(known);
        if (SourceLocation.isSheet(known.origin().path())) {
          lastSheets.merge(
              part.key().register(), known.origin(), maxBy(comparingLong(SourceRecord::since)));
        }
      }
    }
  }

  /** The sources at this location, in whichever format. */
  List<KnownSource> at(Path location) {
    return byIdentity.getOrDefault(sourceIdentity(location), List.of());
  }

  /** The sources with the file name of this location, in whichever folder. */
  List<KnownSource> namedAs(Path location) {
    return byName.getOrDefault(String.valueOf(location.getFileName()), List.of());
  }

  /** The sheet that the register got last, if it has any. */
  @Nullable SourceRecord lastSheet(String register) {
    return lastSheets.get(register);
  }

  boolean isSameFile(Path one, Path other) {
    return spellings.unified(one).equals(spellings.unified(other));
  }

  private String sourceIdentity(Path location) {
    return FoundSource.identity(spellings.unified(location));
  }
}
