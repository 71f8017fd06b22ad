package dev.annals.internal.source.read.text;

import dev.annals.internal.base.io.ByteWords;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Counts the delimiters in each row of a UTF-8 file, several times as fast as DuckDB reads it.
 * DuckDB drops missing cells beyond the last column without a word, though they may be the only
 * sign that a row's other cells have moved.
 */
final class RowWidths {
  private static final int BUFFER = 1 << 16;
  private static final int UNKNOWN = -1;

  private final char delimiter;
  private boolean isHeader = true;
  private int expected = UNKNOWN;
  private int delimiters;
  private boolean quoted;
  private long closedAt = Long.MIN_VALUE;
  private byte lastOfBuffer = '\n';

  private RowWidths(char delimiter) {
    this.delimiter = delimiter;
  }

  /** Whether the rows below the first surely have one number of cells, where they have several. */
  static boolean areEven(Path file, char delimiter) throws IOException {
    if (delimiter > Byte.MAX_VALUE) {
      return false;
    }
    RowWidths rows = new RowWidths(delimiter);
    byte[] buffer = new byte[BUFFER];
    try (InputStream in = Files.newInputStream(file)) {
      long start = 0;
      for (int length; (length = in.readNBytes(buffer, 0, BUFFER)) > 0; start += length) {
        if (!rows.pass(buffer, length, start)) {
          return false;
        }
      }
    }
    return rows.endRow();
  }

  private boolean pass(byte[] bytes, int length, long start) {
    for (int at = 0; at < length; at += Long.BYTES) {
      long word = ByteWords.get(bytes, at, Math.min(Long.BYTES, length - at));
      long parting = ByteWords.matching(word, delimiter);
      long marks =
          ByteWords.matching(word, '"')
              | ByteWords.matching(word, '\n')
              | ByteWords.matching(word, '\r');
      for (; marks != 0; marks &= marks - 1) {
        long before = Long.lowestOneBit(marks) - 1;
        delimiters += quoted ? 0 : Long.bitCount(parting & before);
        parting &= ~before;
        int place = at + Long.numberOfTrailingZeros(marks) / Byte.SIZE;
        if (bytes[place] == '"') {
          quote(place == 0 ? lastOfBuffer : bytes[place - 1], start + place);
        } else if (!quoted && !endRow()) {
          return false;
        }
      }
      delimiters += quoted ? 0 : Long.bitCount(parting);
    }
    lastOfBuffer = bytes[length - 1];
    return true;
  }

  /** A quote opens at the start of a cell, or as the second of a pair. Others are characters. */
  private void quote(byte previous, long place) {
    if (quoted) {
      quoted = false;
      closedAt = place;
    } else {
      quoted =
          previous == delimiter || previous == '\n' || previous == '\r' || closedAt == place - 1;
    }
  }

  private boolean endRow() {
    int found = isHeader ? 0 : delimiters;
    isHeader = false;
    delimiters = 0;
    if (found > 0 && expected == UNKNOWN) {
      expected = found;
    }
    return found == 0 || found == expected;
  }
}
