package dev.annals.internal.source.read.rows;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.vector.CellMisfit;
import dev.annals.internal.source.read.vector.SliceDecoder;
import dev.annals.internal.source.read.vector.TextDecoder;
import java.io.IOException;
import java.util.List;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBWritableVector;

/** Decodes rows into DuckDB's vectors, a column at a time. This is the hot loop. */
final class VectorCursor implements SliceDecoder.Cursor {
  private final RowSource rows;
  private final RowBatch batch;
  private final TextDecoder text;
  private final List<ColumnPlan> plans;
  private final Strictness strictness;
  private byte[][] cells = new byte[0][];

  /**
   * Which cells stop the scan, so that a survey can look into them.
   *
   * @param irregular those that are cut, rounded or of another type than planned
   * @param letters special missing values without a column for their letters
   * @param nonAscii any text beyond ASCII
   */
  record Strictness(boolean irregular, boolean letters, boolean nonAscii) {
    static final Strictness SURVEYED = new Strictness(false, false, false);
  }

  VectorCursor(RowFile file, RowSource rows, List<ColumnPlan> plans, Strictness strictness) {
    this.rows = rows;
    this.batch = file.batch();
    this.text = new TextDecoder(file.text().charset());
    this.plans = plans;
    this.strictness = strictness;
  }

  @Override
  public int fill(SliceDecoder.Chunk chunk) throws IOException {
    int filled = 0;
    while (filled < chunk.capacity() && rows.read(batch, chunk.capacity() - filled)) {
      int column = 0;
      for (ColumnPlan plan : plans) {
        DuckDBWritableVector values = chunk.vector(column++);
        DuckDBWritableVector letters = plan.letters() ? chunk.vector(column++) : null;
        if (values != null) {
          fill(plan, values, filled);
        }
        if (letters != null) {
          rows.numbers(batch, plan.column());
          fillLetters(letters, filled);
        }
      }
      filled += batch.size;
    }
    return filled;
  }

  private void fill(ColumnPlan plan, DuckDBWritableVector vector, int first) throws IOException {
    if (plan.storage() == ColumnStorage.TEXT) {
      fillText(plan.column(), vector, first);
      return;
    }
    rows.numbers(batch, plan.column());
    if (plan.storage().isMoment()) {
      fillMoments(requireNonNull(plan.column().dateEncoding()), plan.storage(), vector, first);
    } else {
      fillNumbers(plan.storage().vector() == DuckDBColumnType.DOUBLE, vector, first);
      rows.fillBeyondDoubles(batch, plan.column(), vector, first);
    }
  }

  private void fillText(RowColumn column, DuckDBWritableVector vector, int first)
      throws IOException {
    if (cells.length != batch.size) {
      cells = new byte[batch.size][];
    }
    text.recycle();
    for (int row = 0; row < batch.size; row++) {
      cells[row] = rows.text(batch, row, column, text);
      if (text.outcome() != TextDecoder.Outcome.ASCII && stopsAt(text.outcome())) {
        throw new CellMisfit();
      }
    }
    vector.setStringUtf8Batch(first, cells);
  }

  private boolean stopsAt(TextDecoder.Outcome outcome) {
    return outcome == TextDecoder.Outcome.UNDECODABLE
        || strictness.nonAscii()
        || (outcome == TextDecoder.Outcome.CUT && strictness.irregular());
  }

  private void fillNumbers(boolean doubles, DuckDBWritableVector vector, int first) {
    for (int row = 0; row < batch.size; row++) {
      double value = batch.numbers[row];
      if (Double.isNaN(value)) {
        checkMissing(value);
      } else if (doubles) {
        vector.setDouble(first + row, value);
      } else {
        vector.setInt(first + row, (int) value);
      }
    }
  }

  private void fillMoments(
      DateEncoding dateEncoding, ColumnStorage storage, DuckDBWritableVector vector, int first) {
    for (int row = 0; row < batch.size; row++) {
      double value = batch.numbers[row];
      if (Double.isNaN(value)) {
        checkMissing(value);
        continue;
      }
      long stored = dateEncoding.stored(storage, value);
      if (stored == DateEncoding.NONE
          || (strictness.irregular()
              && (dateEncoding.rounds(value) || DateEncoding.isFar(storage, stored)))) {
        throw new CellMisfit();
      }
      if (storage == ColumnStorage.DATE) {
        vector.setInt(first + row, (int) stored);
      } else {
        vector.setLong(first + row, stored);
      }
    }
  }

  private void checkMissing(double value) {
    if (strictness.letters() && MissingValues.letter(value) != 0) {
      throw new CellMisfit();
    }
  }

  private void fillLetters(DuckDBWritableVector vector, int first) {
    for (int row = 0; row < batch.size; row++) {
      double value = batch.numbers[row];
      if (Double.isNaN(value) && MissingValues.letter(value) != 0) {
        vector.setString(first + row, String.valueOf(MissingValues.letter(value)));
      }
    }
  }
}
