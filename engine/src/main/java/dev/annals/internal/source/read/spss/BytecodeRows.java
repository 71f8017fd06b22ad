package dev.annals.internal.source.read.spss;

import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.RowBatch;
import dev.annals.internal.source.read.rows.RowColumn;
import dev.annals.internal.source.read.rows.RowSource;
import dev.annals.internal.source.read.rows.TextColumn;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Rows as blocks of eight codes, one for each slot. A code stands for a small number, for blanks or
 * for missing, or says that the slot follows the block as it is. Blocks run across rows.
 */
final class BytecodeRows implements RowSource {
  static final int FILLER = 0;
  static final int END = 252;
  static final int VERBATIM = 253;
  private static final int BLANKS = 254;
  private static final int MISSING = 255;

  private final ByteCursor in;
  private final SpssCells cells;

  /** The slot of each code, as its bytes read lowest first. */
  private final long[] slots = new long[MISSING + 1];

  private long codes;
  private int slotsBefore;
  private long rowsLeft;

  /** Starts at a block of which so many slots belong to earlier rows. */
  BytecodeRows(ByteCursor in, int slotsBefore, long rows, double bias, SpssCells cells) {
    this.in = in;
    this.slotsBefore = slotsBefore;
    this.rowsLeft = rows;
    this.cells = cells;
    ByteBuffer slot = ByteBuffer.allocate(Long.BYTES);
    Arrays.setAll(
        slots,
        code ->
            slot.order(cells.order)
                .putDouble(0, code == MISSING ? cells.systemMissing : code - bias)
                .order(ByteOrder.LITTLE_ENDIAN)
                .getLong(0));
    slots[BLANKS] = 0x2020_2020_2020_2020L;
  }

  @Override
  public boolean read(RowBatch batch, int most) throws IOException {
    for (; slotsBefore > 0; slotsBefore--) {
      next();
    }
    batch.size = (int) Math.min(rowsLeft, Math.min(most, batch.capacity));
    rowsLeft -= batch.size;
    for (int at = 0, end = batch.size * batch.rowLength; at < end; at += Long.BYTES) {
      batch.put(at, next());
    }
    return batch.size > 0;
  }

  @Override
  public void numbers(RowBatch batch, RowColumn column) {
    cells.numbers(batch, column);
  }

  @Override
  public void texts(RowBatch batch, RowColumn column, TextColumn to) {
    cells.texts(batch, column, to);
  }

  private long next() throws IOException {
    int code = FILLER;
    while (code == FILLER) {
      if (codes == 0) {
        codes = in.i64();
      }
      code = (int) codes & 0xFF;
      codes >>>= Byte.SIZE;
    }
    return code == VERBATIM ? in.i64() : slots[code];
  }
}
