package dev.annals.internal.source.read.xport;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.rows.ByteCursor;
import java.io.IOException;

/**
 * A record of 80 bytes. Those that head a section read {@code HEADER RECORD*******KIND HEADER
 * RECORD!!!!!!!}.
 */
record XportCard(String text) {
  static final int LENGTH = 80;
  static final String HEAD = "HEADER RECORD*******";
  private static final String MIDDLE = "HEADER RECORD!!!!!!!";
  private static final int MIDDLE_AT = 28;
  private static final int NUMBERS_AT = 48;

  static XportCard read(ByteCursor in) throws IOException {
    return new XportCard(in.raw(LENGTH));
  }

  /** Moves to the start of the next record. */
  static void align(ByteCursor in) {
    in.skip(Math.floorMod(-in.position(), LENGTH));
  }

  /** Checks the header's kind by its start, since its end differs between the versions. */
  boolean is(String kind) {
    return text.startsWith(HEAD + kind) && text.startsWith(MIDDLE, MIDDLE_AT);
  }

  XportCard require(String kind) {
    if (!is(kind)) {
      throw UnreadableSource.damaged("its " + kind + " header is not where it should be");
    }
    return this;
  }

  /** Returns the number between two positions, which count from 0, or 0 if there is none. */
  long number(int from, int to) {
    String digits = text.substring(from, to).trim().replaceFirst("^0+", "");
    return digits.matches("[0-9]{1,18}") ? Long.parseLong(digits) : 0;
  }

  /** The count that follows its kind, where version 8 gives one. */
  long count() {
    return number(NUMBERS_AT, NUMBERS_AT + 15);
  }
}
