package dev.annals.internal.source.read.spss;

import dev.annals.internal.base.io.ByteWords;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import dev.annals.internal.source.read.rows.RowFile;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Finds where stretches of compressed rows begin, by counting codes without decoding them.
 *
 * @param file gives the compressed rows to each thread
 */
record BytecodeIndex(
    Supplier<RandomAccessBytes> file,
    long start,
    SpssHeader header,
    int slotsPerRow,
    Supplier<SpssCells> cells)
    implements RowFile.Divider {

  /** A block, and how many of its slots come before a stretch's first row. */
  private record Mark(long block, int slotsBefore) {}

  @Override
  public List<RowFile.Stretch> divide(int rowsEach) throws IOException {
    List<Mark> marks = new ArrayList<>(List.of(new Mark(start, 0)));
    ByteCursor in = cursor(start);
    long slots = count(in, (long) rowsEach * slotsPerRow, marks);
    if (slots % slotsPerRow != 0) {
      throw UnreadableSource.cutShort();
    }
    long rows = slots / slotsPerRow;
    if (rows < header.rows()) {
      throw UnreadableSource.cutShort(rows, header.rows(), "row");
    }
    List<RowFile.Stretch> stretches = new ArrayList<>();
    for (Mark mark : marks) {
      int next = stretches.size() + 1;
      long count = Math.min(rowsEach, rows - (long) stretches.size() * rowsEach);
      stretches.add(
          new RowFile.Stretch(
              (next < marks.size() ? marks.get(next).block() : in.position()) - mark.block(),
              () ->
                  new BytecodeRows(
                      cursor(mark.block()),
                      mark.slotsBefore(),
                      count,
                      header.bias(),
                      cells.get())));
    }
    return stretches;
  }

  /** Counts all slots, and marks where each stretch of rows begins. */
  private static long count(ByteCursor in, long slotsEach, List<Mark> marks) throws IOException {
    long slots = 0;
    for (long ends = 0; ends == 0 && in.remaining() >= Long.BYTES; ) {
      long block = in.position();
      long codes = in.i64();
      ends = ByteWords.matching(codes, BytecodeRows.END);
      if (ends != 0) {
        codes &= (Long.lowestOneBit(ends) >>> 7) - 1;
      }
      int count = Long.BYTES - Long.bitCount(ByteWords.matching(codes, BytecodeRows.FILLER));
      long due = marks.size() * slotsEach;
      if (slots + count > due) {
        marks.add(new Mark(block, (int) (due - slots)));
      }
      slots += count;
      in.skip((long) Long.BYTES * Long.bitCount(ByteWords.matching(codes, BytecodeRows.VERBATIM)));
    }
    return slots;
  }

  private ByteCursor cursor(long position) {
    return new ByteCursor(file.get(), ByteOrder.LITTLE_ENDIAN).seek(position);
  }
}
