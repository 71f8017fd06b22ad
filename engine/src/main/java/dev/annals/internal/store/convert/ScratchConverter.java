package dev.annals.internal.store.convert;

import dev.annals.ReadOptions;
import dev.annals.Summary;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.SourcePlacement;
import dev.annals.internal.source.read.ColumnNames;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.store.plan.SourcePlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Converts sources that belong to no part, each into a scratch file of Parquet. */
public final class ScratchConverter {

  /**
   * One converted source.
   *
   * @param columns the first columns of the file, which also has {@code source_file}
   * @param names those of the columns in the source, as far as they can be told apart
   */
  public record Converted(
      Path file,
      long rows,
      List<PartColumn> columns,
      List<String> names,
      List<UserNotice> notices) {}

  private final PieceWriter pieces;
  private final ReadOptions options;

  public ScratchConverter(
      ReadContext context, WorkerPool threads, ProgressMeter meter, ReadOptions options) {
    this.pieces = new PieceWriter(context, threads, meter);
    this.options = options;
  }

  public Converted convert(FoundSource source) throws IOException {
    SourcePlacement alone = new SourcePlacement(source.register(), null, null, "", Map.of());
    ReadSettings settings = source.settings(ReadSettings.DEFAULT, options);
    SourcePiece piece =
        pieces.write(
            new SourcePlan(source.placed(alone), Summary.Status.NEW, settings, null), "", 1);

    ColumnNames names = ColumnNames.outsideAPart(piece.read(), settings);
    List<UserNotice> notices = new ArrayList<>(piece.warnings());
    notices.removeIf(notice -> notice.kind().equals(ColumnNames.RENAMED));
    notices.addAll(names.warnings());
    return new Converted(
        piece.file(), piece.origin().rows(), piece.columns(), names.names(), notices);
  }
}
