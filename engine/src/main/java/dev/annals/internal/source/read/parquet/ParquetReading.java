package dev.annals.internal.source.read.parquet;

import static dev.annals.internal.base.message.UserNotice.warning;
import static dev.annals.internal.sql.SqlFragments.expr;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.base.parquet.LongRows;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.base.parquet.ParquetWriter;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.source.read.arrow.TableMetadata;
import dev.annals.internal.source.read.rows.DateEncoding;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.PartColumn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * A Parquet file as one slice, which DuckDB itself spreads over its threads, or as many if its rows
 * are very long.
 */
final class ParquetReading implements SourceReading {
  private static final String ROW_NUMBER = "file_row_number";

  /** Each slice of long rows is a row group, which DuckDB would otherwise give 2,048 rows. */
  private static final long SLICE_BYTES = 16L << 20;

  /** To read any long rows of a row group, DuckDB may hold nearly all of it, and more than once. */
  private static final long LARGE_GROUP_BYTES = 64L << 20;

  private final Path file;
  private final ReadContext context;
  private final ParquetFooter footer;
  private final List<SourceColumn> columns;
  private final TableMetadata metadata;
  private final boolean numbered;
  private final List<UserNotice> timesAsNumbers = new ArrayList<>();

  ParquetReading(Path file, ReadContext context) throws IOException {
    this.file = file;
    this.context = context;
    footer = ParquetFooter.read(file);
    refuseUnreadCodecs();
    metadata = metadata(footer);
    // DuckDB numbers the rows for nothing, unless the file has a column of that name.
    numbered =
        (metadata.needsRowNumbers() || hasLongRows())
            && footer.columnNames().stream().noneMatch(ROW_NUMBER::equalsIgnoreCase);
    List<SourceColumn> stored = new ArrayList<>();
    Iterator<String> written = footer.columnNames().iterator();
    try (DuckDbSession session = context.connectSerially()) {
      for (PartColumn column : ParquetColumns.describe(session, file, footer)) {
        stored.add(column(written.next(), column, session));
      }
    }
    columns =
        metadata.applyTo(
            stored,
            numbered ? SqlFragments.column(ROW_NUMBER) : expr("(row_number() over () - 1)"));
  }

  /** R's arrow writes times such as -3600 seconds, which DuckDB takes and no client can show. */
  private SourceColumn column(String name, PartColumn column, DuckDbSession session) {
    Field<?> cell = SqlFragments.column(column.name());
    if (column.type().family() == StoredType.Family.TIME && leavesTheDay(cell, session)) {
      timesAsNumbers.add(
          warning(
              "format-not-applied",
              name
                  + " has the type of a time, but holds a value below 0 or above 24 hours, so"
                  + " it is kept as seconds"));
      return new SourceColumn(name, StoredType.DOUBLE, null, expr("(epoch_us({0}) / 1e6)", cell));
    }
    return new SourceColumn(name, column.type(), null, column.type().cast(cell));
  }

  /**
   * Whether a file may have binary columns or times, or a footer that changes its columns or
   * labels.
   */
  static boolean isAffectedByFooter(Path file) {
    try {
      ParquetFooter footer = ParquetFooter.read(file);
      return footer.metadata().getSchema().stream()
              .anyMatch(element -> isBinary(element) || isTime(element))
          || metadata(footer).changesColumns();
    } catch (IOException goneOrPacked) {
      return true;
    }
  }

  @Override
  public List<SourceColumn> columns() {
    return columns;
  }

  @Override
  public List<RowSlice> slices() {
    long bytesPerRow = footer.bytesPerRow();
    int groupRows = ParquetWriter.groupRows(columns.size(), bytesPerRow);
    if (!hasLongRows() || !numbered || footer.rows() == 0) {
      return List.of(RowSlice.whole(table(), footer.start(), groupRows));
    }
    long each = Math.max(1, SLICE_BYTES / bytesPerRow);
    long count = (footer.rows() + each - 1) / each;
    // A parallel slice takes all the cores, so that no other is read beside it.
    boolean alone =
        footer.metadata().getRow_groups().stream()
            .anyMatch(group -> group.getTotal_byte_size() > LARGE_GROUP_BYTES);
    return LongStream.range(0, count)
        .mapToObj(
            i -> new RowSlice(stretch(i * each, each), footer.start() / count, groupRows, alone))
        .toList();
  }

