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
  private final ReadContext context;
  private final PieceWriter writer;
  private final EarlierPieces earlier;
  private final Map<String, SourcePiece> fresh = new HashMap<>();
  private final List<Path> scratch = new ArrayList<>();

  /** A source that was read again, as a scratch file of Parquet. */
  public record Read(Path file, SourceRecord origin, List<SourceColumn> columns) {}

  public PartRebuilder(
      StoreLayout layout,
      StoredPart part,
      ReadContext context,
      WorkerPool threads,
      ProgressMeter meter) {
    this.part = part;
    this.context = context;
    this.writer = new PieceWriter(context, threads, meter);
    this.earlier = new EarlierPieces(layout, context);
  }

  /** Reads a source as it was read for the part. */
  public Read read(PartProvenance.SourceEntry entry, FoundSource source) throws IOException {
    SourcePiece piece = write(entry, source, entry.origin().options());
    fresh.put(
        entry.origin().id(),
        new SourcePiece(entry.origin().readAs(piece.origin()), piece.file(), piece.sourceFile()));
    return new Read(piece.file(), piece.origin(), piece.read());
  }

  /** Reads a source with other settings. {@link #join} does not use that reading. */
  public Read read(PartProvenance.SourceEntry entry, FoundSource source, ReadSettings settings)
      throws IOException {
    SourcePiece piece = write(entry, source, settings);
    return new Read(piece.file(), piece.origin(), piece.read());
  }

  /**
   * Joins the part again, with the store's own rows for the sources that were not read. The scratch
   * files of the others are used up.
   */
  public Path join(SummaryBuilder summary) throws IOException {
    List<SourcePiece> pieces = new ArrayList<>();
    for (PartProvenance.SourceEntry entry : part.provenance().sources()) {
      SourcePiece piece = fresh.get(entry.origin().id());
      pieces.add(
          piece != null
              ? piece
              : earlier.restore(part, entry, entry.origin(), entry.sourceFile(), summary));
      scratch.add(pieces.get(pieces.size() - 1).file());
    }
    PieceJoin join =
        PieceJoin.of(
            new PartPlan(part.key(), part, List.of(), part.provenance().duplicates(), Set.of()),
            pieces,
            context,
            new SummaryBuilder());
    scratch.addAll(join.files());
    return join.splice();
  }

  @Override
  public void close() throws IOException {
    for (Path file : scratch) {
      context.discard(file);
    }
  }

  private SourcePiece write(
      PartProvenance.SourceEntry entry, FoundSource source, ReadSettings settings)
      throws IOException {
    SourcePiece piece =
        writer.write(
            new SourcePlan(source, Summary.Status.UNCHANGED, settings, entry.origin()),
            entry.sourceFile(),
            entry.origin().added());
    scratch.add(piece.file());
    return piece;
  }
}
