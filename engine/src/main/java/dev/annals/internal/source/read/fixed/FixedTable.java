package dev.annals.internal.source.read.fixed;

import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.base.parquet.ParquetWriter;
import dev.annals.internal.source.read.CellOrigin;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import dev.annals.internal.source.read.text.PlainSpelling;
import dev.annals.internal.source.read.vector.SliceDecoder;
import dev.annals.internal.source.read.vector.VectorScans;
import dev.annals.internal.sql.classes.Uniclass;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.Cursor;
import org.jooq.Field;

/**
 * One record type of a file of fixed width, as columns of text in slices that are decoded side by
 * side.
 */
final class FixedTable implements SourceReading, CellOrigin {
  private final FixedFile file;
  private final ReadSettings settings;
  private final ReadContext context;
  private final List<UserNotice> notices;
  private final List<FixedField> fields;
  private final List<PlainSpelling> allText;
  private final FileChannel channel;
  private final RandomAccessBytes bytes;
  private final LineLengths lengths;
  private final List<VectorScans.Offer> offers = new ArrayList<>();
  private final int sliceRows;
  private final long sliceBytes;
  private List<RowSlice> textSlices = List.of();

  /** Receives a record, and returns whether it wants the next. */
  @FunctionalInterface
  private interface RecordVisitor {
    boolean visit(FixedCursor record, long row, long line);
  }

  /** Takes the channel over. */
  FixedTable(
      FixedFile file,
      FileChannel channel,
      ReadSettings settings,
      ReadContext context,
      List<UserNotice> notices)
      throws IOException {
    this.file = file;
    this.channel = channel;
    this.settings = settings;
    this.context = context;
    this.notices = notices;
    fields = file.type().fields();
    allText = Collections.nCopies(fields.size(), PlainSpelling.TEXT);
    bytes = RandomAccessBytes.of(channel, file.body().end());
    FixedLines top = fromTop();
    try {
      lengths = new LineLengths(file, top);
    } catch (FixedLines.LineFault fault) {
      throw fault.onLine(file.sourceLine(top.lines()));
    }
    int extent = file.type().extent(0);
    sliceRows = ParquetWriter.sliceRows(fields.size(), extent);
    sliceBytes = sliceRows * Math.max(extent + 1L, lengths.bytesPerRecord());
  }

  @Override
  public List<SourceColumn> columns() {
    List<SourceColumn> columns = new ArrayList<>();
    for (FixedField field : fields) {
      columns.add(
          SourceColumn.decoded(field.name(), ColumnStorage.TEXT, columns.size())
              .labelled(field.label())
              .coded(field.codes()));
    }
    return columns;
  }

  @Override
  public List<RowSlice> slices() {
    if (textSlices.isEmpty()) {
      textSlices = decode(allText).slices();
    }
    return textSlices;
  }

  @Override
  public OptionalLong rows() {
    return OptionalLong.empty();
  }

  @Override
  public List<UserNotice> warnings() {
    return Stream.concat(notices.stream(), lengths.warnings().stream()).toList();
  }

  @Override
  public void survey() throws IOException {
    visit((record, row, line) -> true);
  }

  @Override
  public CellOrigin origin() {
    return this;
  }

  @Override
  public Optional<Uniclass> declaredClass(int column) {
    return Optional.ofNullable(fields.get(column).uniclass());
  }

  @Override
  public void visitFirstCells(int rows, CellVisitor visitor) throws IOException {
    visit(
        (record, row, line) -> {
          for (int column = 0; column < fields.size(); column++) {
            String cell = record.cell(column);
            if (cell != null) {
              visitor.visit(column, cell, line);
            }
          }
          return row < rows;
        });
  }

  @Override
  public Optional<Field<?>> bareCell(int column) {
    return Optional.of(RowSlice.column(column));
  }

  @Override
  public Optional<DecodedRows> decode(Expected expected) {
    List<PlainSpelling> spellings = new ArrayList<>();
    for (FixedField field : fields) {
      PlainSpelling spelling = PlainSpelling.of(expected, spellings.size());
      // Only the reading of decimal points knows of implied decimals.
      boolean suits = field.decimals() == 0 || spelling == PlainSpelling.DECIMAL_POINT;
      spellings.add(suits ? spelling : PlainSpelling.TEXT);
    }
    return Optional.of(decode(spellings));
  }

  @Override
  public Map<Long, Long> lines(Set<Long> rows) throws IOException {
    Map<Long, Long> lines = new HashMap<>();
    visit(
        (record, row, line) -> {
          if (rows.contains(row)) {
            lines.put(row, line);
          }
          return lines.size() < rows.size();
        });
    return lines;
  }

  @Override
  public void close() throws IOException {
    offers.forEach(VectorScans.Offer::close);
    channel.close();
    if (file.copied()) {
      Files.deleteIfExists(file.body().path());
    }
  }

  /** Reads from the top a record at a time, so that a fault has its line. */
  private void visit(RecordVisitor visitor) throws IOException {
    FixedLines lines = fromTop();
    FixedCursor cursor = new FixedCursor(file, lines, lengths, allText, settings);
    try {
      boolean wanted = true;
      for (long row = 1; wanted && cursor.read(1) > 0; row++) {
        wanted = visitor.visit(cursor, row, file.sourceLine(lines.lines()));
      }
    } catch (FixedLines.LineFault fault) {
      throw fault.onLine(file.sourceLine(lines.lines()));
    }
  }

  private FixedLines fromTop() throws IOException {
    return new FixedLines(file, bytes, file.body().start(), bytes.size());
  }

  private DecodedRows decode(List<PlainSpelling> spellings) {
    SlicedRecords decoder = new SlicedRecords(spellings);
    offers.add(context.scans().offer(decoder));
    return new DecodedRows(decoder, RowSlice.of(offers.get(offers.size() - 1), sliceRows));
  }

  /** The file in slices, of which the last takes what is left. */
  private final class SlicedRecords implements SliceDecoder {
    private final List<PlainSpelling> spellings;
    private final List<ColumnStorage> storages;
    private final long size = bytes.size() - file.body().start();
    private final int count = (int) Math.max(1, (size + sliceBytes / 2) / sliceBytes);

    SlicedRecords(List<PlainSpelling> spellings) {
      this.spellings = spellings;
      storages = spellings.stream().map(spelling -> spelling.storage).toList();
    }

    @Override
    public List<ColumnStorage> storages() {
      return storages;
    }

    @Override
    public List<Long> sliceBytes() {
      return Collections.nCopies(count, size / count);
    }

    @Override
    public Cursor open(int slice) throws IOException {
      long from = file.body().start() + slice * sliceBytes;
      FixedLines lines =
          new FixedLines(file, bytes, from, slice == count - 1 ? bytes.size() : from + sliceBytes);
      return new FixedCursor(file, lines, lengths, spellings, settings);
    }
  }
}
