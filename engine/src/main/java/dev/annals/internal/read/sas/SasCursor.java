package dev.annals.internal.read.sas;

import dev.annals.internal.read.vector.Decoder;
import dev.annals.internal.read.vector.Misfit;
import dev.annals.internal.read.vector.TextDecoder;
import java.io.IOException;
import java.util.List;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBWritableVector;

/** Decodes rows into DuckDB's vectors, a column at a time. This is the hot loop. */
final class SasCursor implements Decoder.Cursor {
  private final RowCursor rows;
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

  SasCursor(SasFile file, RowCursor rows, List<ColumnPlan> plans, Strictness strictness) {
    this.rows = rows;
    this.batch = new RowBatch(file);
    this.text = file.textDecoder();
    this.plans = plans;
    this.strictness = strictness;
  }

  @Override
  public int fill(DuckDBDataChunkWriter chunk) throws IOException {
    int capacity = (int) chunk.capacity();
    int filled = 0;
    while (filled < capacity && rows.read(batch, capacity - filled)) {
      int vector = 0;
      for (ColumnPlan plan : plans) {
        if (plan.storage() == Storage.TEXT) {
          fillText(plan.column(), chunk.vector(vector++), filled);
        } else {
          fillNumbers(plan, chunk.vector(vector++), filled);
        }
        if (plan.letters()) {
          fillLetters(plan.column(), chunk.vector(vector++), filled);
        }
      }
      filled += batch.size;
    }
    return filled;
  }

  private void fillText(SasColumn column, DuckDBWritableVector vector, int first) {
    if (cells.length != batch.size) {
      cells = new byte[batch.size][];
    }
    text.recycle();
    for (int row = 0; row < batch.size; row++) {
      cells[row] = text.decode(batch.bytes, batch.start(row, column), column.width());
      if (text.outcome() != TextDecoder.Outcome.ASCII && stopsAt(text.outcome())) {
        throw new Misfit();
      }
    }
    vector.setStringUtf8Batch(first, cells);
  }

  private boolean stopsAt(TextDecoder.Outcome outcome) {
    return outcome == TextDecoder.Outcome.UNDECODABLE
        || strictness.nonAscii()
        || (outcome == TextDecoder.Outcome.CUT && strictness.irregular());
  }

  private void fillNumbers(ColumnPlan plan, DuckDBWritableVector vector, int first) {
    SasColumn column = plan.column();
    Storage storage = plan.storage();
    for (int row = 0; row < batch.size; row++) {
      long bits = batch.bits(row, column);
      double value = Double.longBitsToDouble(bits);
      if (Double.isNaN(value)) {
        if (strictness.letters() && RowBatch.missingLetter(bits) != 0) {
          throw new Misfit();
        }
      } else if (storage == Storage.NUMBER) {
        vector.setDouble(first + row, value);
      } else if (storage.holds(value)
          && !(strictness.irregular() && (storage.rounds(value) || storage.isFar(value)))) {
        storage.set(vector, first + row, value);
      } else {
        throw new Misfit();
      }
    }
  }

  private void fillLetters(SasColumn column, DuckDBWritableVector vector, int first) {
    for (int row = 0; row < batch.size; row++) {
      long bits = batch.bits(row, column);
      if (Double.isNaN(Double.longBitsToDouble(bits)) && RowBatch.missingLetter(bits) != 0) {
        vector.setString(first + row, String.valueOf(RowBatch.missingLetter(bits)));
      }
    }
  }
}
