package dev.annals.internal.source.read.r;

import java.io.IOException;

/** Elements that lie one after another in the file. */
final class StoredElements implements RElements {
  private static final int SHORTEST_STRIDE = 2048;
  private static final int MOST_MARKS = 4096;
  private static final long[] NO_MARKS = {};

  private final RType type;
  private final long start;
  private final long end;
  private final long stride;

  /** Where elements differ in length: the place of each {@link #stride}th after the first. */
  private final long[] marks;

  /** Passes over the elements, and notes where they are. */
  StoredElements(RInput in, RType type, long length, RString scratch) throws IOException {
    this.type = type;
    start = in.position();
    stride = Math.max(SHORTEST_STRIDE, length / MOST_MARKS + 1);
    if (hasOneWidth(in)) {
      marks = NO_MARKS;
      in.seek(start + length * type.width);
    } else {
      marks = length > stride ? new long[(int) ((length - 1) / stride)] : NO_MARKS;
      skip(in, Math.min(length, stride), scratch);
      for (int i = 0; i < marks.length; i++) {
        marks[i] = in.position();
        skip(in, Math.min(length - (i + 1) * stride, stride), scratch);
      }
    }
    end = in.position();
  }

  @Override
  public ElementCursor from(RInput in, long first) throws IOException {
    if (hasOneWidth(in)) {
      return new StoredCursor(in, start + first * type.width);
    }
    int mark = (int) Math.min(first / stride, marks.length);
    in.seek(mark == 0 ? start : marks[mark - 1]);
    skip(in, first - mark * stride, new RString());
    return new StoredCursor(in, in.position());
  }

  @Override
  public long textBytes() {
    return type == RType.STRING ? end - start : 0;
  }

  private boolean hasOneWidth(RInput in) {
    return type.width > 0 && !in.isAscii();
  }

  private void skip(RInput in, long count, RString scratch) throws IOException {
    for (long i = type == RType.COMPLEX ? 2 * count : count; i > 0; i--) {
      if (type == RType.STRING) {
        in.element(scratch);
      } else {
        number(in);
      }
    }
  }

  private long number(RInput in) throws IOException {
    if (type == RType.REAL || type == RType.COMPLEX) {
      return in.realBits();
    }
    int value = type == RType.RAW ? in.rawByte() : in.integer();
    return value == RInput.NA_INTEGER ? RInput.NA_REAL : Double.doubleToRawLongBits(value);
  }

  private final class StoredCursor implements ElementCursor {
    private final RInput in;
    private long position;

    StoredCursor(RInput in, long position) {
      this.in = in;
      this.position = position;
    }

    @Override
    public long number() throws IOException {
      in.seek(position);
      long bits = StoredElements.this.number(in);
      position = in.position();
      return bits;
    }

    @Override
    public boolean string(RString into) throws IOException {
      in.seek(position);
      boolean present = in.element(into);
      position = in.position();
      return present;
    }
  }
}
