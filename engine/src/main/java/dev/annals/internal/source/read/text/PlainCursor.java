package dev.annals.internal.source.read.text;

import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.vector.CellMisfit;
import dev.annals.internal.source.read.vector.SliceDecoder;
import dev.annals.internal.source.read.vector.TextDecoder;
import java.io.IOException;
import java.util.List;
import java.util.function.IntConsumer;
import org.duckdb.DuckDBWritableVector;

/**
 * Fills DuckDB's vectors from the lines of a tidy file, a column at a time. This is the hot loop.
 */
final class PlainCursor implements SliceDecoder.Cursor {
  private final PlainLines lines;
  private final List<ColumnStorage> storages;
  private final TextDecoder text;
  private final MissingCells na;
  private final IntConsumer metNa;

  /** The cells of the current column that are not missing: their rows, and where they lie. */
  private final int[] rows;

  private final int[] starts;
  private final int[] ends;
  private int count;

  PlainCursor(
      PlainLines lines,
      List<ColumnStorage> storages,
      TextDecoder text,
      MissingCells na,
      IntConsumer metNa) {
    this.lines = lines;
    this.storages = storages;
    this.text = text;
    this.na = na;
    this.metNa = metNa;
    rows = new int[lines.starts.length / storages.size()];
    starts = new int[rows.length];
    ends = new int[rows.length];
  }

  @Override
  public int fill(SliceDecoder.Chunk chunk) throws IOException {
    int filled = 0;
    for (int size; (size = lines.read(chunk.capacity() - filled)) > 0; filled += size) {
      for (int column = 0; column < storages.size(); column++) {
        DuckDBWritableVector vector = chunk.vector(column);
        if (vector == null) {
          continue;
        }
        gather(column, size);
        switch (storages.get(column)) {
          case LONG -> fillIntegers(vector, filled);
          case DOUBLE -> fillDecimals(vector, filled);
          case DATE -> fillDates(vector, filled);
          default -> fillText(vector, filled, size);
        }
      }
    }
    return filled;
  }

  private void gather(int column, int size) {
    int width = storages.size();
    count = 0;
    boolean hasNa = false;
    for (int row = 0, cell = column; row < size; row++, cell += width) {
      boolean quoted = lines.starts[cell] < 0;
      rows[count] = row;
      starts[count] = quoted ? ~lines.starts[cell] : lines.starts[cell];
      ends[count] = lines.ends[cell];
      if (starts[count] < ends[count]) {
        boolean isNa = na.include(lines.bytes, starts[count], ends[count], quoted);
        hasNa |= isNa;
        count += isNa ? 0 : 1;
      }
    }
    if (hasNa) {
      metNa.accept(column);
    }
  }

  private void fillIntegers(DuckDBWritableVector vector, int first) {
    for (int i = 0; i < count; i++) {
      vector.setLong(first + rows[i], PlainCells.integer(lines.bytes, starts[i], ends[i]));
    }
  }

  private void fillDecimals(DuckDBWritableVector vector, int first) {
    for (int i = 0; i < count; i++) {
      vector.setDouble(first + rows[i], PlainCells.decimal(lines.bytes, starts[i], ends[i]));
    }
  }

  private void fillDates(DuckDBWritableVector vector, int first) {
    for (int i = 0; i < count; i++) {
      vector.setInt(first + rows[i], PlainCells.date(lines.bytes, starts[i], ends[i]));
    }
  }

  private void fillText(DuckDBWritableVector vector, int first, int size) {
    byte[][] cells = new byte[size][];
    text.recycle();
    for (int i = 0; i < count; i++) {
      cells[rows[i]] = text.exactly(lines.bytes, starts[i], ends[i]);
      if (text.outcome() == TextDecoder.Outcome.CUT
          || text.outcome() == TextDecoder.Outcome.UNDECODABLE) {
        throw new CellMisfit();
      }
    }
    vector.setStringUtf8Batch(first, cells);
  }
}
