package dev.annals.internal.source.read.r;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import java.io.IOException;
import java.nio.ByteOrder;

/**
 * Reads the numbers and strings of R's serialization in any of its three spellings, for one thread.
 */
final class RInput {
  static final int NA_INTEGER = Integer.MIN_VALUE;

  /** The NaN that R calls NA. Only its low word counts. */
  static final long NA_REAL = 0x7ff8_0000_0000_07a2L;

  private static final int LONGEST_STRING = 64 << 20;
  private static final int LONGEST_WORD = 128;
  private static final int CHARSXP = 9;

  /** Small, since the reader of a slice moves from column to column. */
  private static final int WINDOW = 8 << 10;

  /** How a file spells its values. */
  enum Spelling {
    XDR,
    LITTLE_ENDIAN,
    ASCII
  }

  private final RandomAccessBytes file;
  private final Spelling spelling;
  private final ByteCursor in;

  RInput(RandomAccessBytes file, Spelling spelling) {
    this.file = file;
    this.spelling = spelling;
    in =
        new ByteCursor(
            file,
            spelling == Spelling.XDR ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
            WINDOW);
  }

  static UnreadableSource damaged() {
    return UnreadableSource.damaged("it does not follow R's format");
  }

  /** Returns another reader of the same file. */
  RInput copy() {
    return new RInput(file, spelling);
  }

  boolean isAscii() {
    return spelling == Spelling.ASCII;
  }

  long position() {
    return in.position();
  }

  long remaining() {
    return in.remaining();
  }

  void seek(long position) {
    in.seek(position);
  }

  int integer() throws IOException {
    if (!isAscii()) {
      return in.i32();
    }
    String word = word();
    return word.equals("NA") ? NA_INTEGER : parse(word, 10);
  }

  /** Returns a double as its bits, which for a NaN say what kind of missing value it is. */
  long realBits() throws IOException {
    if (!isAscii()) {
      return in.i64();
    }
    String word = word();
    try {
      return word.equals("NA")
          ? NA_REAL
          : Double.doubleToRawLongBits(Double.parseDouble(word.replace("Inf", "Infinity")));
    } catch (NumberFormatException e) {
      throw damaged();
    }
  }

  int rawByte() throws IOException {
    return isAscii() ? parse(word(), 16) : in.u8();
  }

  /** Reads an element of a character vector. Returns false if it is NA. */
  boolean element(RString into) throws IOException {
    into.flags = integer();
    if ((into.flags & 0xff) != CHARSXP) {
      throw damaged();
    }
    return characters(into);
  }

  /** Reads a length, and then that many bytes. Returns false if the length says NA. */
  boolean characters(RString into) throws IOException {
    int length = integer();
    if (length == -1) {
      return false;
    }
    if (length < 0 || length > remaining()) {
      throw UnreadableSource.cutShort();
    }
    if (length > LONGEST_STRING) {
      throw UnreadableSource.beyondLimit("it has a text longer", LONGEST_STRING, "byte");
    }
    byte[] bytes = into.resize(length);
    if (isAscii()) {
      unescape(bytes, length);
    } else {
      in.read(bytes, length);
    }
    return true;
  }

  /** Blanks within a string are escaped, so any that come first only end the line before. */
  private void unescape(byte[] bytes, int length) throws IOException {
    for (int i = 0; i < length; i++) {
      int c = i == 0 ? afterBlanks() : in.u8();
      bytes[i] = (byte) (c == '\\' ? escaped(in.u8()) : c);
    }
  }

  private int escaped(int c) throws IOException {
    if (c >= '0' && c <= '7') {
      return (c - '0') * 64 + (in.u8() - '0') * 8 + (in.u8() - '0');
    }
    int control = "abtnvfr".indexOf(c);
    return control < 0 ? c : control + 7;
  }

  private String word() throws IOException {
    StringBuilder word = new StringBuilder();
    for (int c = afterBlanks(); c > ' '; c = in.u8()) {
      if (word.append((char) c).length() > LONGEST_WORD) {
        throw damaged();
      }
    }
    return word.toString();
  }

  private static int parse(String word, int radix) {
    try {
      return Integer.parseInt(word, radix);
    } catch (NumberFormatException e) {
      throw damaged();
    }
  }

  private int afterBlanks() throws IOException {
    int c = in.u8();
    while (c <= ' ') {
      c = in.u8();
    }
    return c;
  }
}
