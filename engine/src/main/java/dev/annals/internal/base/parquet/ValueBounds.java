package dev.annals.internal.base.parquet;

import dev.annals.internal.base.io.ByteWords;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;

/** The least and the greatest value of a column in a row group, by which queries skip it. */
final class ValueBounds {
  /** A longer bound would swell the footer, so the column then has none. */
  private static final int LONGEST_TEXT = 256;

  private final ColumnStorage storage;

  /** The ranks of the bounds. A rank is a long that sorts as its value does. */
  private long least = Long.MAX_VALUE;

  private long greatest = Long.MIN_VALUE;

  /** A text's rank holds only its first eight bytes, so its bounds are kept whole too. */
  private byte[] leastText = {};

  private byte[] greatestText = {};

  ValueBounds(ColumnStorage storage) {
    this.storage = storage;
  }

  /** Widens the bounds to include the values at these places. */
  void include(CellBatch cells, int from, int to) {
    if (storage == ColumnStorage.TEXT) {
      includeTexts(cells, from, to);
      return;
    }
    long flipped = storage.isReal() ? Long.MAX_VALUE : 0;
    long low = least;
    long high = greatest;
    for (int i = from; i < to; i++) {
      long rank = flip(cells.values[i], flipped);
      low = Math.min(low, rank);
      high = Math.max(high, rank);
    }
    least = low;
    greatest = high;
  }

  /** Adds the bounds to the statistics, unless there are none that every reader can trust. */
  void addTo(Statistics statistics) {
    if (least > greatest || Math.max(leastText.length, greatestText.length) > LONGEST_TEXT) {
      return;
    }
    if (storage == ColumnStorage.TEXT) {
      set(statistics, leastText, greatestText);
    } else if (!storage.isReal()) {
      set(statistics, plain(least), plain(greatest));
    } else {
      double low = Double.longBitsToDouble(flip(least, Long.MAX_VALUE));
      double high = Double.longBitsToDouble(flip(greatest, Long.MAX_VALUE));
      // Readers differ on where NaN sorts. The format wants a bound of zero to cover both zeros.
      if (!Double.isNaN(low) && !Double.isNaN(high)) {
        double below = low == 0 ? -0.0 : low;
        double above = high == 0 ? 0.0 : high;
        set(
            statistics,
            plain(Double.doubleToRawLongBits(below)),
            plain(Double.doubleToRawLongBits(above)));
        // DuckDB answers min and max with exact bounds, so a zero that no cell has is not one.
        statistics
            .setIs_min_value_exact(Double.compare(below, low) == 0)
            .setIs_max_value_exact(Double.compare(above, high) == 0);
      }
    }
  }

  private void includeTexts(CellBatch cells, int from, int to) {
    byte[] bytes = cells.texts().bytes;
    for (int i = from, start = cells.textStart(from); i < to; i++) {
      int end = (int) cells.values[i];
      long word = ByteWords.get(bytes, start) & ByteWords.lowest(Math.min(Long.BYTES, end - start));
      long rank = Long.reverseBytes(word) + Long.MIN_VALUE;
      if (rank <= least && (rank < least || compare(bytes, start, end, leastText) < 0)) {
        least = rank;
        leastText = Arrays.copyOfRange(bytes, start, end);
      }
      if (rank >= greatest && (rank > greatest || compare(bytes, start, end, greatestText) > 0)) {
        greatest = rank;
        greatestText = Arrays.copyOfRange(bytes, start, end);
      }
      start = end + Integer.BYTES;
    }
  }

  private static int compare(byte[] bytes, int start, int end, byte[] bound) {
    return Arrays.compareUnsigned(bytes, start, end, bound, 0, bound.length);
  }

  /**
   * The bits of negative doubles sort backwards. Flipping them gives a rank, and gives them back.
   */
  private static long flip(long bits, long which) {
    return bits ^ (bits >> (Long.SIZE - 1) & which);
  }

  private byte[] plain(long bits) {
    PageBuffer buffer = new PageBuffer();
    buffer.addPlain(storage, new long[] {bits}, 0, 1);
    return Arrays.copyOf(buffer.bytes, buffer.size);
  }

  private static void set(Statistics statistics, byte[] least, byte[] greatest) {
    statistics
        .setMin_value(least)
        .setMax_value(greatest)
        .setIs_min_value_exact(true)
        .setIs_max_value_exact(true);
  }
}
