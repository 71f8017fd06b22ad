package dev.annals.internal.source.read.spss;

import dev.annals.internal.source.read.rows.PlainRows;
import dev.annals.internal.source.read.rows.RowBatch;
import dev.annals.internal.source.read.rows.RowColumn;
import dev.annals.internal.source.read.rows.RowSource;
import dev.annals.internal.source.read.rows.TextColumn;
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
      public void texts(RowBatch batch, RowColumn column, TextColumn to) {
        SpssCells.this.texts(batch, column, to);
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
  void texts(RowBatch batch, RowColumn column, TextColumn to) {
    int width = column.width();
    if (width <= SpssVariables.SEGMENT) {
      to.addAll(batch, column);
      return;
    }
    if (joined.length < width) {
      joined = new byte[width];
    }
    for (int row = 0; row < batch.size; row++) {
      int from = batch.start(row, column);
      for (int at = 0; at < width; at += SpssVariables.SEGMENT, from += SpssVariables.SEGMENT + 1) {
        System.arraycopy(
            batch.bytes, from, joined, at, Math.min(SpssVariables.SEGMENT, width - at));
      }
      to.add(joined, width);
    }
  }
}
