package dev.annals.internal.read.sas;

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
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.duckdb.DuckDBColumnType;

/** A data set as slices of pages. */
final class SasReading implements Reading, Decoder {
  private final SasFile file;
  private final boolean keepLetters;
  private final boolean charsetIsAssumed;
  private final VectorScans.Offer offer;
  private final List<String> warnings;
  private final int groupRows;
  private final long slicePages;
  private volatile List<ColumnPlan> plans;
  private volatile boolean surveyed;

  SasReading(SasFile file, ReadSettings settings, Workbench bench) {
    this.file = file;
    keepLetters = settings.specialMissing() != SpecialMissing.DROP;
    charsetIsAssumed =
        settings.encoding() == null && SasCharsets.isUnspecified(file.header().encoding());
    warnings = new ArrayList<>(file.warnings());
    plans = file.columns().stream().map(ColumnPlan::guess).toList();
    double rowsPerPage = Math.max(1, (double) file.metadata().rowCount / file.header().pageCount());
    groupRows =
        ParquetWriter.groupRows(
            plans.size(),
            Math.min(file.rowLength(), (long) (file.header().pageSize() / rowsPerPage)));
    slicePages = (long) Math.ceil(groupRows / rowsPerPage);
    offer = bench.scans().offer(this);
  }

  @Override
  public List<SourceColumn> columns() {
    List<SourceColumn> columns = new ArrayList<>();
    for (ColumnPlan plan : plans) {
      SasColumn column = plan.column();
      columns.add(
          new SourceColumn(
              column.name(),
              plan.storage().type(),
              column.label(),
              plan.storage().value(Slice.column(columns.size()))));
      if (plan.letters()) {
        columns.add(
            new SourceColumn(
                lettersName(column),
                StoredType.VARCHAR,
                "Special missing value of " + column.name(),
                Slice.column(columns.size())));
      }
    }
    return columns;
  }

  @Override
  public List<Slice> slices() {
    List<Slice> slices = new ArrayList<>();
    do {
      int index = slices.size();
      long bytes = (firstPage(index + 1) - firstPage(index)) * file.header().pageSize();
      // Pages differ in their rows, and a slice should still be one row group.
      slices.add(new Slice(offer.slice(index), bytes, 2 * groupRows, false));
    } while (firstPage(slices.size()) < file.header().pageCount());
    return slices;
  }

  @Override
  public OptionalLong rows() {
    return OptionalLong.of(file.rows());
  }

  @Override
  public List<String> warnings() {
    return warnings;
  }

  @Override
  public void survey() throws IOException {
    if (surveyed) {
      return;
    }
    TextDecoder text = file.textDecoder();
    List<ColumnSurvey> surveys =
        file.columns().stream().map(column -> new ColumnSurvey(file, column, text)).toList();
    RowCursor rows = new RowCursor(file, firstPage(0), file.header().pageCount());
    RowBatch batch = new RowBatch(file);
    long seen = 0;
    for (; rows.read(batch, batch.capacity); seen += batch.size) {
      for (ColumnSurvey survey : surveys) {
        survey.see(batch, seen);
      }
    }
    checkRows(seen);
    surveys.forEach(survey -> warnings.addAll(survey.warnings()));
    if (charsetIsAssumed && surveys.stream().anyMatch(ColumnSurvey::hasNonAscii)) {
      warnings.add(
          "its header names no encoding, so its text was read as "
              + file.charset().name()
              + "; --encoding names another");
    }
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
    SasCursor.Strictness strictness =
        surveyed
            ? SasCursor.Strictness.SURVEYED
            : new SasCursor.Strictness(true, keepLetters, charsetIsAssumed);
    return new SasCursor(
        file, new RowCursor(file, firstPage(slice), firstPage(slice + 1)), plans, strictness);
  }

  @Override
  public void close() throws IOException {
    offer.close();
    file.channel().close();
  }

  private long firstPage(int slice) {
    return Math.min(file.header().pageCount(), file.metadata().firstRowPage + slice * slicePages);
  }

  /** The file's own column keeps the name, if it has one so called. */
  private String lettersName(SasColumn column) {
    String name = column.name() + "_missing";
    return file.columns().stream().anyMatch(other -> other.name().equalsIgnoreCase(name))
        ? name + "_letter"
        : name;
  }
}
