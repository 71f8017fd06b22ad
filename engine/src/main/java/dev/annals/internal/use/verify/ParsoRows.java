package dev.annals.internal.use.verify;

import com.epam.parso.Column;
import com.epam.parso.SasFileReader;
import com.epam.parso.date.OutputDateType;
import com.epam.parso.impl.SasFileReaderImpl;
import dev.annals.internal.source.read.vector.SliceDecoder;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBWritableVector;
import org.jooq.Cursor;
import org.jspecify.annotations.Nullable;

/** A SAS file as parso reads it: numbers as SAS stores them, and text. */
final class ParsoRows implements SliceDecoder {
  private final SasFileReader parso;
  private final List<Column> columns;
  private long left;

  ParsoRows(InputStream in, @Nullable String encoding) {
    parso = new SasFileReaderImpl(in, encoding, OutputDateType.SAS_VALUE);
    columns = parso.getColumns();
    left = parso.getSasFileProperties().getRowCount();
  }

  @Override
  public List<DuckDBColumnType> types() {
    return Stream.concat(
            columns.stream()
                .map(
                    column ->
                        column.getType() == String.class
                            ? DuckDBColumnType.VARCHAR
                            : DuckDBColumnType.DOUBLE),
            Stream.of(DuckDBColumnType.DOUBLE))
        .toList();
  }

  int width() {
    return columns.size();
  }

  /**
   * The rows have one column more than the file, which is always 1, so that they can be counted.
   */
  @Override
  public Cursor open(int slice) {
    return chunk -> {
      int filled = 0;
      for (; left > 0 && filled < chunk.capacity(); left--) {
        // A deleted row is null.
        Object[] row = parso.readNext();
        if (row != null) {
          for (int i = 0; i < columns.size(); i++) {
            set(chunk.vector(i), filled, row[i]);
          }
          set(chunk.vector(columns.size()), filled++, 1);
        }
      }
      return filled;
    };
  }

  private static void set(@Nullable DuckDBWritableVector vector, int row, @Nullable Object cell) {
    if (vector == null) {
      return;
    }
    if (cell instanceof Number number && !Double.isNaN(number.doubleValue())) {
      vector.setDouble(row, number.doubleValue());
    } else if (cell instanceof String text) {
      vector.setString(row, text);
    }
  }
}
