package dev.annals.internal.store.convert;

import static dev.annals.internal.base.message.UserNotice.warning;
import static dev.annals.internal.sql.NameComparison.fold;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.base.parquet.ParquetSplicer;
import dev.annals.internal.base.parquet.ParquetWriter;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * The pieces of a part as one file of rows, not yet published.
 *
 * @param files to be spliced in this order
 */
record PieceJoin(List<Path> files, PartProvenance provenance, List<SourcePiece> toSetAside) {

  /**
   * Applies the policy for duplicates and gives the pieces common columns. Their own files do not
   * change.
   */
  static PieceJoin of(
      JoinPolicy policy, List<SourcePiece> unordered, ReadContext context, SummaryBuilder summary)
      throws IOException {
    List<SourcePiece> pieces = unordered.stream().sorted(SourcePiece.ROW_ORDER).toList();
    SourceFileValues labels =
        new SourceFileValues(pieces.stream().map(piece -> piece.origin().path()).toList());
    List<SourcePiece> counting =
        pieces.stream().filter(piece -> piece.origin().superseded() == null).toList();
    long width =
        counting.stream()
                .flatMap(piece -> piece.columns().stream())
                .map(column -> fold(column.name()))
                .distinct()
                .count()
            + 1;
    boolean wide = ColumnBands.areNeeded((int) width);
    try (DuckDbSession session =
        wide
            ? context.connectSerially()
            : context.connect(counting.stream().mapToLong(SourcePiece::weight).sum())) {
      JoinedColumns ofAll = new JoinedColumns(counting, session);
      IdentityHashMap<SourcePiece, DeliveryComparison.Kept> chosen = new IdentityHashMap<>();
      DeliveryComparison comparison =
          new DeliveryComparison(policy, session, ofAll, labels, summary);
      comparison.choose(counting).forEach(kept -> chosen.put(kept.piece(), kept));
      JoinedColumns columns =
          chosen.size() == counting.size()
              ? ofAll
              : new JoinedColumns(pieces.stream().filter(chosen::containsKey).toList(), session);
      warn(policy, columns, summary);

      List<Path> files = new ArrayList<>();
      List<PartProvenance.SourceEntry> entries = new ArrayList<>();
      List<SourcePiece> toSetAside = new ArrayList<>();
      for (SourcePiece piece : pieces) {
        DeliveryComparison.Kept kept = chosen.get(piece);
        String label = labels.of(piece.origin().path());
        boolean whole = kept != null && kept.flags() == null && columns.keepTypesOf(piece);
        if (whole && columns.areThoseOf(piece) && label.equals(piece.sourceFile())) {
          files.add(piece.file());
        } else if (kept != null) {
          // Only the first session has the flags, and only this one has room to write on all cores.
          try (DuckDbSession copying =
              context.connect(wide ? piece.slice().serial() : piece.slice())) {
            files.add(
                rewrite(
                    kept.flags() == null ? copying : session,
                    kept,
                    columns,
                    label,
                    context.scratchFile()));
          }
        }
        if (!whole) {
          toSetAside.add(piece);
        }
        entries.add(
            new PartProvenance.SourceEntry(
                piece.origin(), label, kept == null ? 0 : kept.rows(), !whole));
      }
      return new PieceJoin(
          files,
          new PartProvenance(
              StoreLayout.FORMAT_VERSION,
              UUID.randomUUID().toString(),
              policy.duplicates(),
              columns.columns().stream().map(PartProvenance.Column::of).toList(),
              entries,
              comparison.keyUsed()),
          toSetAside);
    }
  }

  /** Extends the first of its files with the others, and returns it. */
  Path splice() throws IOException {
    try (ParquetSplicer splice = new ParquetSplicer(files.get(0))) {
      for (Path file : files.subList(1, files.size())) {
        splice.absorb(file);
      }
      if (splice.rows() != provenance.rows()) {
        throw new IllegalStateException(
            "the part has " + splice.rows() + " rows, and its sources gave " + provenance.rows());
      }
      splice.put(PartProvenance.KEY, PartProvenance.json(provenance));
      splice.seal();
      splice.finish();
    }
    return files.get(0);
  }

  private static void warn(JoinPolicy policy, JoinedColumns columns, SummaryBuilder summary) {
    if (!columns.madeText().isEmpty()) {
      summary.tell(
          warning("sources-disagree", "its sources disagree on ", Phrases.some(columns.madeText()))
              .about(policy.key()));
    }
    if (!columns.withRivalCodes().isEmpty()) {
      summary.tell(
          warning(
                  "codes-differ",
                  "its sources differ in value labels or missing codes. The last label, and every"
                      + " missing code, applies to the whole part: "
                      + Phrases.some(columns.withRivalCodes()))
              .about(policy.key()));
    }
  }

  private static Path rewrite(
      DuckDbSession session,
      DeliveryComparison.Kept kept,
      JoinedColumns columns,
      String sourceFile,
      Path file)
      throws IOException {
    SourcePiece piece = kept.piece();
    Iterator<PartColumn> names = columns.columns().iterator();
    List<Field<?>> select = new ArrayList<>();
    columns.values(piece).forEach(value -> select.add(value.as(DSL.name(names.next().name()))));
    select.add(inline(sourceFile).as(Part.SOURCE_FILE));
    // A positional join streams both sides in order, which no other join promises.
    QueryPart rows =
        kept.flags() == null
            ? piece.rows()
            : DSL.sql(
                "(select own.* from {0} as own positional join {1} as flags where flags.keep)",
                piece.rows(), kept.flags());
    ParquetWriter.write(session, select, rows, file, piece.groupRows());
    return file;
  }
}
