package dev.annals.internal.source.read.text;

import dev.annals.internal.base.io.ByteWords;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds where rows end in text whose cells may hold line ends: at the line ends that follow an even
 * number of quotes. A stray quote would upset that count, but {@link PlainLines} gives up on it.
 */
final class RowEnds {
  private static final int BUFFER = 1 << 16;

  private final TextLayout layout;
  private final long sliceBytes;
  private final List<Long> ends = new ArrayList<>();
  private long linesToRows;
  private long sliceStart;
  private boolean quoted;

  /** The line under way. */
  private long lineStart;

  private int delimiters;

  /** The row under way. */
  private boolean spansLines;

  private boolean looksLikeRows = true;

  private RowEnds(TextLayout layout, long sliceBytes) {
    this.layout = layout;
    this.sliceBytes = sliceBytes;
    linesToRows = layout.lastLineAbove();
  }

  /**
   * Reads the whole file, and returns where its slices of about so many bytes end. Returns none if
   * the header spans lines, or a row {@linkplain TextLayout#looksLikeRows looks like several}.
   */
  static List<Long> ofSlices(RandomAccessBytes file, TextLayout layout, long sliceBytes)
      throws IOException {
    RowEnds rows = new RowEnds(layout, sliceBytes);
    byte[] buffer = new byte[BUFFER];
    for (long start = 0; start < file.size(); start += BUFFER) {
      int length = (int) Math.min(BUFFER, file.size() - start);
      file.read(start, buffer, 0, length);
      if (!rows.pass(buffer, length, start)) {
        return List.of();
      }
    }
    if (!rows.endLine(file.size(), false)) {
      return List.of();
    }
    rows.ends.add(file.size());
    return rows.ends.stream().distinct().toList();
  }

  /** Returns the end of the last whole row in bytes that begin outside quotes, or 0. */
  static int last(byte[] bytes, int length) {
    int quotes = 0;
    for (int at = 0; at < length; at += Long.BYTES) {
      long word = ByteWords.get(bytes, at, Math.min(Long.BYTES, length - at));
      quotes += Long.bitCount(ByteWords.matching(word, '"'));
    }
    int end = length;
    for (; end > 0 && (bytes[end - 1] != '\n' || quotes % 2 != 0); end--) {
      quotes -= bytes[end - 1] == '"' ? 1 : 0;
    }
    return end;
  }

  private boolean pass(byte[] bytes, int length, long start) {
    for (int at = 0; at < length; at += Long.BYTES) {
      long word = ByteWords.get(bytes, at, Math.min(Long.BYTES, length - at));
      long quotes = ByteWords.matching(word, '"');
      long parting = ByteWords.matching(word, layout.delimiter());
      long breaks = ByteWords.matching(word, '\n') | ByteWords.matching(word, '\r');
      for (; breaks != 0; breaks &= breaks - 1) {
        long before = Long.lowestOneBit(breaks) - 1;
        count(quotes & before, parting & before);
        quotes &= ~before;
        parting &= ~before;
        int place = at + Long.numberOfTrailingZeros(breaks) / Byte.SIZE;
        if (!endLine(start + place, bytes[place] == '\n')) {
          return false;
        }
      }
      count(quotes, parting);
    }
    return true;
  }

  private void count(long quotes, long parting) {
    quoted ^= Long.bitCount(quotes) % 2 != 0;
    delimiters += Long.bitCount(parting);
  }

  /** Returns whether the file can still be decoded. */
  private boolean endLine(long place, boolean isFeed) {
    looksLikeRows &= place == lineStart || delimiters == layout.names().size() - 1;
    lineStart = place + 1;
    delimiters = 0;
    if (linesToRows > 0) {
      boolean isBrokenHeader = linesToRows == 1 && quoted;
      linesToRows -= isFeed ? 1 : 0;
      quoted = false;
      looksLikeRows = true;
      return !isBrokenHeader;
    }
    if (quoted) {
      spansLines = true;
      return true;
    }
    if (isFeed && lineStart - sliceStart >= sliceBytes) {
      sliceStart = lineStart;
      ends.add(sliceStart);
    }
    boolean swallows = spansLines && looksLikeRows;
    spansLines = false;
    looksLikeRows = true;
    return !swallows;
  }
}
