package dev.annals.internal.store.convert;

import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Objects.requireNonNull;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.base.parquet.LongRows;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.base.parquet.ParquetWriter;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.ScanningProbe;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Applies the policy for duplicates to a part's pieces, and gives them common columns. */
final class PieceJoiner {
  private final JoinPolicy policy;
  private final JoinInput input;
  private final ReadContext context;
  private final List<SourcePiece> pieces;
  private final List<SourcePiece> counting;
  private final SourceFileValues labels;
  private final boolean wide;
  private final List<Path> files = new ArrayList<>();

  /** Stretches of the former part that follow each other, and come next after {@link #files}. */
  private final List<FormerPart.Stretch> staying = new ArrayList<>();

  PieceJoiner(JoinPolicy policy, JoinInput input, ReadContext context) {
    this.policy = policy;
    this.input = input;
    this.context = context;
    pieces = input.pieces().stream().sorted(SourcePiece.ROW_ORDER).toList();
    counting = pieces.stream().filter(piece -> piece.origin().superseded() == null).toList();
    labels = new SourceFileValues(pieces.stream().map(piece -> piece.origin().path()).toList());
    long width =
        counting.stream()
            .flatMap(piece -> piece.origin().columns().stream())
            .map(PartProvenance.Column::name)
            .distinct()
            .map(NameComparison::fold)
            .distinct()
            .count();
    wide = ColumnBands.areNeeded((int) width + 1);
  }

  /** The pieces' own files do not change. */
  PieceJoin join(SummaryBuilder summary) throws IOException {
    try (DuckDbSession session =
        wide
            ? context.connectSerially()
            : context.connect(counting.stream().mapToLong(SourcePiece::weight).sum())) {
      FormerPart former = input.former();
      ScanningProbe probe =
          new ScanningProbe(session, former == null ? Map.of() : former.measurements());
      JoinedColumns ofAll = new JoinedColumns(counting, input, probe);
      Map<String, FormerPart.Stretch> settled = settled(ofAll, probe);
      DeliveryComparison comparison =
          new DeliveryComparison(policy, session, ofAll, labels, summary);
      IdentityHashMap<SourcePiece, DeliveryComparison.Kept> chosen = new IdentityHashMap<>();
      comparison.choose(counting, input, settled).forEach(kept -> chosen.put(kept.piece(), kept));
      boolean takesAll = chosen.size() == counting.size();
      JoinedColumns columns =
          takesAll
              ? ofAll
              : new JoinedColumns(
                  pieces.stream().filter(chosen::containsKey).toList(), input, probe);
      warn(columns, summary);

      boolean hadColumns = former != null && former.has(columns);
      List<PartProvenance.SourceEntry> entries = new ArrayList<>();
      List<SourcePiece> toSetAside = new ArrayList<>();
      for (SourcePiece piece : pieces) {
        DeliveryComparison.Kept kept = chosen.get(piece);
        boolean whole = kept != null && kept.isAll() && columns.keepTypesOf(piece);
        if (kept != null) {
          boolean isSettled = takesAll && settled.containsKey(piece.origin().id());
          Optional<FormerPart.Stretch> same =
              stretchOf(piece)
                  .filter(before -> hadColumns && before.entry().kept() == kept.rows())
                  .filter(before -> isSettled || (whole && !before.entry().setAside()));
          if (same.isPresent()) {
            keep(same.get());
          } else {
            add(kept, columns, session);
          }
        }
        if (!whole) {
          toSetAside.add(input.fetched(piece));
        }
        entries.add(
            new PartProvenance.SourceEntry(
                piece.origin(), labelOf(piece), kept == null ? 0 : kept.rows(), !whole));
      }
      copyStaying();
      return new PieceJoin(
          files, provenance(columns, entries, comparison), toSetAside, probe.used());
    }
  }

