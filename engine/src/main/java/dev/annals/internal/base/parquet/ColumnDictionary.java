package dev.annals.internal.base.parquet;

import dev.annals.internal.base.io.ByteWords;
import java.util.Arrays;

/**
 * The distinct values of a column in a row group, in an open-addressed table of long keys.
 *
 * <p>A number's key is its bits, so 0 and -0 stay apart. A short text is its own key. A longer one
 * has a negative hash, and its bytes are compared.
 */
final class ColumnDictionary {
  static final int MOST_ENTRIES = 12_288;

  /** The dictionaries of a wide table share so many entries, but each may have the fewest. */
  private static final int SHARED_ENTRIES = 1 << 20;

  private static final int FEWEST_ENTRIES = 255;

  /** If so many first values are nearly all distinct, the rest would only overflow it. */
  private static final int TRIAL = 2048;

  private static final int MOST_BYTES = 1 << 20;
  private static final int FIRST_SLOTS = 128;

  /** So few slots are taken that a value is nearly always in the first one tried. */
  private static final int SLOTS_PER_ENTRY = 4;

  /** The entries in the plain encoding, which is the dictionary's page. */
  final PageBuffer page = new PageBuffer();

  private final ColumnStorage storage;
  private final ValueBounds bounds;
  private final int mostEntries;

  /** Each slot holds an entry's index plus one, or 0. */
  private char[] slots = new char[FIRST_SLOTS];

  private int shift = Long.numberOfLeadingZeros(FIRST_SLOTS - 1);
  private long[] keys = new long[FIRST_SLOTS / SLOTS_PER_ENTRY];

  /** Where each entry begins in the page, and then where the last ends. */
  private int[] starts = new int[keys.length + 1];

  private int size;
  private long encoded;

  /** Serves one of so many columns. Each new entry widens the bounds. */
  ColumnDictionary(ColumnStorage storage, ValueBounds bounds, int columns) {
    mostEntries = Math.max(FEWEST_ENTRIES, Math.min(MOST_ENTRIES, SHARED_ENTRIES / columns));
    this.storage = storage;
    this.bounds = bounds;
  }

  int size() {
    return size;
  }

  /** Writes the index of each value from a place on. Returns false if a dictionary does not pay. */
  boolean encode(CellBatch cells, char[] indexes, int at) {
    if (size >= TRIAL && encoded - size < encoded / 64) {
      return false;
    }
    encoded += cells.count;
    if (storage != ColumnStorage.TEXT || cells.isShort) {
      return encodeKeys(cells.isShort ? cells.shortKeys : cells.values, cells, indexes, at);
    }
    return encodeTexts(cells, indexes, at);
  }

  /** How many bytes these entries take in the plain encoding. */
  long plainBytes(char[] indexes, int count) {
    long bytes = 0;
    for (int i = 0; i < count; i++) {
      bytes += starts[indexes[i] + 1] - starts[indexes[i]];
    }
    return bytes;
  }

  void addPlain(char[] indexes, int count, PageBuffer to) {
    for (int i = 0; i < count; i++) {
      to.add(page.bytes, starts[indexes[i]], starts[indexes[i] + 1] - starts[indexes[i]]);
    }
  }

  private boolean encodeKeys(long[] values, CellBatch cells, char[] indexes, int at) {
    for (int i = 0; (i = encodeKnown(values, i, cells.count, indexes, at)) < cells.count; i++) {
      int entry = findOrAdd(values[i], cells, i);
      if (entry == 0) {
        return false;
      }
      indexes[at + i] = (char) (entry - 1);
    }
    return true;
  }

  /** Encodes values as far as the first that is new, and returns its place. */
  private int encodeKnown(long[] values, int from, int to, char[] indexes, int at) {
    for (int i = from; i < to; i++) {
      long key = values[i];
      int slot = firstSlot(key);
      int entry = slots[slot] - 1;
      while (entry >= 0 && keys[entry] != key) {
        slot = nextSlot(slot);
        entry = slots[slot] - 1;
      }
      if (entry < 0) {
        return i;
      }
      indexes[at + i] = (char) entry;
    }
    return to;
  }

  private boolean encodeTexts(CellBatch cells, char[] indexes, int at) {
    byte[] bytes = cells.texts().bytes;
    for (int i = 0, count = cells.count, end = 0; i < count; i++) {
      int start = end + Integer.BYTES;
      end = (int) cells.values[i];
      int length = end - start;
      long key =
          length <= CellBatch.LONGEST_SHORT
              ? CellBatch.shortKey(bytes, start, length)
              : ByteWords.hash(bytes, start, length) >>> 1 | Long.MIN_VALUE;
      int entry = findOrAdd(key, cells, i);
      if (entry == 0) {
        return false;
      }
      indexes[at + i] = (char) (entry - 1);
    }
    return true;
  }

  /** Returns the index of the value's entry plus one, or 0 if it is new and there is no room. */
  private int findOrAdd(long key, CellBatch cells, int index) {
    int slot = firstSlot(key);
    boolean isHash = key < 0 && storage == ColumnStorage.TEXT;
    for (; slots[slot] != 0; slot = nextSlot(slot)) {
      int entry = slots[slot];
      if (keys[entry - 1] == key && (!isHash || holds(entry - 1, cells, index))) {
        return entry;
      }
    }
    if (size == mostEntries || page.size > MOST_BYTES) {
      return 0;
    }
    add(key, cells, index);
    slots[slot] = (char) size;
    if (size == keys.length) {
      grow();
    }
    return size;
  }

  private boolean holds(int entry, CellBatch cells, int index) {
    return Arrays.equals(
        page.bytes,
        starts[entry] + Integer.BYTES,
        starts[entry + 1],
        cells.texts().bytes,
        cells.textStart(index),
        (int) cells.values[index]);
  }

  private void add(long key, CellBatch cells, int index) {
    if (storage == ColumnStorage.TEXT) {
      byte[] texts = cells.texts().bytes;
      int start = cells.textStart(index) - Integer.BYTES;
      page.add(texts, start, (int) cells.values[index] - start);
    } else {
      page.addPlain(storage, cells.values, index, index + 1);
    }
    bounds.include(cells, index, index + 1);
    keys[size++] = key;
    starts[size] = page.size;
  }

  private void grow() {
    keys = Arrays.copyOf(keys, 2 * keys.length);
    starts = Arrays.copyOf(starts, keys.length + 1);
    slots = new char[SLOTS_PER_ENTRY * keys.length];
    shift--;
    for (int entry = 0; entry < size; entry++) {
      int slot = firstSlot(keys[entry]);
      while (slots[slot] != 0) {
        slot = nextSlot(slot);
      }
      slots[slot] = (char) (entry + 1);
    }
  }

  private int firstSlot(long key) {
    return (int) (ByteWords.mix(key) >>> shift);
  }

  private int nextSlot(int slot) {
    return (slot + 1) & (slots.length - 1);
  }
}
