package dev.annals.internal.read.rows;

import static dev.annals.internal.sql.dictionary.PartColumn.fold;
import static java.util.stream.Collectors.toSet;

import dev.annals.SpecialMissing;
import dev.annals.internal.parquet.ParquetWriter;
import dev.annals.internal.read.ReadSettings;
import dev.annals.internal.read.Reading;
import dev.annals.internal.read.Slice;
import dev.annals.internal.read.SourceColumn;
import dev.annals.internal.read.Workbench;
import dev.annals.internal.read.vector.Decoder;
import dev.annals.internal.read.vector.TextDecoder;
import dev.annals.internal.read.vector.VectorScans;
import dev.annals.internal.sql.classes.StoredType;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.duckdb.DuckDBColumnType;
import org.jooq.Cursor;

/** A file of rows, as slices that are decoded side by side. */
final class RowReading implements Reading, Decoder {
  private final RowFile file;
  private final FileChannel channel;
  private final boolean keepLetters;
  private final VectorScans.Offer offer;
  private final int groupRows;
  private volatile List<RowFile.Stretch> stretches = List.of();
  private volatile List<ColumnPlan> plans;
  private volatile boolean surveyed;

  RowReading(RowFile file, FileChannel channel, ReadSettings settings, Workbench bench) {
    this.file = file;
    this.channel = channel;
    keepLetters = settings.specialMissing() != SpecialMissing.DROP;
    plans = file.columns().stream().map(ColumnPlan::guess).toList();
    groupRows = ParquetWriter.groupRows(plans.size(), file.bytesPerRow());
    offer = bench.scans().offer(this);
  }

  @Override
  public List<SourceColumn> columns() {
    Set<String> names = file.columns().stream().map(column -> fold(column.name())).collect(toSet());
    List<SourceColumn> columns = new ArrayList<>();
    for (ColumnPlan plan : plans) {
      RowColumn column = plan.column();
      Storage storage = plan.storage();
      columns.add(
          new SourceColumn(
                  column.name(),
                  storage.type(),
                  column.label().isEmpty() ? null : column.label(),
                  storage.value(Slice.column(columns.size())))
              .coded(column.codes().of(storage, column.dating())));
      if (plan.letters()) {
        // The file's own column keeps the name, if it has one so called.
        String name = column.name() + "_missing";
        columns.add(
            new SourceColumn(
                    names.contains(fold(name)) ? name + "_letter" : name,
                    StoredType.VARCHAR,
                    "Special missing value of " + column.name(),
                    Slice.column(columns.size()))
                .coded(column.codes().ofLetters()));
      }
    }
    return columns;
  }

  @Override
  public boolean isOwn(int column) {
    int own = 0;
    for (Iterator<ColumnPlan> left = plans.iterator(); own < column; ) {
      own += left.next().letters() ? 2 : 1;
    }
    return own == column;
  }

  /** Stretches differ in their rows, and each should still be one row group. */
  @Override
  public List<Slice> slices() throws IOException {
    return IntStream.range(0, stretches().size())
        .mapToObj(i -> new Slice(offer.slice(i), stretches.get(i).bytes(), 2 * groupRows, false))
        .toList();
  }

  @Override
  public OptionalLong rows() {
    return file.rows();
  }

  @Override
  public List<String> warnings() {
    return file.text().warnings();
  }

  @Override
  public void survey() throws IOException {
    if (surveyed) {
      return;
    }
    TextDecoder text = new TextDecoder(file.text().charset());
    List<ColumnSurvey> surveys =
        file.columns().stream().map(column -> new ColumnSurvey(file.text(), column, text)).toList();
    RowBatch batch = file.batch();
    long seen = 0;
    for (RowFile.Stretch stretch : stretches()) {
      for (RowSource rows = stretch.rows().get();
          rows.read(batch, batch.capacity);
          seen += batch.size) {
        for (ColumnSurvey survey : surveys) {
          survey.see(rows, batch, seen);
        }
      }
    }
    checkRows(seen);
    plans = surveys.stream().map(survey -> survey.plan(keepLetters)).toList();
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
}