  /**
   * Returns the former part's sources by id if it only gains others, and these change neither its
   * columns nor how a cell is converted and compared. A source can then only lose rows, and only to
   * a new one. So where it keeps as many as it had, it keeps the same.
   */
  private Map<String, FormerPart.Stretch> settled(JoinedColumns columns, ScanningProbe probe)
      throws IOException {
    FormerPart former = input.former();
    if (former == null) {
      return Map.of();
    }
    Map<String, FormerPart.Stretch> stretches = new HashMap<>();
    counting.forEach(
        piece -> stretchOf(piece).ifPresent(one -> stretches.put(piece.origin().id(), one)));
    List<SourcePiece> earlier =
        counting.stream().filter(piece -> stretches.containsKey(piece.origin().id())).toList();
    PartProvenance before = former.part().provenance();
    boolean onlyGains =
        !earlier.isEmpty()
            && before.duplicates() == policy.duplicates()
            && before.key() == null
            && earlier.size()
                == before.sources().stream()
                    .filter(one -> one.origin().superseded() == null)
                    .count();
    return onlyGains
            && former.has(columns)
            && columns.convertAs(new JoinedColumns(earlier, input, probe))
        ? stretches
        : Map.of();
  }

  private Optional<FormerPart.Stretch> stretchOf(SourcePiece piece) {
    return Optional.ofNullable(input.former())
        .flatMap(former -> former.stretchOf(piece, labelOf(piece)));
  }

  private String labelOf(SourcePiece piece) {
    return labels.of(piece.origin().path());
  }

  private void keep(FormerPart.Stretch stretch) throws IOException {
    if (!staying.isEmpty() && staying.get(staying.size() - 1).endRow() != stretch.firstRow()) {
      copyStaying();
    }
    staying.add(stretch);
  }

  private void copyStaying() throws IOException {
    if (!staying.isEmpty()) {
      files.add(
          requireNonNull(input.former()).copy(staying.get(0), staying.get(staying.size() - 1)));
      staying.clear();
    }
  }

  private void add(DeliveryComparison.Kept kept, JoinedColumns columns, DuckDbSession session)
      throws IOException {
    copyStaying();
    SourcePiece piece = input.fetched(kept.piece());
    if (kept.isAll() && columns.areThoseOf(piece) && labelOf(piece).equals(piece.sourceFile())) {
      files.add(piece.file());
      return;
    }
    // Only the first session has the flags, and only this one has room to write on all cores.
    try (DuckDbSession copying = context.connect(wide ? piece.slice().serial() : piece.slice())) {
      files.add(rewrite(kept.isAll() ? copying : session, kept, columns));
    }
  }

  private Path rewrite(DuckDbSession session, DeliveryComparison.Kept kept, JoinedColumns columns)
      throws IOException {
    SourcePiece piece = kept.piece();
    Iterator<PartColumn> names = columns.columns().iterator();
    List<Field<?>> select = new ArrayList<>();
    columns.values(piece).forEach(value -> select.add(value.as(DSL.name(names.next().name()))));
    select.add(inline(labelOf(piece)).as(Part.SOURCE_FILE));
    QueryPart rows =
        kept.isAll() ? piece.rows() : flagged(session, piece, requireNonNull(kept.flags()));
    Path file = context.scratchFile();
    ParquetWriter.write(session, select, rows, file, piece.groupRows(piece.file()));
    return file;
  }

  /**
   * Returns the rows that the flags keep. A positional join streams both sides in order, which no
   * other join promises. But it gathers 2,048 rows at a time, so long rows look up their flags.
   */
  private static QueryPart flagged(DuckDbSession session, SourcePiece piece, QueryPart flags)
      throws IOException {
    long bytesPerRow = ParquetFooter.read(piece.file()).bytesPerRow();
    if (!LongRows.are(piece.columns().size(), bytesPerRow) || piece.asPart().hidesRowNumber()) {
      return DSL.sql(
          "(select own.* from {0} as own positional join {1} as flags where flags.keep)",
          piece.rows(), flags);
    }
    List<String> bits =
        session.list(DSL.sql("select keep from {0}", flags), row -> row.getBoolean(1) ? "1" : "0");
    return DSL.sql(
        "(from {0} where get_bit(cast({1} as bit), cast(file_row_number as integer)) = 1)",
        SqlFragments.numberedParquet(piece.file().toString()), inline(String.join("", bits) + "0"));
  }

  private PartProvenance provenance(
      JoinedColumns columns,
      List<PartProvenance.SourceEntry> entries,
      DeliveryComparison comparison) {
    return new PartProvenance(
        StoreLayout.FORMAT_VERSION,
        UUID.randomUUID().toString(),
        policy.duplicates(),
        columns.columns().stream().map(PartProvenance.Column::of).toList(),
        entries,
        comparison.keyUsed());
  }

  private void warn(JoinedColumns columns, SummaryBuilder summary) {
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
}
