package dev.annals.internal.source.read.text;

import static dev.annals.internal.base.io.ByteWords.EACH_BYTE;
import static dev.annals.internal.base.io.ByteWords.LOW_BITS;

import dev.annals.internal.base.io.ByteWords;
import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.base.parquet.CellSpans;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import java.io.IOException;
import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/**
 * Splits the lines that begin within a range of bytes into cells. It takes only what every reader
 * of CSV reads alike, and gives up on anything else: a ragged or blank row, a stray quote, a line
 * end in a cell that the layout does not allow for.
 */
final class PlainLines {

  /** A batch is read a column at a time, so it should stay in the processor's cache. */
  private static final int BUFFER = 1 << 18;

  private static final int CELLS = 1 << 14;
  private static final int FEWEST_ROWS = 64;

  /** Times this, the lowest bits of a word's bytes come to stand side by side in its last byte. */
  private static final long GATHER = 0x0102_0408_1020_4080L;

  byte[] bytes = {};

  /** Where each column's cells lie, without their quotes. */
  final CellSpans[] columns;

  private final RandomAccessBytes file;
  private final byte delimiter;
  private final int width;
  private final long end;
  private final boolean maySpanLines;
  private final MissingCells na;
  private final IntConsumer metNa;
  private final BitSet columnsWithNa = new BitSet();
  private final long[][] spans;

  /** A bit for each byte of the buffer, set for a delimiter, a quote or a line end. */
  private long[] marks = {};

  private int capacity;
  private long bufferStart;
  private int at;
  private boolean rowHasNa;

  /** The end of the last whole line in the buffer. */
  private int limit;

  /** Tells {@code metNa} of each column in which a cell is missing but not empty. */
  PlainLines(
      RandomAccessBytes file,
      long from,
      long end,
      TextLayout layout,
      MissingCells na,
      IntConsumer metNa)
      throws IOException {
    this.file = file;
    this.end = end;
    this.na = na;
    this.metNa = metNa;
    delimiter = (byte) layout.delimiter();
    width = layout.names().size();
    maySpanLines = layout.maySpanLines();
    int rows = Math.min(CellBatch.CAPACITY, Math.max(FEWEST_ROWS, CELLS / width));
    columns = Stream.generate(() -> new CellSpans(rows)).limit(width).toArray(CellSpans[]::new);
    spans = Stream.of(columns).map(column -> column.spans).toArray(long[][]::new);
    bufferStart = from - 1;
    resize(Math.min(file.size() - bufferStart, Math.max(BUFFER, 4L * rows * width)));
    refill();
    while (bytes[at++] != '\n') {
      // The line that is under way belongs to the range before.
    }
  }

  /** Splits at most so many more rows. Returns how many, and 0 at the end. */
  int read(int most) throws IOException {
    int wanted = Math.min(most, spans[0].length);
    int rows = 0;
    while (rows < wanted && bufferStart + at < end) {
      if (at == limit) {
        if (rows > 0) {
          break;
        }
        refill();
      }
      if (!endsLine()) {
        split(rows++);
      }
    }
    return rows;
  }

  private void split(int row) {
    byte[] line = bytes;
    rowHasNa = false;
    int start = at;
    int word = start >>> 6;
    long ahead = marks[word] & -1L << start;
    for (int column = 0, last = width - 1; ; column++) {
      while (ahead == 0) {
        ahead = marks[++word];
      }
      int stop = (word << 6) + Long.numberOfTrailingZeros(ahead);
      ahead &= ahead - 1;
      if (line[start] == '"') {
        stop = unquote(start + 1, column, row);
        word = (stop + 1) >>> 6;
        ahead = marks[word] & -1L << (stop + 1);
      } else {
        take(start, stop, false, column, row);
      }
      if (column == last || line[stop] != delimiter) {
        at = stop;
        PlainCells.check(column == last && endsLine() && holdsAnything(row));
        return;
      }
      start = stop + 1;
    }
  }

