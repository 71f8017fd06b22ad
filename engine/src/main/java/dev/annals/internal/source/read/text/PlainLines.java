package dev.annals.internal.source.read.text;

import dev.annals.internal.source.read.rows.RandomAccessBytes;
import dev.annals.internal.source.read.vector.CellMisfit;
import java.io.IOException;

/**
 * Splits the lines that begin within a range of bytes into cells. It takes only what every reader
 * of CSV reads alike, and gives up on anything else: a ragged or blank row, a stray quote, a line
 * end in a cell.
 */
final class PlainLines {
  private static final int BUFFER = 1 << 19;
  private static final int CELLS = 1 << 15;
  private static final int FEWEST_ROWS = 32;

  final byte[] bytes = new byte[BUFFER + 1];

  /**
   * By row and then column: where each cell starts, complemented if it was in quotes, and where it
   * ends.
   */
  final int[] starts;

  final int[] ends;

  private final RandomAccessBytes file;
  private final byte delimiter;
  private final int width;
  private final long end;
  private final boolean[] special = new boolean[256];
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
    special[delimiter] = special['"'] = special['\r'] = special['\n'] = true;
    bufferStart = from - 1;
    refill();
    while (bytes[at++] != '\n') {
      // The line that is under way belongs to the range before.
    }
  }

  /** Splits at most so many more rows. Returns how many, and 0 at the end. */
  int read(int most) throws IOException {
    int rows = 0;
    while (rows < Math.min(most, starts.length / width) && bufferStart + at < end) {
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
    boolean filled = false;
    for (int cell = first; cell < first + width; cell++) {
      int start = at;
      if (bytes[start] == '"') {
        start++;
        starts[cell] = ~start;
        ends[cell] = unquote(start);
      } else {
        int stop = start;
        while (!special[bytes[stop] & 0xFF]) {
          stop++;
        }
        starts[cell] = start;
        ends[cell] = at = stop;
      }
      filled = filled || holdsAnything(start, ends[cell]);
      if (cell < first + width - 1 ? bytes[at++] != delimiter : !endsLine() || !filled) {
        throw new CellMisfit();
      }
    }
  }

  /** Undoubles a quoted cell's quotes in place, and returns where the cell then ends. */
  private int unquote(int start) {
    int to = start;
    for (at = start; bytes[at] != '"' || bytes[++at] == '"'; at++) {
      if (bytes[at] == '\n') {
        throw new CellMisfit();
      }
      bytes[to++] = bytes[at];
    }
    return to;
  }

  private boolean holdsAnything(int from, int to) {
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

  private void refill() throws IOException {
    bufferStart += at;
    at = 0;
    limit = (int) Math.min(BUFFER, file.size() - bufferStart);
    file.read(bufferStart, bytes, 0, limit);
    if (bufferStart + limit == file.size()) {
      bytes[limit++] = '\n';
    }
    while (bytes[limit - 1] != '\n') {
      if (--limit == 0) {
        throw new CellMisfit();
      }
    }
  }
}
