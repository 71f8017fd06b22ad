package dev.annals.internal.source.read.r;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.rows.RowBatch;
import dev.annals.internal.source.read.rows.RowColumn;
import dev.annals.internal.source.read.rows.RowSource;
import dev.annals.internal.source.read.rows.TextColumn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of a data frame. They are stored by column, so each has a cursor of its own. */
final class RFrameRows implements RowSource {
  private static final long NA_INTEGER64 = Long.MIN_VALUE;

  private final RFrame frame;
  private final String fileName;
  private final RInput in;
  private final RInput levelsIn;
  private final RStringDecoder decoder;
  private final RString string = new RString();
  private final RElements.@Nullable ElementCursor[] cursors;

  /** The row that each column's cursor is at, once the batch has been read. */
  private final long[] reached;

  private final long end;
  private long batchStart;
  private long batchEnd;

  /** The bits of the numbers that were last read. */
  private long[] bits = new long[0];

  /** The file's name for messages, its bytes, and the encoding of its unmarked text. */
  record FrameFile(String name, RInput input, Charset charset) {}

  RFrameRows(RFrame frame, FrameFile file, long first, long end) {
    this.frame = frame;
    this.end = end;
    fileName = file.name();
    in = file.input().copy();
    levelsIn = in.copy();
    decoder = new RStringDecoder(file.charset());
    cursors = new RElements.ElementCursor[frame.cells.size()];
    reached = new long[cursors.length];
    batchEnd = first;
  }

  @Override
  public boolean read(RowBatch batch, int most) {
    batchStart = batchEnd;
    batch.size = (int) Math.min(Math.min(most, batch.capacity), end - batchStart);
    batchEnd += batch.size;
    return batch.size > 0;
  }

  @Override
  public void numbers(RowBatch batch, RowColumn column) {
    bits = bits.length < batch.size ? new long[batch.size] : bits;
    double scale = frame.cells.get(column.offset()).scale();
    boolean isLong = column.own() == ColumnStorage.LONG;
    try {
      RElements.ElementCursor cursor = startBatch(column.offset());
      for (int row = 0; row < batch.size; row++) {
        bits[row] = cursor.number();
        double value = isLong ? Double.NaN : RNumbers.value(bits[row]);
        batch.numbers[row] = Double.isNaN(value) ? value : value * scale;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public boolean fillBeyondDoubles(RowBatch batch, RowColumn column, CellBatch cells) {
    boolean isLong = column.own() == ColumnStorage.LONG;
    if (!isLong && column.own() != ColumnStorage.DOUBLE) {
      return false;
    }
    cells.clear();
    for (int row = 0; row < batch.size; row++) {
      if (isLong ? bits[row] == NA_INTEGER64 : RNumbers.isNa(bits[row])) {
        cells.addMissing();
      } else if (isLong) {
        cells.addWhole(bits[row]);
      } else {
        cells.addReal(batch.numbers[row]);
      }
    }
    return true;
  }

  /** Each string has its own encoding, so the file's decoder is not used. */
  @Override
  public void texts(RowBatch batch, RowColumn column, TextColumn to) throws IOException {
    startBatch(column.offset());
    for (int row = 0; row < batch.size; row++) {
      byte[] text = text(row, column);
      if (text == null) {
        to.cells.addMissing();
      } else {
        to.cells.addText(text, 0, text.length);
      }
    }
  }

  private byte @Nullable [] text(int row, RowColumn column) throws IOException {

    RElements.ElementCursor cursor = requireNonNull(cursors[column.offset()]);
    FactorLevelTable levels = frame.cells.get(column.offset()).levels();
    if (levels == null) {
      return cursor.string(string) ? decoded(row, column) : null;
    }
    double code = Double.longBitsToDouble(cursor.number());
    byte[] level = Double.isNaN(code) ? null : levels.cached((int) code);
    if (level == null && !Double.isNaN(code) && levels.read((int) code, levelsIn, string)) {
      level = decoded(row, column);
      levels.remember((int) code, level);
    }
    return level;
  }

  private byte[] decoded(int row, RowColumn column) {
    byte[] text = decoder.decode(string);
    if (text == null) {
      String place = column.name() + " in row " + Phrases.number(batchStart + row + 1);
      throw UnreadableSource.encoding(fileName, place, decoder.charset());
    }
    return text;
  }

  /** Returns a column's cursor at the batch's first row. The caller reads all of the batch. */
  private RElements.ElementCursor startBatch(int index) throws IOException {
    RElements.ElementCursor cursor = cursors[index];
    if (cursor == null || reached[index] != batchStart) {
      RColumnCells cells = frame.cells.get(index);
      cursor = cells.elements().from(in, cells.first() + batchStart);
      cursors[index] = cursor;
    }
    reached[index] = batchEnd;
    return cursor;
  }
}
