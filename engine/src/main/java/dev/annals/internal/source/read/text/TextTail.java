package dev.annals.internal.source.read.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;

/** The end of a text file, read backwards so that a large file costs no more than a small one. */
final class TextTail {
  private static final int WINDOW = 1 << 17;
  private static final int LARGEST_WINDOW = 1 << 24;
  private static final char CTRL_Z = 0x1a;

  /**
   * A record near the end.
   *
   * @param start its place in the file, in bytes
   * @param lines how many lines it takes. A row of a sheet is one.
   */
  record TailRecord(long start, int lines, String text) {}

  private final TextFile file;
  private final byte[] bytes;
  private final long from;

  /** The bytes that a line end takes. */
  private final int unit;

  /** The bytes with a character for each unit, which is right for line ends, quotes and padding. */
  private final String view;

  private TextTail(TextFile file, int window) throws IOException {
    this.file = file;
    Charset charset = file.charset();
    unit = charset.name().contains("UTF-16") ? 2 : charset.name().contains("UTF-32") ? 4 : 1;
    from = file.mark() + Math.max(0, file.end() - file.mark() - window) / unit * unit;
    try (FileChannel channel = FileChannel.open(file.path())) {
      bytes = new byte[(int) (file.end() - from) / unit * unit];
      RandomAccessBytes.of(channel).read(from, bytes, 0, bytes.length);
    }
    boolean isEven =
        unit > 1 || (charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1);
    view = new String(bytes, isEven ? charset : ISO_8859_1);
  }

  /**
   * The file without the Ctrl-Z that DOS ends it with, or the zero bytes that fill its last block.
   */
  static TextFile withoutPadding(TextFile file) throws IOException {
    for (TextFile left = file; ; ) {
      TextTail tail = new TextTail(left, WINDOW);
      int cut = tail.view.length();
      for (int at = cut - 1; at >= 0 && isPaddingOrLineEnd(tail.view.charAt(at)); at--) {
        cut = isLineEnd(tail.view.charAt(at)) ? cut : at;
      }
      if (cut == tail.view.length()) {
        return left;
      }
      left = left.endingAt(tail.place(cut));
    }
  }

  /**
   * Returns the file without a number of its last lines. Empty lines at its very end do not count.
   */
  static TextFile withoutLines(TextFile file, int lines, char delimiter) throws IOException {
    if (lines == 0) {
      return file;
    }
    for (int window = WINDOW; ; window *= 2) {
      TextTail tail = new TextTail(file, window);
      List<TailRecord> records = tail.records(file.grid() != null, delimiter);
      if (records.size() > lines) {
        return file.endingAt(records.get(lines - 1).start());
      }
      if (tail.from == file.mark()) {
        throw new UnreadableSource(
            "nothing is left above the " + Phrases.count(lines, "line") + " of --skip-footer");
      }
      if (window == LARGEST_WINDOW) {
        throw new UnreadableSource(
            "--skip-footer passes over at most " + Phrases.count(LARGEST_WINDOW, "byte"));
      }
    }
  }

  /** Some last records, from the last that is not empty upwards. */
  static List<TailRecord> lastRecords(TextFile file, char delimiter) throws IOException {
    return new TextTail(file, WINDOW).records(file.quotes(), delimiter);
  }

  /** Going backwards, a line end is within a cell if an odd number of quotes follows it. */
  private List<TailRecord> records(boolean quotesCount, char delimiter) {
    List<TailRecord> records = new ArrayList<>();
    boolean quoted = false;
    int end = view.length();
    for (int at = end - 1; at >= (from == file.mark() ? -1 : 0); at--) {
      char c = at < 0 ? '\n' : view.charAt(at);
      quoted ^= quotesCount && c == '"';
      if (isLineEnd(c) && !quoted) {
        int start = (int) (place(at + 1) - from);
        String text = new String(bytes, start, (int) (place(end) - from) - start, file.charset());
        if (!records.isEmpty()
            || !text.chars().allMatch(one -> one <= ' ' || one == delimiter || one == '"')) {
          int lines = file.grid() == null ? (int) Math.max(1, text.lines().count()) : 1;
          records.add(new TailRecord(from + start, lines, text));
        }
        at -= c == '\n' && at > 0 && view.charAt(at - 1) == '\r' ? 1 : 0;
        end = at;
      }
    }
    return records;
  }

  private long place(int character) {
    return from + (long) unit * (unit == 4 ? view.codePointCount(0, character) : character);
  }

  private static boolean isLineEnd(char c) {
    return c == '\n' || c == '\r';
  }

  private static boolean isPaddingOrLineEnd(char c) {
    return c == 0 || c == CTRL_Z || isLineEnd(c);
  }
}
