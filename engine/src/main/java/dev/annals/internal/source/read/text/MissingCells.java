package dev.annals.internal.source.read.text;

import dev.annals.internal.source.read.ReadSettings;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Tells the cells that mean missing from their bytes. */
public final class MissingCells {
  private final byte[][] spellings;

  /** Whether the user named them. Those are missing in quotes and between blanks too. */
  private final boolean named;

  public MissingCells(ReadSettings settings, Charset charset) {
    spellings =
        settings.missingCells().stream()
            .filter(charset.newEncoder()::canEncode)
            .map(cell -> cell.getBytes(charset))
            .toArray(byte[][]::new);
    named = settings.quotedNa();
  }

  public boolean include(byte[] bytes, int start, int end, boolean quoted) {
    if (!named) {
      return !quoted && spell(bytes, start, end);
    }
    int from = start;
    int to = end;
    while (from < to && bytes[from] == ' ') {
      from++;
    }
    while (to > from && bytes[to - 1] == ' ') {
      to--;
    }
    return spell(bytes, start, end) || (to - from < end - start && spell(bytes, from, to));
  }

  private boolean spell(byte[] bytes, int start, int end) {
    for (byte[] spelling : spellings) {
      if (spelling.length == end - start
          && spelling[0] == bytes[start]
          && Arrays.equals(spelling, 0, spelling.length, bytes, start, end)) {
        return true;
      }
    }
    return false;
  }
}
