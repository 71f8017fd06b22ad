package dev.annals.internal.source.read.xport;

import dev.annals.internal.source.read.rows.MissingValues;
import dev.annals.internal.source.read.rows.PlainRows;
import dev.annals.internal.source.read.rows.RowBatch;
import dev.annals.internal.source.read.rows.RowColumn;

/** Numbers are IBM's: a sign, a power of 16 that is 64 too high, and a fraction of 56 bits. */
final class XportRows extends PlainRows {
  private static final int FRACTION_BITS = 56;
  private static final int DOUBLE_BITS = 53;
  private static final int EXCESS = 64;

  XportRows(Span span) {
    super(span);
  }

  @Override
  public void numbers(RowBatch batch, RowColumn column) {
    for (int row = 0; row < batch.size; row++) {
      batch.numbers[row] = number(batch.highBits(row, column, true));
    }
  }

  /**
   * A missing value is its character and no fraction. The bits that no double has are dropped, as
   * SAS drops them.
   */
  static double number(long bits) {
    int first = (int) (bits >>> FRACTION_BITS);
    long fraction = bits & ((1L << FRACTION_BITS) - 1);
    if (fraction == 0) {
      return first == '.' || first == '_' || (first >= 'A' && first <= 'Z')
          ? MissingValues.of(first)
          : 0;
    }
    int surplus = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(fraction) - DOUBLE_BITS);
    double size =
        Math.scalb(
            (double) (fraction >> surplus),
            4 * ((first & 0x7F) - EXCESS) - FRACTION_BITS + surplus);
    return bits < 0 ? -size : size;
  }
}
