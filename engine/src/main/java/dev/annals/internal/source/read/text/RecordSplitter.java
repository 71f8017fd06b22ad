package dev.annals.internal.source.read.text;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Splits text into records as DuckDB does, but with any line ends and with line numbers. It serves
 * the first rows of every file, and all the rows of one that DuckDB cannot take as it is.
 */
final class RecordSplitter implements Closeable {
  /** DuckDB's own limit. */
  static final int MAX_LENGTH = 2_000_000;

  static final String NO_QUOTES = "If its quotes are mere characters, use --no-quotes";

  private enum State {
    CELL_START,
    UNQUOTED,
    QUOTED,
    AFTER_QUOTE
  }

  private final TextFile file;
  private final Reader reader;
  private final char delimiter;
  private final char[] buffer = new char[1 << 14];
  private int position;
  private int limit;
  private long nextLine = 1;
  private int previous;

  private final StringBuilder text = new StringBuilder();
  private int[] ends = new int[64];
  private int width;
  private long line;
  private boolean spansLines;
  private @Nullable String flaw;

  RecordSplitter(TextFile file, Reader reader, char delimiter) {
    this.file = file;
    this.reader = reader;
    this.delimiter = delimiter;
  }

  /** Passes over whole lines, whatever quotes they hold. */
  void skipLines(long lines) throws IOException {
    while (nextLine <= lines) {
      if (file.grid() == null ? read() < 0 : !next()) {
        return;
      }
    }
  }

  /** Moves to the next record, and returns whether there is one. */
  boolean next() throws IOException {
    boolean halfLineEnd = previous == '\r';
    line = nextLine;
    int c = read();
    if (halfLineEnd && c == '\n') {
      c = read();
    }
    if (c < 0) {
      return false;
    }
    text.setLength(0);
    width = 0;
    flaw = null;
    spansLines = false;
    State state = State.CELL_START;
    for (; c >= 0 && (state == State.QUOTED || (c != '\n' && c != '\r')); c = read()) {
      if (c == ' ' && state == State.CELL_START && file.aligned()) {
        continue;
      }
      state = step(state, (char) c);
      text.append((char) c);
      spansLines |= c == '\n' || c == '\r';
      if (text.length() > MAX_LENGTH) {
        flaw =
            "is longer than "
                + Phrases.count(MAX_LENGTH, "character")
                + ", or opens a quote that is never closed";
        break;
      }
    }
    if (c < 0 && state == State.QUOTED) {
      flaw = "opens a quote that is never closed. Is the file cut short? " + NO_QUOTES;
    }
    if (file.aligned() && state == State.CELL_START && width > 0) {
      text.setLength(text.length() - 1);
    } else {
      endCell();
    }
    if (file.grid() != null) {
      // A row of a sheet is one line, whatever its cells hold, and is as wide as the sheet.
      nextLine = line + 1;
      while (width < file.grid().width()) {
        text.append(delimiter);
        endCell();
      }
    }
    return true;
  }

  /** The line on which the record starts, from 1. */
  long line() {
    return line;
  }

  /** Whether a cell of the record holds a line end. */
  boolean spansLines() {
    return spansLines;
  }

  /** The record as written, without its line end. */
  CharSequence text() {
    return text;
  }

  int width() {
    return width;
  }

  /** What is wrong with the record's quotes or length, if anything. */
  @Nullable String flaw() {
    return flaw;
  }

  /** Whether it holds nothing but delimiters, blanks and empty quotes. */
  boolean isEmpty() {
    return IntStream.range(0, width).allMatch(i -> unquoted(cell(i)).isBlank());
  }

  /** A cell as written, with its quotes. Where quotes are mere characters, it is put in quotes. */
  String cell(int index) {
    String cell = text.substring(index == 0 ? 0 : ends[index - 1] + 1, ends[index]);
    return file.quotes() || !cell.contains("\"") ? cell : '"' + cell.replace("\"", "\"\"") + '"';
  }

  List<String> cells() {
    return IntStream.range(0, width).mapToObj(i -> unquoted(cell(i))).toList();
  }

  static String unquoted(String cell) {
    String bare = cell.strip();
    boolean quoted = bare.length() > 1 && bare.startsWith("\"") && bare.endsWith("\"");
    return quoted ? bare.substring(1, bare.length() - 1).replace("\"\"", "\"") : cell;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private State step(State state, char c) {
    if (c == TextFile.UNDECODABLE && file.grid() == null) {
      throw UnreadableSource.encoding(
          file.name(), "line " + Phrases.number(nextLine), file.charset());
    }
    if (c == 0 && line == 1) {
      throw new UnreadableSource(
          "line 1 holds a zero byte, so this is not a text table. If it is UTF-16 text, say so with"
              + " --encoding utf-16le");
    }
    if (state == State.QUOTED) {
      return c == '"' ? State.AFTER_QUOTE : state;
    }
    if (c == delimiter) {
      endCell();
      return State.CELL_START;
    }
    if (state == State.UNQUOTED || c == ' ') {
      return state;
    }
    if (c == '"' && file.quotes()) {
      return State.QUOTED;
    }
    if (state == State.AFTER_QUOTE) {
      flaw =
          "has text after a closing quote. A quote within a quoted cell must be doubled. "
              + NO_QUOTES;
    }
    return State.UNQUOTED;
  }

  private void endCell() {
    if (width == ends.length) {
      ends = Arrays.copyOf(ends, 2 * width);
    }
    ends[width++] = text.length();
  }

  private int read() throws IOException {
    if (position == limit) {
      position = 0;
      limit = Math.max(0, reader.read(buffer));
      if (limit == 0) {
        return -1;
      }
    }
    char c = buffer[position++];
    if (c == '\r' || (c == '\n' && previous != '\r')) {
      nextLine++;
    }
    previous = c;
    return c;
  }
}
