package dev.annals.internal.source.read.text;

import dev.annals.internal.source.read.ReadSettings;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Tells the cells that mean missing from their bytes. */
public final class MissingCells {
  private static final Pattern OUTER_BLANKS = Pattern.compile("^\\p{Zs}+|\\p{Zs}+\\z");

  private final List<String> texts;
  private final Charset charset;
  private final byte[][] spellings;

  /** Whether the user named them. Those are missing in quotes and between blanks too. */
  private final boolean named;

  /** Whether a missing cell can begin with each byte. */
  private final boolean[] mayBegin = new boolean[256];

  public MissingCells(ReadSettings settings, Charset charset) {
    this.charset = charset;
    texts = settings.missingCells();
    spellings =
        texts.stream()
            .filter(charset.newEncoder()::canEncode)
            .map(cell -> cell.getBytes(charset))
            .toArray(byte[][]::new);
    named = settings.quotedNa();
    mayBegin[' '] = named;
    Arrays.fill(mayBegin, 0x80, mayBegin.length, named);
    for (byte[] spelling : spellings) {
      mayBegin[spelling[0] & 0xFF] = true;
    }
  }

  boolean mayBeginWith(byte first) {
    return mayBegin[first & 0xFF];
  }

  /** Whether a cell of at least one byte is missing. */
  public boolean include(byte[] bytes, int start, int end, boolean quoted) {
    return mayBeginWith(bytes[start])
        && (named ? includeNamed(bytes, start, end) : !quoted && spell(bytes, start, end));
  }

  /** Blanks are what DuckDB trims, which includes the no-break space. */
  private boolean includeNamed(byte[] bytes, int start, int end) {
    int from = start;
    int to = end;
    while (from < to && bytes[from] == ' ') {
      from++;
    }
    while (to > from && bytes[to - 1] == ' ') {
      to--;
    }
    if (spell(bytes, start, end) || (to - from < end - start && spell(bytes, from, to))) {
      return true;
    }
    return from < to
        && (bytes[from] | bytes[to - 1]) < 0
        && texts.contains(
            OUTER_BLANKS.matcher(new String(bytes, from, to - from, charset)).replaceAll(""));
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
