package dev.annals.internal.store.convert;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.parquet.ColumnChecksums;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Gets the sources that a part already holds back whole, without their files. */
final class EarlierPieces {
  private final StoreLayout layout;
  private final ReadContext context;

  /** The damage of each file that was checked, since many sources may lie in one. */
  private final Map<Path, Optional<String>> checked = new ConcurrentHashMap<>();

  EarlierPieces(StoreLayout layout, ReadContext context) {
    this.layout = layout;
    this.context = context;
  }

  /** Refuses to take these sources' rows from a damaged file, which a new checksum would hide. */
  void check(StoredPart part, List<PartProvenance.SourceEntry> entries) {
    for (PartProvenance.SourceEntry entry : entries) {
      Path file = hasCopy(entry) ? layout.setAside(entry.origin().id()) : part.file();
      Optional<String> damage = damage(file);
      if (damage.isPresent()) {
        throw new UnreadableSource(
            file
                + " is not sound: "
                + damage.get()
                + ". Put it back from a backup, or delete the part and build its sources again");
      }
    }
  }

  /** Opens a part that is to be joined again, with these of its sources. */
  FormerPart open(StoredPart part, List<PartProvenance.SourceEntry> staying) throws IOException {
    boolean isSound =
        !staying.isEmpty()
            && staying.stream().allMatch(entry -> !entry.setAside() || hasCopy(entry))
            && damage(part.file()).isEmpty();
    return new FormerPart(part, context, isSound);
  }

  private boolean hasCopy(PartProvenance.SourceEntry entry) {
    return entry.setAside() && !Files.notExists(layout.setAside(entry.origin().id()));
  }

  private Optional<String> damage(Path file) {
    Optional<String> found = checked.get(file);
    if (found == null) {
      found = readDamage(file);
      checked.put(file, found);
    }
    return found;
  }

  private static Optional<String> readDamage(Path file) {
    try {
      return ColumnChecksums.damage(file);
    } catch (IOException e) {
      return Optional.of(Phrases.cause(e, file));
    }
  }

  /** Returns a source whole, as a scratch file or as its copy under {@code .annals}. */
  SourcePiece restore(
      StoredPart part,
      PartProvenance.SourceEntry entry,
      SourceRecord origin,
      String sourceFile,
      SummaryBuilder summary)
      throws IOException {
    if (hasCopy(entry)) {
      return copyOf(origin);
    }
    FormerPart former = new FormerPart(part, context, false);
    SourcePiece piece = restoreLazily(former, entry, origin, sourceFile, summary);
    former.fetch(piece.file().toString());
    return piece;
  }

  /** Likewise, but a scratch file is made only when {@link FormerPart#fetch} is asked for it. */
  SourcePiece restoreLazily(
      FormerPart former,
      PartProvenance.SourceEntry entry,
      SourceRecord origin,
      String sourceFile,
      SummaryBuilder summary) {
    if (hasCopy(entry)) {
      return copyOf(origin);
    }
    if (!entry.setAside()) {
      return former.piece(origin, sourceFile);
    }
    StoredPart part = former.part();
    summary.tell(
        warning(
                "copy-missing",
                "the copy of "
                    + entry.sourceFile()
                    + " under .annals is gone, so only its "
                    + Phrases.count(entry.kept(), "row")
                    + " in the part were kept. Build from the source again to get the others back")
            .about(part.key()));
    return former.piece(origin.reducedTo(entry.kept(), part.provenance().columns()), sourceFile);
  }

  /** The copy's source_file value is unknown, so the join writes that column anew. */
  private SourcePiece copyOf(SourceRecord origin) {
    return new SourcePiece(origin, layout.setAside(origin.id()), "");
  }
}
