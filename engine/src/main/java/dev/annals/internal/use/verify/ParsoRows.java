package dev.annals.internal.use.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.epam.parso.Column;
import com.epam.parso.SasFileReader;
import com.epam.parso.date.OutputDateType;
import com.epam.parso.impl.SasFileReaderImpl;
import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.vector.SliceDecoder;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.Cursor;
import org.jspecify.annotations.Nullable;

/** A SAS file as parso reads it: numbers as SAS stores them, and text. */
final class ParsoRows implements SliceDecoder {
  private static final long BATCH_BYTES = 1 << 18;

  private final SasFileReader parso;
  private final List<Column> columns;
  private final long batchRows;
  private long left;

  ParsoRows(InputStream in, @Nullable String encoding) {
    parso = new SasFileReaderImpl(in, encoding, OutputDateType.SAS_VALUE);
    columns = parso.getColumns();
    batchRows = 1 + BATCH_BYTES / (1 + parso.getSasFileProperties().getRowLength());
    left = parso.getSasFileProperties().getRowCount();
  }

  @Override
  public List<ColumnStorage> storages() {
    return Stream.concat(
            columns.stream()
                .map(
                    column ->
                        column.getType() == String.class
                            ? ColumnStorage.TEXT
                            : ColumnStorage.DOUBLE),
            Stream.of(ColumnStorage.DOUBLE))
        .toList();
  }

  @Override
  public List<Long> sliceBytes() {
    return List.of(0L);
  }

  int width() {
    return columns.size();
  }

  /**
   * The rows have one column more than the file, which is always 1, so that they can be counted.
   */
  @Override
  public Cursor open(int slice) {
    CellBatch cells = new CellBatch();
    return (most, sink) -> {
      List<Object[]> rows = new ArrayList<>();
      for (; left > 0 && rows.size() < Math.min(most, batchRows); left--) {
        // A deleted row is null.
        Object[] row = parso.readNext();
        if (row != null) {
          rows.add(row);
        }
      }
      for (int i = 0; i <= columns.size(); i++) {
        if (sink.wants(i)) {
          cells.clear();
          for (Object[] row : rows) {
            add(i < columns.size() ? row[i] : 1, cells);
          }
          sink.put(i, cells);
        }
      }
      return rows.size();
    };
  }

  private static void add(@Nullable Object cell, CellBatch cells) {
    if (cell instanceof Number number && !Double.isNaN(number.doubleValue())) {
      cells.addReal(number.doubleValue());
    } else if (cell instanceof String text) {
      byte[] utf8 = text.getBytes(UTF_8);
      cells.addText(utf8, 0, utf8.length);
    } else {
      cells.addMissing();
    }
  }
}
