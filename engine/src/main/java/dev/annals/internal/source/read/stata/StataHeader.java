package dev.annals.internal.source.read.stata;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.RowFormat;
import java.io.IOException;
import java.nio.ByteOrder;

/**
 * The header of a Stata file: its release, byte order and size.
 *
 * @param labelsAt where the value labels are, in a tagged file
 */
record StataHeader(StataRelease release, ByteOrder order, int columns, long rows, long labelsAt) {
  private static final int MAP_ENTRIES = 14;
  private static final int LABELS_ENTRY = 11;
  private static final int BIG_ENDIAN = 1;
  private static final int TIMESTAMP = 18;

  static StataHeader read(ByteCursor in) throws IOException {
    return in.take("<stata_dta>") ? tagged(in) : plain(in);
  }

  /** Moves past the tags, where the release has them. */
  void expect(ByteCursor in, String tags) throws IOException {
    if (release.isTagged()) {
      require(in, tags);
    }
  }

  private static StataHeader plain(ByteCursor in) throws IOException {
    StataRelease release = new StataRelease(in.u8());
    in.order(in.u8() == BIG_ENDIAN ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    int columns = RowFormat.checkColumns(in.skip(2).u16());
    long rows = in.number(release.number() == 102 ? 2 : 4);
    in.skip(release.labelBytes()).skip(release.number() >= 105 ? TIMESTAMP : 0);
    return new StataHeader(release, in.order(), columns, rows, 0);
  }

  private static StataHeader tagged(ByteCursor in) throws IOException {
    String number = require(in, "<header><release>").raw(3);
    StataRelease release =
        new StataRelease(number.matches("1(1[7-9]|[2-9][0-9])") ? Integer.parseInt(number) : 0);
    in.order(
        require(in, "</release><byteorder>").raw(3).equals("MSF")
            ? ByteOrder.BIG_ENDIAN
            : ByteOrder.LITTLE_ENDIAN);
    int columns =
        RowFormat.checkColumns(
            require(in, "</byteorder><K>").number(release.variableNumberBytes()));
    long rows = require(in, "</K><N>").number(release.isUnicode() ? 8 : 4);
    in.skip(require(in, "</N><label>").number(release.isUnicode() ? 2 : 1));
    in.skip(require(in, "</label><timestamp>").u8());
    long labelsAt = require(in, "</timestamp></header><map>").skip(LABELS_ENTRY * Long.BYTES).i64();
    require(in.skip((MAP_ENTRIES - LABELS_ENTRY - 1) * Long.BYTES), "</map>");
    return new StataHeader(release, in.order(), columns, rows, labelsAt);
  }

  private static ByteCursor require(ByteCursor in, String tags) throws IOException {
    if (!in.raw(tags.length()).equals(tags)) {
      throw UnreadableSource.damaged(
          tags + " is not at byte " + Phrases.number(in.position() - tags.length()));
    }
    return in;
  }
}
