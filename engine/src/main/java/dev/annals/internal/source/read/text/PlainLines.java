package dev.annals.internal.source.read.text;

import static dev.annals.internal.base.io.ByteWords.EACH_BYTE;
import static dev.annals.internal.base.io.ByteWords.LOW_BITS;

import dev.annals.internal.base.io.ByteWords;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import java.io.IOException;

/**
 * Splits the lines that begin within a range of bytes into cells. It takes only what every reader
 * of CSV reads alike, and gives up on anything else: a ragged or blank row, a stray quote, a line
 * end in a cell.
 */
final class PlainLines {
  /** The bit that is added to the start of a cell in quotes. */
  static final int QUOTED = Integer.MIN_VALUE;

  /** A batch is read a column at a time, so it should stay in the processor's cache. */
  private static final int BUFFER = 1 << 18;

  private static final int CELLS = 1 << 14;
  private static final int FEWEST_ROWS = 64;

  /** Times this, the lowest bits of a word's bytes come to stand side by side in its last byte. */
  private static final long GATHER = 0x0102_0408_1020_4080L;

  byte[] bytes = {};

  /** By row and then column: where each cell starts and ends. */
  final int[] starts;

  final int[] ends;

  private final RandomAccessBytes file;
  private final byte delimiter;
  private final int width;
  private final long end;

  /** A bit for each byte of the buffer, set for a delimiter, a quote or a line end. */
  private long[] marks = {};

  private int capacity;
  private long bufferStart;
  private int at;

  /** The end of the last whole line in the buffer. */
  private int limit;

  PlainLines(RandomAccessBytes file, long from, long end, char delimiter, int width)
      throws IOException {
    this.file = file;
    this.delimiter = (byte) delimiter;
    this.width = width;
    this.end = end;
    starts = new int[Math.max(CELLS, FEWEST_ROWS * width)];
    ends = new int[starts.length];
    bufferStart = from - 1;
    resize(Math.min(file.size() - bufferStart, Math.max(BUFFER, 4L * starts.length)));
    refill();
    while (bytes[at++] != '\n') {
      // The line that is under way belongs to the range before.
    }
  }

  /** Splits at most so many more rows. Returns how many, and 0 at the end. */
  int read(int most) throws IOException {
    int wanted = Math.min(most, starts.length / width);
    int rows = 0;
    while (rows < wanted && bufferStart + at < end) {
      if (at == limit) {
        if (rows > 0) {
          break;
        }
        refill();
      }
      if (!endsLine()) {
        split(rows++ * width);
      }
    }
    return rows;
  }

  private void split(int first) {
    int last = first + width - 1;
    int start = at;
    int word = start >>> 6;
    long ahead = marks[word] & -1L << start;
    for (int cell = first; ; cell++) {
      while (ahead == 0) {
        ahead = marks[++word];
      }
      int stop = (word << 6) + Long.numberOfTrailingZeros(ahead);
      ahead &= ahead - 1;
      starts[cell] = start;
      ends[cell] = stop;
      if (bytes[stop] != delimiter || cell == last) {
        if (stop == start && bytes[stop] == '"') {
          stop = unquote(cell, start + 1);
          word = (stop + 1) >>> 6;
          ahead = marks[word] & -1L << (stop + 1);
        }
        if (cell == last || bytes[stop] != delimiter) {
          at = stop;
          PlainCells.check(cell == last && endsLine() && holdsAnything(first));
          return;
        }
      }
      start = stop + 1;
    }
  }

  /** Takes a quoted cell, and undoubles its quotes in place. Returns the place after it. */
  private int unquote(int cell, int start) {
    int to = start;
    for (int from = start; ; ) {
      int quote = nextQuote(from);
      if (to < from) {
        System.arraycopy(bytes, from, bytes, to, quote - from);
      }
      to += quote - from;
      if (bytes[quote + 1] != '"') {
        starts[cell] = start | QUOTED;
        ends[cell] = to;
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
      PlainCells.check(bytes[place] != '\n');
    }
  }

  private boolean holdsAnything(int first) {
    for (int cell = first; cell < first + width; cell++) {
      for (int i = starts[cell] & ~QUOTED; i < ends[cell]; i++) {
        if ((bytes[i] & 0xFF) > ' ') {
          return true;
        }
      }
    }
    return false;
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
