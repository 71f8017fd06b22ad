package dev.annals.internal.source.read.arrow;

import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.base.parquet.ParquetWriter;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.source.read.StreamCompression;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import dev.annals.internal.source.read.rows.RowFormat;
import dev.annals.internal.source.read.vector.SliceDecoder;
import dev.annals.internal.source.read.vector.VectorScans;
import dev.annals.internal.sql.classes.StoredType;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Field;
import org.jooq.Cursor;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** An Arrow file, as slices of whole batches that are decoded side by side. */
final class ArrowReading implements SourceReading, SliceDecoder {
  private final FileChannel channel;
  private final ArrowMessages messages;
  private final ArrowBatchCursor.ArrowTable table;
  private final TableMetadata metadata;
  private final List<ColumnStorage> storages;
  private final int groupRows;
  private final List<List<ArrowMessages.RowsMessage>> slices = new ArrayList<>();
  private final Set<UserNotice> warnings = new CopyOnWriteArraySet<>();
  private final Queue<ArrowBatchCursor> cursors = new ConcurrentLinkedQueue<>();
  private final VectorScans.Offer offer;
  private final List<SourceColumn> columns;
  private volatile @Nullable UnreadableSource fault;

  private ArrowReading(FileChannel channel, ReadContext context) throws IOException {
    this.channel = channel;
    RandomAccessBytes bytes = RandomAccessBytes.of(channel);
    messages = new ArrowMessages(bytes);
    int width = RowFormat.checkColumns(messages.fields.size());
    // A column of nulls takes no bytes, however many rows it claims.
    StreamCompression.checkExpansion(messages.rows, bytes.size());
    List<ArrowLayout> starts = new ArrayList<>(List.of(ArrowLayout.NONE));
    messages.fields.forEach(
        field -> starts.add(starts.get(starts.size() - 1).and(ArrowLayout.plain(field))));
    table = new ArrowBatchCursor.ArrowTable(bytes, messages.fields, starts);
    storages =
        Stream.concat(
                messages.fields.stream().map(ArrowSqlValues::storage),
                Stream.of(ColumnStorage.LONG))
            .toList();
    groupRows = ParquetWriter.sliceRows(width, bytes.size() / Math.max(1, messages.rows));
    divide();
    metadata = new TableMetadata(messages.entries, messages.fields, messages.rows);
    List<org.jooq.Field<?>> values = new ArrayList<>();
    messages.fields.forEach(
        field -> values.add(ArrowSqlValues.of(field, RowSlice.column(values.size()))));
    offer = context.scans().offer(this);
    try {
      columns = metadata.applyTo(describe(values, context), RowSlice.column(width));
    } catch (RuntimeException e) {
      offer.close();
      throw e;
    }
  }

  static SourceReading open(Path file, ReadContext context) throws IOException {
    FileChannel channel = FileChannel.open(file);
    try {
      return new ArrowReading(channel, context);
    } catch (IOException e) {
      channel.close();
      throw e;
    } catch (RuntimeException e) {
      channel.close();
      throw e instanceof DatabaseException lack && lack.isLack()
          ? lack
          : ArrowBatchCursor.refusal(e);
    }
  }

  @Override
  public List<SourceColumn> columns() {
    return columns;
  }

  @Override
  public List<RowSlice> slices() {
    return RowSlice.of(offer, groupRows);
  }

  @Override
  public Optional<SliceDecoder> decoder() {
    return Optional.of(this);
  }

  @Override
  public List<Long> sliceBytes() {
    return slices.stream()
        .map(slice -> slice.stream().mapToLong(ArrowMessages.RowsMessage::bytes).sum())
        .toList();
  }

  @Override
  public OptionalLong rows() {
    return OptionalLong.of(messages.rows);
  }

  @Override
  public List<UserNotice> warnings() {
    return Stream.concat(metadata.warnings().stream(), warnings.stream()).toList();
  }

  /**
   * Throws the fault that a slice has met, if any. The types are the file's own, and need no
   * survey.
   */
  @Override
  public void survey() {
    UnreadableSource met = fault;
    if (met != null) {
      throw met;
    }
  }

  @Override
  public List<ColumnStorage> storages() {
    return storages;
  }

  @Override
  public Cursor open(int slice) {
    ArrowBatchCursor cursor = new ArrowBatchCursor(table, slices.get(slice), warnings::add);
    cursors.add(cursor);
    return (most, sink) -> {
      try {
        return cursor.next(most, sink);
      } catch (IOException | RuntimeException e) {
        fault = ArrowBatchCursor.refusal(e);
        throw e;
      }
    };
  }

  /** A query may stop before a slice ends, and leave its cursor with memory outside the heap. */
  @Override
  public void close() throws IOException {
    offer.close();
    channel.close();
    cursors.forEach(ArrowBatchCursor::close);
  }

  private void divide() {
    slices.add(new ArrayList<>());
    long first = 0;
    for (ArrowMessages.RowsMessage batch : messages.batches) {
      if (batch.firstRow() - first >= groupRows) {
        slices.add(new ArrayList<>());
        first = batch.firstRow();
      }
      slices.get(slices.size() - 1).add(batch);
    }
  }

  /** Asks DuckDB for the type of each value. */
  private List<SourceColumn> describe(List<org.jooq.Field<?>> values, ReadContext context) {
    List<String> types;
    try (DuckDbSession session = context.connectSerially()) {
      types =
          session.list(
              DSL.sql("describe select {0} from {1}", DSL.list(values), offer.slice(0)),
              row -> row.getString(2));
    }
    List<SourceColumn> plain = new ArrayList<>();
    for (Field field : messages.fields) {
      int i = plain.size();
      StoredType type = new StoredType(types.get(i));
      // SQL that changes a cell also changes its type, as that of a decimal or an unsigned integer
      // does.
      plain.add(
          new SourceColumn(requireNonNullElse(field.getName(), ""), type, null, values.get(i))
              .decodedAt(type.equals(storages.get(i).type()) ? i : SourceColumn.COMPUTED));
    }

    return plain;
  }
}
