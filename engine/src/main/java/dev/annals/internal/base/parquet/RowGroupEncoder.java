package dev.annals.internal.base.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Encodes one row group in memory, from batches of cells. It is for one thread. */
public final class RowGroupEncoder implements AutoCloseable {
  /**
   * A finished row group.
   *
   * @param chunks by column. A column that was given no cell has none, and is missing in all rows.
   */
  public record EncodedGroup(int rows, Map<Integer, EncodedChunk> chunks) {}

  private final List<ColumnStorage> storages;
  private final @Nullable ColumnChunkWriter[] columns;
  private final PageCompressor compressor = new PageCompressor();
  private int rows;
  private long bytes;

  /** The text in the last rows, which DuckDB will read together, counting each repeat in full. */
  private long vectorText;

  public RowGroupEncoder(List<ColumnStorage> storages) {
    this.storages = storages;
    columns = new ColumnChunkWriter[storages.size()];
  }

  /** Takes a column's cells in the batch that is under way. */
  public void put(int column, CellBatch cells) {
    ColumnChunkWriter writer = columns[column];
    if (writer == null) {
      writer = new ColumnChunkWriter(storages.get(column), compressor, columns.length);
      columns[column] = writer;
    }
    bytes -= writer.bytes();
    writer.padTo(rows);
    writer.add(cells);
    bytes += writer.bytes();
    vectorText += cells.longTextBytes();
  }

  /** Ends a batch of so many rows. A column that was not put is missing in them. */
  public void endBatch(int batchRows) {
    if (!hasLongRows() && rows % LongRows.VECTOR_ROWS + batchRows >= LongRows.VECTOR_ROWS) {
      vectorText = 0;
    }
    rows += batchRows;
  }

  /** Whether the group must end, to keep the memory of its writer and its readers bounded. */
  public boolean isFull() {
    return bytes >= ParquetWriter.MOST_ENCODED_BYTES
        || rows >= 2 * ParquetWriter.MAX_GROUP_ROWS
        || hasLongRows();
  }

  private boolean hasLongRows() {
    return vectorText >= LongRows.mostBytes(columns.length);
  }

  public EncodedGroup finish() {
    Map<Integer, EncodedChunk> chunks = new HashMap<>();
    for (int column = 0; column < columns.length; column++) {
      ColumnChunkWriter writer = columns[column];
      if (writer != null) {
        writer.padTo(rows);
        chunks.put(column, writer.finish());
        columns[column] = null;
      }
    }
    return new EncodedGroup(rows, chunks);
  }

  /** Returns a chunk that has one text in all of its rows, or no value in any. */
  public EncodedChunk constant(ColumnStorage storage, @Nullable String text, int chunkRows) {
    ColumnChunkWriter writer = new ColumnChunkWriter(storage, compressor, 1);
    if (text != null) {
      writer.repeat(text.getBytes(UTF_8), chunkRows);
    }
    writer.padTo(chunkRows);
    return writer.finish();
  }

  @Override
  public void close() {
    compressor.close();
  }
}
