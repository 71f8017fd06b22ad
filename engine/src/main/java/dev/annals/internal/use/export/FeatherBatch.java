package dev.annals.internal.use.export;

import java.io.IOException;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Schema;
import org.duckdb.DuckDBReadableVector;

/** Gathers rows in Arrow's vectors, and writes them whenever they fill a batch. */
final class FeatherBatch implements AutoCloseable {
  private static final int MOST_ROWS = 65_536;
  private static final int MOST_BYTES = 32 << 20;

  private final List<FeatherStorage> storages;
  private final VectorSchemaRoot root;
  private final List<FieldVector> vectors;
  private final ArrowFileOutput out;
  private int rows;
  private long bytes;

  FeatherBatch(List<FeatherColumn> columns, BufferAllocator allocator, ArrowFileOutput out) {
    this.out = out;
    storages = columns.stream().map(FeatherColumn::storage).toList();
    root =
        VectorSchemaRoot.create(
            new Schema(columns.stream().map(FeatherColumn::cells).toList()), allocator);
    vectors = root.getFieldVectors();
    vectors.forEach(vector -> vector.setInitialCapacity(1));
  }

  void add(ExportCursor row) throws IOException {
    for (int i = 0; i < vectors.size(); i++) {
      DuckDBReadableVector cells = row.vector(i);
      if (!cells.isNull(row.inChunk())) {
        bytes += storages.get(i).copy(cells, row.inChunk(), vectors.get(i), rows);
      }
    }
    bytes += (long) Long.BYTES * vectors.size();
    if (++rows == MOST_ROWS || bytes >= MOST_BYTES) {
      flush();
    }
  }

  /** Writes the rows that it has. */
  void flush() throws IOException {
    if (rows > 0) {
      root.setRowCount(rows);
      out.addBatch(root);
      vectors.forEach(FieldVector::reset);
      rows = 0;
      bytes = 0;
    }
  }

  @Override
  public void close() {
    root.close();
  }
}
