package dev.annals.internal.store.convert;

import dev.annals.Summary;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.store.plan.SourcePlan;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes a part again in scratch files, from those of its sources that can be read again. */
public final class PartRebuilder implements Closeable {
  private final StoredPart part;
  private final ReadContext context;
  private final PieceWriter writer;
  private final EarlierPieces earlier;
  private final YearDivider divider;
  private final Map<String, SourcePiece> fresh = new HashMap<>();
  private final List<Path> scratch = new ArrayList<>();

  /**
   * A source that was read again, as a scratch file of Parquet.
   *
   * @param sourceFile the value that its column {@code source_file} has
   */
  public record Read(
      Path file, SourceRecord origin, List<SourceColumn> columns, String sourceFile) {}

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
    this.divider = new YearDivider(context, threads);
  }

  /** Reads the whole of a source, with these settings. */
  public Read read(PartProvenance.SourceEntry entry, FoundSource source, ReadSettings settings)
      throws IOException {
    SourcePiece piece = write(entry, source, settings);
    return new Read(piece.file(), piece.origin(), piece.read(), piece.sourceFile());
  }

  /**
   * Divides a source as it was divided for the store. Each share lasts until a rebuilder uses it.
   */
  public Map<PartKey, Read> divide(Read whole, SourceRecord.Division division) throws IOException {
    YearColumn column =
        YearColumn.named(division.column(), whole.origin())
            .orElseThrow(() -> new UnreadableSource("it has no column " + division.column()));
    Map<PartKey, Read> shares = new HashMap<>();
    divider
        .divide(
            new SourcePiece(whole.origin(), whole.file(), whole.sourceFile()),
            new PartKey(part.key().register(), division.year()),
            column,
            new SummaryBuilder())
        .forEach(
            (key, share) ->
                shares.put(
                    key,
                    new Read(share.file(), share.origin(), whole.columns(), share.sourceFile())));
    return shares;
  }

  /** Has {@link #join} take these rows for one of the part's sources. */
  public void use(PartProvenance.SourceEntry entry, Read read) {
    scratch.add(read.file());
    fresh.put(
        entry.origin().id(),
        new SourcePiece(entry.origin().readAs(read.origin()), read.file(), read.sourceFile()));
  }

  /**
   * Joins the part again, with the store's own rows for the sources that were not read. The scratch
   * files of the others are used up.
   */
  public Path join(SummaryBuilder summary) throws IOException {
    // The result is compared with the part, so it may rely on nothing that the last join found.
    FormerPart former = new FormerPart(part, context, false);
    List<SourcePiece> pieces = new ArrayList<>();
    for (PartProvenance.SourceEntry entry : part.provenance().sources()) {
      SourcePiece piece = fresh.get(entry.origin().id());
      pieces.add(
          piece != null
              ? piece
              : earlier.restoreLazily(former, entry, entry.origin(), entry.sourceFile(), summary));
      scratch.add(pieces.get(pieces.size() - 1).file());
    }
    PieceJoin join =
        new PieceJoiner(JoinPolicy.of(part), new JoinInput(pieces, former), context)
            .join(new SummaryBuilder());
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
