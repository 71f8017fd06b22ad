package dev.annals.internal.source.read.rows;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.stream.Collectors.toSet;

import dev.annals.SpecialMissing;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.base.parquet.ParquetWriter;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.source.read.vector.SliceDecoder;
import dev.annals.internal.source.read.vector.TextDecoder;
import dev.annals.internal.source.read.vector.VectorScans;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.duckdb.DuckDBColumnType;
import org.jooq.Cursor;
import org.jspecify.annotations.Nullable;

/** A file of rows, as slices that are decoded side by side. */
final class RowReading implements SourceReading, SliceDecoder {
  private final RowFile file;
  private final FileChannel channel;
  private final boolean keepLetters;
  private final VectorScans.Offer offer;
  private final int groupRows;
  private final int threads;
  private volatile List<RowFile.Stretch> stretches = List.of();
  private volatile List<ColumnPlan> plans;
  private volatile boolean surveyed;

  RowReading(RowFile file, FileChannel channel, ReadSettings settings, ReadContext context) {
    this.file = file;
    this.channel = channel;
    keepLetters =
        settings.get(ReadSetting.SPECIAL_MISSING).orElse(SpecialMissing.KEEP)
            != SpecialMissing.DROP;
    plans = file.columns().stream().map(ColumnPlan::guess).toList();
    groupRows = ParquetWriter.groupRows(plans.size(), file.bytesPerRow());
    threads = context.threads();
    offer = context.scans().offer(this);
  }

  /** The surveys of one stretch's columns, its number of rows, and the fault that ended it. */
  private record Surveyed(
      List<ColumnSurvey> columns, long rows, @Nullable RuntimeException fault) {}

  @Override
  public List<SourceColumn> columns() {
    Set<String> names = file.columns().stream().map(column -> fold(column.name())).collect(toSet());
    List<SourceColumn> columns = new ArrayList<>();
    for (ColumnPlan plan : plans) {
      RowColumn column = plan.column();
      ColumnStorage storage = plan.storage();
      columns.add(
          new SourceColumn(
                  column.name(),
                  storage.type(),
                  column.label().isEmpty() ? null : column.label(),
                  storage.value(RowSlice.column(columns.size())))
              .coded(column.codes().of(storage, column.dateEncoding())));
      if (plan.letters()) {
        // The file's own column keeps the name, if it has one so called.
        String name = column.name() + "_missing";
        columns.add(
            SourceColumn.ofLetters(
                    names.contains(fold(name)) ? name + "_letter" : name,
                    column.name(),
                    RowSlice.column(columns.size()))
                .coded(column.codes().ofLetters()));
      }
    }
    return columns;
  }

  /** Stretches differ in their rows, and each should still be one row group. */
  @Override
  public List<RowSlice> slices() throws IOException {
    return IntStream.range(0, stretches().size())
        .mapToObj(i -> new RowSlice(offer.slice(i), stretches.get(i).bytes(), 2 * groupRows, false))
        .toList();
  }

  @Override
  public OptionalLong rows() {
    return file.rows();
  }

  @Override
  public List<UserNotice> warnings() {
    return file.text().warnings();
  }

  @Override
  public void survey() throws IOException {
    if (surveyed) {
      return;
    }
    List<ColumnSurvey> surveys = file.columns().stream().map(ColumnSurvey::new).toList();
    long seen = 0;
    for (int from = 0; from < stretches().size(); from += threads) {
      for (Surveyed next :
          stretches.subList(from, Math.min(stretches.size(), from + threads)).parallelStream()
              .map(this::survey)
              .toList()) {
        if (next.fault() != null) {
          throw next.fault();
        }
        for (int i = 0; i < surveys.size(); i++) {
          surveys.get(i).add(next.columns().get(i), seen, file.text());
        }
        seen += next.rows();
      }
    }
    checkRows(seen);
    plans = surveys.stream().map(survey -> survey.plan(keepLetters, file.text())).toList();
    surveyed = true;
  }

  @Override
  public List<DuckDBColumnType> types() {
    List<DuckDBColumnType> types = new ArrayList<>();
    for (ColumnPlan plan : plans) {
      types.add(plan.storage().vector());
      if (plan.letters()) {
        types.add(DuckDBColumnType.VARCHAR);
      }
    }
    return types;
  }

  @Override
  public Cursor open(int slice) {
    VectorCursor.Strictness strictness =
        surveyed
            ? VectorCursor.Strictness.SURVEYED
            : new VectorCursor.Strictness(true, keepLetters, file.text().isAssumed());
    return new VectorCursor(file, stretches.get(slice).rows().get(), plans, strictness);
  }

  @Override
  public void close() throws IOException {
    offer.close();
    channel.close();
  }

  private List<RowFile.Stretch> stretches() throws IOException {
    if (stretches.isEmpty()) {
      stretches = file.divider().divide(groupRows);
    }
    return stretches;
  }

  private Surveyed survey(RowFile.Stretch stretch) {
    TextDecoder text = new TextDecoder(file.text().charset());
    List<ColumnSurvey> surveys = file.columns().stream().map(ColumnSurvey::new).toList();
    RowBatch batch = file.batch();
    long seen = 0;
    try {
      for (RowSource rows = stretch.rows().get();
          rows.read(batch, batch.capacity);
          seen += batch.size) {
        for (ColumnSurvey survey : surveys) {
          survey.see(rows, batch, text, seen);
        }
      }
      return new Surveyed(surveys, seen, null);
    } catch (IOException | UnreadableSource e) {
      return new Surveyed(
          surveys,
          seen,
          e instanceof IOException io ? new UncheckedIOException(io) : (UnreadableSource) e);
    }
  }
}
