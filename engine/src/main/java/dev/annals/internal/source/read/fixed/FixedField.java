package dev.annals.internal.source.read.fixed;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.SourceCodes;
import org.jspecify.annotations.Nullable;

/**
 * A column of a layout.
 *
 * @param uniclass null if the cells are to decide it
 * @param decimals how many of the last digits stand after a decimal mark that is not written
 * @param label empty for none
 */
record FixedField(
    String name,
    Place place,
    @Nullable Uniclass uniclass,
    int decimals,
    String label,
    SourceCodes codes) {
  static final int DIGITS_OF_DOUBLE = 15;
  private static final int DIGITS_OF_LONG = 18;

  /** Where a cell lies: on which line of its record and from which position, both from 0. */
  record Place(int line, int start, int width) {
    /** Checks a place as layouts write it, with the line and the position from 1. */
    static Place of(String name, long line, long start, long width) {
      if (line < 1 || start < 1 || width < 1) {
        throw new UnreadableSource(
            name
                + " starts at "
                + start
                + " and is "
                + width
                + " wide, but positions and widths count from 1");
      }
      if (line > FixedLayout.MAX_LINES || start - 1 + width > FixedLayout.MAX_RECORD) {
        throw new UnreadableSource(
            name
                + " lies beyond the "
                + Phrases.count(FixedLayout.MAX_RECORD, "position")
                + " or the "
                + Phrases.count(FixedLayout.MAX_LINES, "line")
                + " that a record may have");
      }
      return new Place((int) line - 1, (int) start - 1, (int) width);
    }

    int end() {
      return start + width;
    }
  }

  FixedField {
    if (decimals < 0 || decimals > Uniclass.Decimal.MAX_PRECISION) {
      throw new UnreadableSource(
          name
              + " has "
              + decimals
              + " decimals, and at most "
              + Uniclass.Decimal.MAX_PRECISION
              + " are read");
    }
  }

  /** Returns the class that keeps every digit of a number of this width. */
  static Uniclass numberClass(int width, int decimals) {
    int digits = Math.max(width, decimals);
    if (digits > Uniclass.Decimal.MAX_PRECISION
        || width <= (decimals == 0 ? DIGITS_OF_LONG : DIGITS_OF_DOUBLE)) {
      return decimals == 0 ? PlainClass.INTEGER : PlainClass.NUMERIC;
    }
    return new Uniclass.Decimal(digits, decimals);
  }

  boolean isNumber() {
    return uniclass != null && uniclass.type().isNumber();
  }

  FixedField withCodes(SourceCodes newCodes) {
    return new FixedField(name, place, uniclass, decimals, label, newCodes);
  }

  /** The same field in a record whose lines are joined, where its line begins at the offset. */
  FixedField joinedAt(int offset) {
    return new FixedField(
        name,
        Place.of(name, 1, offset + place.start() + 1L, place.width()),
        uniclass,
        decimals,
        label,
        codes);
  }
}
