package dev.annals.internal.source.read.stata;

import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.rows.MissingValues;
import dev.annals.internal.source.read.rows.PlainRows;
import dev.annals.internal.source.read.rows.RowBatch;
import dev.annals.internal.source.read.rows.RowColumn;
import dev.annals.internal.source.read.rows.TextColumn;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.BitSet;

/** The cells of the rows. The largest values of each type of number are its missing values. */
final class StataRows extends PlainRows {
  private static final int LETTERS = 26;
  private static final int FLOAT_MISSING = 0x7f00_0000;
  private static final int FLOAT_STEP = 11;
  private static final long DOUBLE_MISSING = 0x7fe0_0000_0000_0000L;
  private static final int DOUBLE_STEP = 40;

  /** Up to format 105, a missing double is 2^333. */
  private static final long OLD_DOUBLE_MISSING = 0x54c0_0000_0000_0000L;

  private final StataRelease release;
  private final boolean bigEndian;
  private final BitSet longTexts;
  private final StataLongTexts.Finder finder;

  StataRows(Span span, StataHeader header, BitSet longTexts, StataLongTexts texts) {
    super(span);
    this.release = header.release();
    this.bigEndian = header.order() == ByteOrder.BIG_ENDIAN;
    this.longTexts = longTexts;
    this.finder = texts.new Finder();
  }

  @Override
  public void numbers(RowBatch batch, RowColumn column) {
    if (column.own() == ColumnStorage.DOUBLE) {
      doubles(batch, column);
      return;
    }
    int unused = Long.SIZE - Byte.SIZE * column.width();
    boolean isFloat = column.own() == ColumnStorage.FLOAT;
    for (int row = 0; row < batch.size; row++) {
      long bits = batch.highBits(row, column, bigEndian) >> unused;
      batch.numbers[row] =
          isFloat ? ofFloat((int) bits) : whole(bits, Long.MAX_VALUE >> unused, release);
    }
  }

  @Override
  public void texts(RowBatch batch, RowColumn column, TextColumn to) throws IOException {
    if (!longTexts.get(column.offset())) {
      to.addAllTerminated(batch, column);
      return;
    }
    for (int row = 0; row < batch.size; row++) {
      byte[] text = finder.find(batch.highBits(row, column, bigEndian));
      to.add(text, text.length);
    }
  }

  static double whole(long value, long largest, StataRelease release) {
    long missing = release.hasLetters() ? largest - LETTERS : largest;
    return value < missing ? (double) value : missing(value - missing);
  }

  private double ofFloat(int bits) {
    float value = Float.intBitsToFloat(bits);
    return bits >= FLOAT_MISSING
        ? missing((bits - FLOAT_MISSING) >> FLOAT_STEP)
        : Float.isNaN(value) ? Double.NaN : value;
  }

  private void doubles(RowBatch batch, RowColumn column) {
    long ordinaryMissing = release.number() <= 105 ? OLD_DOUBLE_MISSING : DOUBLE_MISSING;
    for (int row = 0; row < batch.size; row++) {
      long bits = batch.highBits(row, column, bigEndian);
      double value = Double.longBitsToDouble(bits);
      batch.numbers[row] =
          bits > DOUBLE_MISSING
              ? missing((bits - DOUBLE_MISSING) >> DOUBLE_STEP)
              : bits == DOUBLE_MISSING || bits == ordinaryMissing || Double.isNaN(value)
                  ? Double.NaN
                  : value;
    }
  }

  /** Returns a missing value by its place: the ordinary one first, and then .a to .z. */
  private static double missing(long rank) {
    return MissingValues.of(rank <= LETTERS ? 'A' - 1 + (int) rank : 0);
  }
}
