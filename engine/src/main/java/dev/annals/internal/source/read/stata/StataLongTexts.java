package dev.annals.internal.source.read.stata;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The strLs, which follow the rows. Each is stored once, under the variable and the row in which it
 * first occurs, and cells refer to it by those.
 */
final class StataLongTexts {
  private static final String MARK = "GSO";
  private static final int VARIABLE_BITS = 24;

  /** If the texts are in order, as Stata writes them, the index holds only one in this many. */
  private static final int STRIDE = 32;

  private final RandomAccessBytes file;
  private final StataHeader header;
  private final long start;
  private long[] keys = new long[0];
  private long[] places = new long[0];
  private int size;

  StataLongTexts(RandomAccessBytes file, StataHeader header, long endOfRows) {
    this.file = file;
    this.header = header;
    this.start = endOfRows + "</data><strls>".length();
  }

  /** Builds the index of the texts. Must be called before any is looked up. */
  void index() throws IOException {
    if (header.release().isTagged() && !indexEvery(STRIDE)) {
      indexEvery(1);
      long[] sorted = Arrays.stream(keys, 0, size).sorted().toArray();
      long[] theirPlaces = new long[size];
      for (int i = 0; i < size; i++) {
        theirPlaces[Arrays.binarySearch(sorted, keys[i])] = places[i];
      }
      keys = sorted;
      places = theirPlaces;
    }
  }

  /** Finds texts for one thread. */
  final class Finder {
    private final ByteCursor in = new ByteCursor(file, header.order());

    /** Finds the text that a cell refers to. Takes its 8 bytes as a number in the file's order. */
    byte[] find(long reference) throws IOException {
      if (reference == 0) {
        return new byte[0];
      }
      long wanted = keyOfCell(reference);
      int found = Arrays.binarySearch(keys, 0, size, wanted);
      int nearest = found >= 0 ? found : -found - 2;
      in.seek(nearest < 0 ? 0 : places[nearest]);
      for (int left = STRIDE; left > 0 && in.take(MARK); left--) {
        if (key(in) == wanted) {
          return in.bytes(in.u32());
        }
        in.skip(in.u32());
      }
      throw UnreadableSource.damaged("a cell refers to a long text that it does not have");
    }
  }

  /** Indexes the texts, and returns whether they are in order. */
  private boolean indexEvery(int stride) throws IOException {
    ByteCursor in = new ByteCursor(file, header.order()).seek(start);
    boolean ordered = true;
    size = 0;
    for (long count = 0, last = Long.MIN_VALUE; in.take(MARK); count++) {
      long place = in.position() - MARK.length();
      long key = key(in);
      in.skip(in.u32());
      if (count % stride == 0) {
        add(key, place);
      }
      ordered &= key > last;
      last = key;
    }
    return ordered;
  }

  private void add(long key, long place) {
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size + 1);
      places = Arrays.copyOf(places, keys.length);
    }
    keys[size] = key;
    places[size++] = place;
  }

  /** Reads a text's variable, row and type, and stops before its length. */
  private long key(ByteCursor in) throws IOException {
    long variable = in.u32();
    long row = in.number(header.release().isUnicode() ? 8 : 4);
    in.skip(1);
    return row << VARIABLE_BITS | variable;
  }

  private long keyOfCell(long reference) {
    int number = header.release().number();
    int variableBits = number == 117 ? 32 : number == 118 ? 16 : 24;
    if (header.order() == ByteOrder.BIG_ENDIAN) {
      reference = Long.rotateLeft(reference, variableBits);
    }
    return (reference >>> variableBits) << VARIABLE_BITS | (reference & ((1L << variableBits) - 1));
  }
}
