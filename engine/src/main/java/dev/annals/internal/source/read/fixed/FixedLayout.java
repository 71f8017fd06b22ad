package dev.annals.internal.source.read.fixed;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a layout file says of its data.
 *
 * @param typeField where a hierarchical file has each record's type
 */
record FixedLayout(List<RecordType> types, FixedField.@Nullable Place typeField, Framing framing) {
  static final int MAX_COLUMNS = 50_000;
  static final int MAX_RECORD = 1_000_000;
  static final int MAX_LINES = 1000;

  /**
   * How the file is cut into records.
   *
   * @param linesAbove the lines before the first record
   * @param lines the lines of each record
   * @param lineLength the length of each line if the file has no line ends, and else 0
   * @param countsBytes whether positions are bytes where the lines do not show it, as in Stata
   */
  record Framing(Charset charset, int linesAbove, int lines, int lineLength, boolean countsBytes) {
    static Framing byLine(Charset charset) {
      return new Framing(charset, 0, 1, 0, false);
    }
  }

  static FixedLayout flat(List<FixedField> fields, Framing framing) {
    return new FixedLayout(List.of(new RecordType("", "", fields)), null, framing);
  }

  /** Refuses another column in a layout that already has the most that are allowed. */
  static void checkRoom(int columns) {
    if (columns >= MAX_COLUMNS) {
      throw UnreadableSource.beyondLimit("it has more", MAX_COLUMNS, "column");
    }
  }

  /** Reads a position, a width or a count. */
  static int count(String text, String what) {
    if (!text.strip().matches("[0-9]{1,9}")) {
      throw new UnreadableSource(
          what + " is ",
          MarkedText.quoted(Phrases.cut(text, 40)),
          ", and not a whole number of at most 9 digits");
    }
    return Integer.parseInt(text.strip());
  }
}
