package dev.annals.internal.source.read.fixed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records of one type among the lines that begin within a range of bytes, a batch at a
 * time.
 */
final class FixedLines {
  static final String TOO_LONG =
      "is longer than the "
          + Phrases.count(FixedLayout.MAX_RECORD, "position")
          + " that Annals reads";
  static final int BATCH = 2048;

  /** A batch is read a column at a time, so it should stay in the processor's cache. */
  private static final int BUFFER = 1 << 18;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = LOW_BITS << 7;

  /** A line cannot be read. Only a reader that began at the top knows which line it is. */
  static final class LineFault extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final transient Function<String, UnreadableSource> at;

    /** Takes the function that gives the refusal, from the words that name the line. */
    LineFault(Function<String, UnreadableSource> at) {
      super("a line cannot be read", null, false, false);
      this.at = at;
    }

    UnreadableSource onLine(long line) {
      return at.apply("line " + Phrases.number(line));
    }
  }

  byte[] bytes = new byte[BUFFER];

  /** Where each record of the batch starts and ends in the buffer. */
  final int[] starts = new int[BATCH];

  final int[] ends = new int[BATCH];

  /** Whether each record is all ASCII. */
  final boolean[] ascii = new boolean[BATCH];

  /** Whether the last record of the batch is the file's last, and has no line end. */
  boolean endsOpen;

  private final RandomAccessBytes file;
  private final FixedField.@Nullable Place typeField;
  private final String ownCode;
  private final List<String> codes;
  private final long end;
  private long bufferStart;
  private int at;
  private int limit;
  private long lines;

  FixedLines(FixedFile source, RandomAccessBytes file, long from, long end) throws IOException {
    this.file = file;
    this.end = end;
    typeField = source.layout().typeField();
    ownCode = plain(source.type().code());
    codes = source.layout().types().stream().map(type -> plain(type.code())).toList();
    boolean isTop = from == source.body().start();
    bufferStart = isTop ? from : from - 1;
    if (!isTop) {
      // The line that is under way belongs to the range before.
      refill();
      do {
        at++;
      } while (at < limit && bytes[at - 1] != '\n');
    }
  }

  /** The lines that have been passed, of any type. */
  long lines() {
    return lines;
  }

  /** The place in the file after the last line that has been passed. */
  long bytesPassed() {
    return bufferStart + at;
  }

  /** Finds at most so many more records. Returns how many, and 0 at the end. */
  int read(int most) throws IOException {
    int rows = 0;
    while (rows < Math.min(most, BATCH) && bufferStart + at < end) {
      if (at == limit) {
        if (rows > 0) {
          break;
        }
        refill();
      }
      rows += take(rows) ? 1 : 0;
    }
    return rows;
  }

  /** Moves past a line, and returns whether it is a record of the type that is read. */
  private boolean take(int row) {
    byte[] buffer = bytes;
    int start = at;
    int stop = start;
    long highBits = 0;
    for (; stop + Long.BYTES <= limit; stop += Long.BYTES) {
      long eight = (long) LONGS.get(buffer, stop);
      if (hasLineFeed(eight)) {
        break;
      }
      highBits |= eight;
    }
    for (; stop < limit && buffer[stop] != '\n'; stop++) {
      highBits |= buffer[stop];
    }
    lines++;
    boolean open = stop == limit;
    at = open ? stop : stop + 1;
    stop -= stop > start && buffer[stop - 1] == '\r' ? 1 : 0;
    if (stop == start || (typeField != null && !isOwn(typeField, start, stop))) {
      return false;
    }
    starts[row] = start;
    ends[row] = stop;
    ascii[row] = (highBits & HIGH_BITS) == 0;
    endsOpen = open;
    return true;
  }

  /**
   * Only a line feed becomes zero by the exclusive or, and only zero gains its high bit by the
   * subtraction.
   */
  private static boolean hasLineFeed(long eight) {
    long zeroed = eight ^ ('\n' * LOW_BITS);
    return ((zeroed - LOW_BITS) & ~zeroed & HIGH_BITS) != 0;
  }

  private boolean isOwn(FixedField.Place place, int start, int stop) {
    int from = Math.min(stop, start + place.start());
    String code =
        plain(new String(bytes, from, Math.min(stop, start + place.end()) - from, ISO_8859_1));
    if (!codes.contains(code) && !new String(bytes, start, stop - start, ISO_8859_1).isBlank()) {
      throw new LineFault(
          line ->
              new UnreadableSource(
                  line + " has the record type ",
                  MarkedText.quoted(code),
                  ", which its layout does not describe"));
    }
    return code.equals(ownCode);
  }

  /** A type's code without blanks and leading zeros. */
  private static String plain(String code) {
    String bare = code.strip();
    int zeros = 0;
    while (zeros < bare.length() - 1 && bare.charAt(zeros) == '0') {
      zeros++;
    }
    return bare.substring(zeros);
  }

  /** Fills the buffer with whole lines, at least one. */
  private void refill() throws IOException {
    bufferStart += at;
    at = 0;
    while (true) {
      limit = (int) Math.min(bytes.length, file.size() - bufferStart);
      file.read(bufferStart, bytes, 0, limit);
      if (bufferStart + limit == file.size()) {
        return;
      }
      while (limit > 0 && bytes[limit - 1] != '\n') {
        limit--;
      }
      if (limit > 0) {
        return;
      }
      if (bytes.length > FixedLayout.MAX_RECORD) {
        lines++;
        throw new LineFault(line -> new UnreadableSource(line + " " + TOO_LONG));
      }
      bytes = new byte[2 * bytes.length];
    }
  }
}