  private void take(int start, int stop, boolean quoted, int column, int row) {
    spans[column][row] = CellSpans.of(start, stop - start);
    if (na.mayBeginWith(bytes[start]) && start < stop && na.include(bytes, start, stop, quoted)) {
      rowHasNa |= isFilled(spans[column][row]);
      spans[column][row] = 0;
      if (!columnsWithNa.get(column)) {
        columnsWithNa.set(column);
        metNa.accept(column);
      }
    }
  }

  /** Takes a quoted cell, and undoubles its quotes in place. Returns the place after it. */
  private int unquote(int start, int column, int row) {
    int to = start;
    for (int from = start; ; ) {
      int quote = nextQuote(from);
      if (to < from) {
        System.arraycopy(bytes, from, bytes, to, quote - from);
      }
      to += quote - from;
      if (bytes[quote + 1] != '"') {
        take(start, to, true, column, row);
        return quote + 1;
      }
      bytes[to++] = '"';
      from = quote + 2;
    }
  }

  private int nextQuote(int from) {
    int word = from >>> 6;
    for (long ahead = marks[word] & -1L << from; ; ahead &= ahead - 1) {
      while (ahead == 0) {
        ahead = marks[++word];
      }
      int place = (word << 6) + Long.numberOfTrailingZeros(ahead);
      if (bytes[place] == '"') {
        return place;
      }
      PlainCells.check(maySpanLines || bytes[place] != '\n');
    }
  }

  private boolean holdsAnything(int row) {
    boolean filled = rowHasNa;
    for (int column = 0; !filled && column < width; column++) {
      filled = isFilled(spans[column][row]);
    }
    return filled;
  }

  private boolean isFilled(long span) {
    int from = CellSpans.start(span);
    int to = from + CellSpans.length(span);
    while (from < to && (bytes[from] & 0xFF) <= ' ') {
      from++;
    }
    return from < to;
  }

  /** Moves past a line end, if one comes next. */
  private boolean endsLine() {
    int last = bytes[at] == '\r' ? at + 1 : at;
    boolean found = bytes[last] == '\n';
    at = found ? last + 1 : at;
    return found;
  }

  /** Reads on from the next line. The buffer grows until it holds a whole one. */
  private void refill() throws IOException {
    bufferStart += at;
    at = 0;
    for (limit = 0; limit == 0; ) {
      limit = (int) Math.min(capacity, file.size() - bufferStart);
      file.read(bufferStart, bytes, 0, limit);
      if (bufferStart + limit == file.size()) {
        bytes[limit++] = '\n';
      }
      while (limit > 0 && bytes[limit - 1] != '\n') {
        limit--;
      }
      if (maySpanLines) {
        limit = RowEnds.last(bytes, limit);
      }
      if (limit == 0) {
        PlainCells.check(capacity < RecordSplitter.MAX_LENGTH);
        resize(2L * capacity);
      }
    }
    for (int word = 0; word << 6 < limit; word++) {
      marks[word] = mark(word << 6);
    }
  }

  /** There is room past the capacity for a last line end, and for whole words. */
  private void resize(long wanted) {
    capacity = (int) Math.min(wanted, RecordSplitter.MAX_LENGTH);
    marks = new long[capacity / Long.SIZE + 2];
    bytes = new byte[marks.length * Long.SIZE];
  }

  /** Marks 64 bytes. Adding 0x7F to a byte's difference sets its high bit, unless there is none. */
  private long mark(int from) {
    long delimiters = delimiter * EACH_BYTE;
    long found = 0;
    for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
      long word = ByteWords.get(bytes, from + i);
      long low = word & LOW_BITS;
      long ordinary =
          ((low ^ delimiters) + LOW_BITS)
              & ((low ^ '"' * EACH_BYTE) + LOW_BITS)
              & ((low ^ '\n' * EACH_BYTE) + LOW_BITS)
              & ((low ^ '\r' * EACH_BYTE) + LOW_BITS);
      found |= ((~(ordinary | word | LOW_BITS) >>> 7) * GATHER) >>> 56 << i;
    }
    return found;
  }
}
