package dev.annals.internal.store.convert;

import static dev.annals.internal.sql.Names.fold;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.Session;
import dev.annals.internal.base.message.Report;
import dev.annals.internal.base.message.Words;
import dev.annals.internal.base.parquet.Bands;
import dev.annals.internal.base.parquet.ParquetWriter;
import dev.annals.internal.base.parquet.Splice;
import dev.annals.internal.source.read.Workbench;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.store.files.Provenance;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.plan.PartPlan;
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
record Join(List<Path> files, Provenance provenance, List<Piece> toSetAside) {

  /** Leaves the pieces' own files as they are. */
  static Join of(PartPlan plan, List<Piece> unordered, Workbench bench, Report report)
      throws IOException {
    List<Piece> pieces = unordered.stream().sorted(Piece.ROW_ORDER).toList();
    SourceLabels labels =
        new SourceLabels(pieces.stream().map(piece -> piece.origin().path()).toList());
    long width =
        pieces.stream()
                .flatMap(piece -> piece.columns().stream())
                .map(column -> fold(column.name()))
                .distinct()
                .count()
            + 1;
    boolean wide = Bands.areNeeded((int) width);
    try (Session session =
        wide
            ? bench.connectSerially()
            : bench.connect(pieces.stream().mapToLong(Piece::weight).sum())) {
      JoinedColumns ofAll = new JoinedColumns(pieces, session);
      IdentityHashMap<Piece, Deliveries.Kept> chosen = new IdentityHashMap<>();
      new Deliveries(plan, new Repeats(session, ofAll), labels, report)
          .choose(pieces)
          .forEach(kept -> chosen.put(kept.piece(), kept));
      JoinedColumns columns =
          chosen.size() == pieces.size()
              ? ofAll
              : new JoinedColumns(pieces.stream().filter(chosen::containsKey).toList(), session);
      warn(plan, columns, report);

      List<Path> files = new ArrayList<>();
      List<Provenance.Share> shares = new ArrayList<>();
      List<Piece> toSetAside = new ArrayList<>();
      for (Piece piece : pieces) {
        Deliveries.Kept kept = chosen.get(piece);
        String label = labels.of(piece.origin().path());
        boolean whole = kept != null && kept.flags() == null && columns.keepTypesOf(piece);
        if (whole && columns.areThoseOf(piece) && label.equals(piece.sourceFile())) {
          files.add(piece.file());
        } else if (kept != null) {
          // Only the first session has the flags, and only this one has room to write on all cores.
          try (Session copying = bench.connect(wide ? piece.slice().serial() : piece.slice())) {
            files.add(
                rewrite(
                    kept.flags() == null ? copying : session,
                    kept,
                    columns,
                    label,
                    bench.scratchFile()));
          }
        }
        if (!whole) {
          toSetAside.add(piece);
        }
        shares.add(
            new Provenance.Share(piece.origin(), label, kept == null ? 0 : kept.rows(), !whole));
      }
      return new Join(
          files,
          new Provenance(
              StoreLayout.FORMAT_VERSION,
              UUID.randomUUID().toString(),
              plan.duplicates(),
              columns.columns().stream().map(Provenance.Column::of).toList(),
              shares),
          toSetAside);
    }
  }

  /** Extends the first of its files with the others, and returns it. */
  Path splice() throws IOException {
    try (Splice splice = new Splice(files.get(0))) {
      for (Path file : files.subList(1, files.size())) {
        splice.absorb(file);
      }
      if (splice.rows() != provenance.rows()) {
        throw new IllegalStateException(
            "the part has " + splice.rows() + " rows, and its sources gave " + provenance.rows());
      }
      splice.put(Provenance.KEY, Provenance.json(provenance));
      splice.seal();
      splice.finish();
    }
    return files.get(0);
  }

  private static void warn(PartPlan plan, JoinedColumns columns, Report report) {
    if (!columns.madeText().isEmpty()) {
      report.warn(plan.key() + ": its sources disagree on " + Words.some(columns.madeText()));
    }
    if (!columns.withRivalCodes().isEmpty()) {
      report.warn(
          plan.key()
              + ": its sources differ in value labels or missing codes. The last label, and every"
              + " missing code, applies to the whole part: "
              + Words.some(columns.withRivalCodes()));
    }
  }

  private static Path rewrite(
      Session session, Deliveries.Kept kept, JoinedColumns columns, String sourceFile, Path file)
      throws IOException {
    Piece piece = kept.piece();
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
