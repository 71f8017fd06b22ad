package dev.annals.internal.source.read.r;

import java.io.IOException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The times of a POSIXlt, which is a list of clock readings, as seconds after 1970 on that clock.
 */
record ClockElements(List<RObject> fields) implements RElements {
  static final List<String> FIELDS = List.of("year", "mon", "mday", "hour", "min", "sec");

  @Override
  public ElementCursor from(RInput in, long first) throws IOException {
    List<ElementCursor> cursors = new ArrayList<>();
    for (RObject field : fields) {
      cursors.add(field.elements().from(in.copy(), first));
    }
    double[] parts = new double[fields.size()];
    return new ElementCursor() {
      @Override
      public long number() throws IOException {
        for (int i = 0; i < parts.length; i++) {
          parts[i] = Double.longBitsToDouble(cursors.get(i).number());
        }
        return Arrays.stream(parts).anyMatch(Double::isNaN)
            ? RInput.NA_REAL
            : Double.doubleToRawLongBits(seconds(parts));
      }
    };
  }

  /** A field may exceed its range, and then carries into the next. */
  private static double seconds(double[] parts) {
    try {
      long month =
          LocalDate.of(1900, 1, 1)
              .plusYears((int) parts[0])
              .plusMonths((int) parts[1])
              .toEpochDay();
      return ((month + parts[2] - 1) * 24 + parts[3]) * 3600 + parts[4] * 60 + parts[5];
    } catch (DateTimeException e) {
      throw RInput.damaged();
    }
  }
}