  @Override
  public OptionalLong rows() {
    return OptionalLong.of(footer.rows());
  }

  @Override
  public List<UserNotice> warnings() {
    Stream<UserNotice> rounded =
        footer.metadata().getSchema().stream()
            .filter(ParquetReading::losesNanoseconds)
            .map(
                element ->
                    warning(
                        "time-rounded",
                        element.getName()
                            + " is kept to the microsecond, though its type can hold nanoseconds"));
    return Stream.of(rounded, timesAsNumbers.stream(), metadata.warnings().stream())
        .flatMap(notices -> notices)
        .toList();
  }

  /** The types are the file's own, so there is only the column at fault to find. */
  @Override
  public void survey() {
    try (DuckDbSession session = context.connect()) {
      for (SourceColumn column : columns) {
        try {
          session.execute("select bit_xor(hash({0})) from {1}", column.value(), table());
        } catch (DatabaseException e) {
          String cause = String.valueOf(e.getMessage());
          boolean badText = cause.contains("Invalid string encoding");
          throw new UnreadableSource(
              "column " + column.name(),
              badText
                  ? " holds text that is not UTF-8, as Parquet requires. Write the file again from"
                      + " text in the right encoding"
                  : MarkedText.of(" is damaged: ", MarkedText.value(cause)));
        }
      }
    }
  }

  @Override
  public void close() {}

  private boolean leavesTheDay(Field<?> time, DuckDbSession session) {
    try {
      return session.number(
              "select count(*) from {0} where epoch_us({1}) not between 0 and {2}",
              table(), time, DSL.inline(DateEncoding.DAY))
          > 0;
    } catch (DatabaseException damage) {
      if (damage.isLack()) {
        throw damage;
      }
      // The conversion fails on it too, and the survey then names the column.
      return false;
    }
  }

  private boolean hasLongRows() {
    return LongRows.are(footer.columnNames().size(), footer.bytesPerRow());
  }

  private Table<?> stretch(long first, long rows) {
    return DSL.table(
        "(from {0} where file_row_number between {1} and {2})",
        table(), DSL.inline(first), DSL.inline(first + rows - 1));
  }

  private Table<?> table() {
    String path = file.toAbsolutePath().toString();
    return numbered ? SqlFragments.numberedParquet(path) : SqlFragments.parquet(path);
  }

  /** A file in these codecs is sound, so the message must not call it damaged. */
  private void refuseUnreadCodecs() {
    for (RowGroup group : footer.metadata().getRow_groups()) {
      for (ColumnChunk chunk : group.getColumns()) {
        CompressionCodec codec = chunk.isSetMeta_data() ? chunk.getMeta_data().getCodec() : null;
        if (group.getNum_rows() > 0
            && (codec == CompressionCodec.LZ4 || codec == CompressionCodec.LZO)) {
          throw new UnreadableSource(
              "it is compressed with Hadoop's "
                  + codec
                  + ", which Annals does not read. Write it again with Snappy, Zstandard, gzip or"
                  + " LZ4_RAW");
        }
      }
    }
  }

  private static TableMetadata metadata(ParquetFooter footer) {
    Map<String, String> entries = new HashMap<>();
    TableMetadata.KEYS.forEach(
        key -> footer.value(key).ifPresent(value -> entries.put(key, value)));
    return new TableMetadata(entries, footer.rows());
  }

  private static boolean isBinary(SchemaElement element) {
    return element.getType() == org.apache.parquet.format.Type.BYTE_ARRAY
        && !element.isSetConverted_type()
        && !element.isSetLogicalType();
  }

  private static boolean isTime(SchemaElement element) {
    return element.isSetLogicalType() && element.getLogicalType().isSetTIME();
  }

  /** DuckDB has nanoseconds only for timestamps without a zone. */
  private static boolean losesNanoseconds(SchemaElement element) {
    boolean isTimestamp = element.isSetLogicalType() && element.getLogicalType().isSetTIMESTAMP();
    return element.getType() == org.apache.parquet.format.Type.INT96
        || (isTimestamp
            && element.getLogicalType().getTIMESTAMP().isIsAdjustedToUTC()
            && element.getLogicalType().getTIMESTAMP().getUnit().isSetNANOS());
  }
}
