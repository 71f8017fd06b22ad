package dev.annals.internal.source.read.r;

import dev.annals.internal.base.message.UnreadableSource;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The levels of a factor, of which a bounded number stay in memory. It is thread-safe. */
final class FactorLevelTable {
  private static final int MOST_MARKS = 1 << 16;
  private static final int LONGEST_CACHED = 256;

  @SuppressWarnings("ArrayRecordComponent")
  private record Level(int code, byte[] text) {}

  private final RObject levels;
  private final int stride;

  /** The place in the file of each {@link #stride}th level, if the levels are stored one by one. */
  private final long[] marks;

  private final @Nullable Level[] cache;

  FactorLevelTable(RObject levels, RInput in, long mostCached) throws IOException {
    this.levels = levels;
    stride = (int) Math.max(16, levels.length() / MOST_MARKS + 1);
    boolean stored = levels.elements() instanceof StoredElements;
    marks = new long[stored ? (int) ((levels.length() + stride - 1) / stride) : 0];
    cache = new Level[(int) Math.min(mostCached, levels.length())];
    levels.elements().from(in, 0);
    RString scratch = new RString();
    for (long i = 0; stored && i < levels.length(); i++) {
      if (i % stride == 0) {
        marks[(int) (i / stride)] = in.position();
      }
      in.element(scratch);
    }
  }

  /** Returns the text of a code, from 1, if it is at hand. */
  byte @Nullable [] cached(int code) {
    if (code < 1 || code > levels.length()) {
      throw UnreadableSource.damaged("a factor has a code without a level");
    }
    Level level = cache[code % cache.length];
    return level != null && level.code() == code ? level.text() : null;
  }

  /** Reads the level of a code from the file. Returns false if it is NA. */
  boolean read(int code, RInput in, RString into) throws IOException {
    int index = code - 1;
    if (!(levels.elements() instanceof StoredElements)) {
      return levels.elements().from(in, index).string(into);
    }
    in.seek(marks[index / stride]);
    for (int i = index % stride; i > 0; i--) {
      in.element(into);
    }
    return in.element(into);
  }

  void remember(int code, byte[] text) {
    if (text.length <= LONGEST_CACHED) {
      cache[code % cache.length] = new Level(code, text.clone());
    }
  }
}
