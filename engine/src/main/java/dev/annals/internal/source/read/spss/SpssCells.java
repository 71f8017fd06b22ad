package dev.annals.internal.source.read.spss;

import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.source.read.rows.PlainRows;
import dev.annals.internal.source.read.rows.RowBatch;
import dev.annals.internal.source.read.rows.RowColumn;
import dev.annals.internal.source.read.rows.RowSource;
import dev.annals.internal.source.read.vector.TextDecoder;
import java.nio.ByteOrder;

/** The cells of decompressed rows, for one thread. */
final class SpssCells {
  final ByteOrder order;
  final double systemMissing;
  private byte[] joined = new byte[0];

  SpssCells(ByteOrder order, double systemMissing) {
    this.order = order;
    this.systemMissing = systemMissing;
  }

  /** The rows of a file that is not compressed. */
  RowSource of(PlainRows.Span span) {
    return new PlainRows(span) {
      @Override
      public void numbers(RowBatch batch, RowColumn column) {
        SpssCells.this.numbers(batch, column);
      }

      @Override
      public TextDecoder.Outcome addText(
          RowBatch batch, int row, RowColumn column, TextDecoder decoder, CellBatch cells) {
        return SpssCells.this.addText(batch, row, column, decoder, cells);
      }
    };
  }

  void numbers(RowBatch batch, RowColumn column) {
    boolean bigEndian = order == ByteOrder.BIG_ENDIAN;
    for (int row = 0; row < batch.size; row++) {
      double value = Double.longBitsToDouble(batch.highBits(row, column, bigEndian));
      batch.numbers[row] =
          value == systemMissing || value == -Double.MAX_VALUE || Double.isNaN(value)
              ? Double.NaN
              : value;
    }
  }

  /** A byte that is no part of a very long string follows each of its segments. */
  TextDecoder.Outcome addText(
      RowBatch batch, int row, RowColumn column, TextDecoder decoder, CellBatch cells) {
    int from = batch.start(row, column);
    int width = column.width();
    if (width <= SpssVariables.SEGMENT) {
      return decoder.addPadded(batch.bytes, from, width, cells);
    }
    if (joined.length < width) {
      joined = new byte[width];
    }
    for (int to = 0; to < width; to += SpssVariables.SEGMENT, from += SpssVariables.SEGMENT + 1) {
      System.arraycopy(batch.bytes, from, joined, to, Math.min(SpssVariables.SEGMENT, width - to));
    }
    return decoder.addPadded(joined, 0, width, cells);
  }
}
