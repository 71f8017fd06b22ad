package dev.annals.internal.store.convert;

import dev.annals.Summary;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.store.plan.PartPlan;
import dev.annals.internal.store.plan.SourcePlan;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes a part again in scratch files, from those of its sources that can be read again. */
public final class PartRebuilder implements Closeable {
  private final StoredPart part;
  private final ReadContext bench;
  private final PieceWriter writer;
  private final EarlierPieces earlier;
  private final Map<String, SourcePiece> fresh = new HashMap<>();
  private final List<Path> scratch = new ArrayList<>();

  /** A source whole. */
  public record Read(Path file, SourceRecord origin, List<SourceColumn> columns) {}

  public PartRebuilder(
      StoreLayout layout,
      StoredPart part,
      ReadContext bench,
      WorkerPool threads,
      ProgressMeter meter) {
    this.part = part;
    this.bench = bench;
    this.writer = new PieceWriter(bench, threads, meter);
    this.earlier = new EarlierPieces(layout, bench);
  }

  /** Reads a source as it was read for the part. */
  public Read read(PartProvenance.SourceEntry share, FoundSource source) throws IOException {
    SourcePiece piece = write(share, source, share.origin().options());
    fresh.put(
        share.origin().id(),
        new SourcePiece(share.origin().readAs(piece.origin()), piece.file(), piece.sourceFile()));
    return new Read(piece.file(), piece.origin(), piece.read());
  }

  /** Reads it in another way, which is no part of the result. */
  public Read read(PartProvenance.SourceEntry share, FoundSource source, ReadSettings settings)
      throws IOException {
    SourcePiece piece = write(share, source, settings);
    return new Read(piece.file(), piece.origin(), piece.read());
  }

  /**
   * The part, with the store's own rows for the sources that were not read. It uses up the files of
   * those that were.
   */
  public Path join(SummaryBuilder report) throws IOException {
    List<SourcePiece> pieces = new ArrayList<>();
    for (PartProvenance.SourceEntry share : part.provenance().sources()) {
      SourcePiece piece = fresh.get(share.origin().id());
      pieces.add(
          piece != null
              ? piece
              : earlier.restore(part, share, share.origin(), share.sourceFile(), report));
      scratch.add(pieces.get(pieces.size() - 1).file());
    }
    PieceJoin join =
        PieceJoin.of(
            new PartPlan(part.key(), part, List.of(), part.provenance().duplicates(), Set.of()),
            pieces,
            bench,
            new SummaryBuilder());
    scratch.addAll(join.files());
    return join.splice();
  }

  @Override
  public void close() throws IOException {
    for (Path file : scratch) {
      bench.discard(file);
    }
  }

  private SourcePiece write(
      PartProvenance.SourceEntry share, FoundSource source, ReadSettings settings)
      throws IOException {
    SourcePiece piece =
        writer.write(
            new SourcePlan(source, Summary.Status.UNCHANGED, settings, share.origin()),
            share.sourceFile(),
            share.origin().added());
    scratch.add(piece.file());
    return piece;
  }
}
