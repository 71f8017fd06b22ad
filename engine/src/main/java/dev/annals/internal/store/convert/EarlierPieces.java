package dev.annals.internal.store.convert;

import static dev.annals.internal.base.message.UserNotice.warning;
import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Objects.requireNonNull;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.parquet.ColumnChecksums;
import dev.annals.internal.base.parquet.ParquetWriter;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Gets the sources that a part already holds back whole, without their files. */
final class EarlierPieces {
  private final StoreLayout layout;
  private final ReadContext context;

  EarlierPieces(StoreLayout layout, ReadContext context) {
    this.layout = layout;
    this.context = context;
  }

  /** Refuses to take these sources' rows from a damaged file, which a new checksum would hide. */
  void check(StoredPart part, List<PartProvenance.SourceEntry> entries) {
    Set<Path> files = new LinkedHashSet<>();
    for (PartProvenance.SourceEntry entry : entries) {
      Path aside = layout.setAside(entry.origin().id());
      files.add(entry.setAside() && !Files.notExists(aside) ? aside : part.file());
    }
    for (Path file : files) {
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

  private static Optional<String> damage(Path file) {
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
    if (entry.setAside()) {
      Path aside = layout.setAside(origin.id());
      if (!Files.notExists(aside)) {
        // The copy's source_file value is unknown, so the join writes that column anew.
        return new SourcePiece(origin, aside, "");
      }
      summary.tell(
          warning(
                  "copy-missing",
                  "the copy of "
                      + entry.sourceFile()
                      + " under .annals is gone, so only its "
                      + Phrases.count(entry.kept(), "row")
                      + " in the part were kept. Build from the source again to get the others"
                      + " back")
              .about(part.key()));
      return extract(
          part, entry, origin.reducedTo(entry.kept(), part.provenance().columns()), sourceFile);
    }
    if (part.provenance().sources().stream()
            .filter(other -> other.origin().superseded() == null)
            .count()
        == 1) {
      return new SourcePiece(
          origin, Files.copy(part.file(), context.scratchFile()), entry.sourceFile());
    }
    return extract(part, entry, origin, sourceFile);
  }

  private SourcePiece extract(
      StoredPart part, PartProvenance.SourceEntry entry, SourceRecord origin, String sourceFile)
      throws IOException {
    SourcePiece piece = new SourcePiece(origin, context.scratchFile(), sourceFile);
    Map<String, String> inPart = new HashMap<>();
    part.provenance().columns().forEach(column -> inPart.put(fold(column.name()), column.name()));
    List<Field<?>> select = new ArrayList<>();
    for (PartColumn column : piece.columns()) {
      Field<?> value =
          column.empty()
              ? column.type().nothing()
              : SqlFragments.column(requireNonNull(inPart.get(fold(column.name()))));
      select.add(value.as(DSL.name(column.name())));
    }
    select.add(inline(sourceFile).as(Part.SOURCE_FILE));
    try (DuckDbSession session = context.connect(piece.slice())) {
      Field<Object> stored = DSL.field(DSL.name("part", Part.SOURCE_FILE));
      QueryPart rows =
          DSL.sql(
              "(from {0} as part where {1} = {2})",
              SqlFragments.parquet(part.file().toString()), stored, inline(entry.sourceFile()));
      ParquetWriter.write(session, select, rows, piece.file(), piece.groupRows());
    }
    return piece;
  }
}
