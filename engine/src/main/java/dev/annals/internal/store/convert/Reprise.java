package dev.annals.internal.store.convert;

import dev.annals.Summary;
import dev.annals.internal.base.message.Report;
import dev.annals.internal.source.discover.Source;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.Workbench;
import dev.annals.internal.store.files.Origin;
import dev.annals.internal.store.files.Provenance;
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
public final class Reprise implements Closeable {
  private final StoredPart part;
  private final Workbench bench;
  private final PieceWriter writer;
  private final EarlierPieces earlier;
  private final Map<String, Piece> fresh = new HashMap<>();
  private final List<Path> scratch = new ArrayList<>();

  /** A source whole. */
  public record Read(Path file, Origin origin) {}

  public Reprise(
      StoreLayout layout, StoredPart part, Workbench bench, Threads threads, Meter meter) {
    this.part = part;
    this.bench = bench;
    this.writer = new PieceWriter(bench, threads, meter);
    this.earlier = new EarlierPieces(layout, bench);
  }

  /** Reads a source as it was read for the part. */
  public Read read(Provenance.Share share, Source source) throws IOException {
    Piece piece = write(share, source, share.origin().options());
    fresh.put(
        share.origin().id(),
        new Piece(share.origin().readAs(piece.origin()), piece.file(), piece.sourceFile()));
    return new Read(piece.file(), piece.origin());
  }

  /** Reads it in another way, which is no part of the result. */
  public Read read(Provenance.Share share, Source source, ReadSettings settings)
      throws IOException {
    Piece piece = write(share, source, settings);
    return new Read(piece.file(), piece.origin());
  }

  /**
   * The part, with the store's own rows for the sources that were not read. It uses up the files of
   * those that were.
   */
  public Path join(Report report) throws IOException {
    List<Piece> pieces = new ArrayList<>();
    for (Provenance.Share share : part.provenance().sources()) {
      Piece piece = fresh.get(share.origin().id());
      pieces.add(
          piece != null
              ? piece
              : earlier.restore(part, share, share.origin(), share.sourceFile(), report));
      scratch.add(pieces.get(pieces.size() - 1).file());
    }
    Join join =
        Join.of(
            new PartPlan(part.key(), part, List.of(), part.provenance().duplicates(), Set.of()),
            pieces,
            bench,
            new Report());
    scratch.addAll(join.files());
    return join.splice();
  }

  @Override
  public void close() throws IOException {
    for (Path file : scratch) {
      bench.discard(file);
    }
  }

  private Piece write(Provenance.Share share, Source source, ReadSettings settings)
      throws IOException {
    Piece piece =
        writer.write(
            new SourcePlan(source, Summary.Status.UNCHANGED, settings, share.origin()),
            share.sourceFile(),
            share.origin().added());
    scratch.add(piece.file());
    return piece;
  }
}
