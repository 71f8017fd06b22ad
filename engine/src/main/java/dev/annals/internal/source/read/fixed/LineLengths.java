package dev.annals.internal.source.read.fixed;

import static dev.annals.internal.base.message.UserNotice.warning;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the lengths of the lines say: whether their positions are bytes or characters, and whether
 * they fit the layout. The slices of a file share one.
 */
final class LineLengths {
  private static final int SAMPLE = 200;

  private final FixedFile file;
  private final int extent;
  private final int lastStart;

  /** The lengths at which a line ends within a number. */
  private final BitSet withinNumber = new BitSet();

  /**
   * The length of nearly all first lines, or 0 if they vary, as when blanks at their ends are left
   * out.
   */
  private final int usual;

  private final long bytesPerRecord;
  private volatile boolean overlong;
  private volatile boolean cut;
  private volatile boolean unitAssumed;

  /** Learns the usual length from the first lines. */
  LineLengths(FixedFile file, FixedLines top) throws IOException {
    this.file = file;
    extent = file.type().extent(0);
    lastStart =
        file.type().fields().stream().mapToInt(field -> field.place().start()).max().orElse(0);
    file.type().fields().stream()
        .filter(FixedField::isNumber)
        .forEach(field -> withinNumber.set(field.place().start() + 1, field.place().end()));
    List<Integer> lengths = new ArrayList<>();
    while (lengths.size() < SAMPLE && top.read(1) > 0) {
      if (!top.endsOpen) {
        lengths.add(top.ascii[0] || !isUtf8() ? top.ends[0] - top.starts[0] : 0);
      }
    }
    bytesPerRecord = top.bytesPassed() / Math.max(1, lengths.size());
    lengths.removeIf(length -> length == 0);
    usual =
        lengths.stream()
            .filter(length -> 4 * Collections.frequency(lengths, length) >= 3 * lengths.size())
            .findFirst()
            .orElse(0);
  }

  /** About how much of the file goes with each record, counting those of other types. */
  long bytesPerRecord() {
    return bytesPerRecord;
  }

  /**
   * Checks a record's length.
   *
   * @return its wide characters, or null if its positions are bytes
   */
  @Nullable WideCharacters check(FixedLines lines, int row, boolean endsOpen) {
    int start = lines.starts[row];
    int end = lines.ends[row];
    WideCharacters characters =
        lines.ascii[row] || !isUtf8() ? null : characters(lines.bytes, start, end);
    int length = end - start - (characters == null ? 0 : characters.extraBytes());
    if (length > extent && !overlong) {
      for (int at = start + (characters == null ? extent : characters.offset(extent));
          at < end;
          at++) {
        if ((lines.bytes[at] & 0xFF) > ' ') {
          overlong = true;
        }
      }
    } else if (length < Math.min(extent, usual) && (endsOpen || withinNumber.get(length))) {
      if (endsOpen && withinNumber.get(length)) {
        throw new FixedLines.LineFault(
            line ->
                new UnreadableSource(
                    "the file is cut short: "
                        + line
                        + " ends within a number, after "
                        + length
                        + " of its "
                        + Phrases.count(usual, "position")
                        + ". Copy it again"));
      }
      cut = true;
    }
    return characters;
  }

  List<UserNotice> warnings() {
    List<UserNotice> warnings = new ArrayList<>();
    if (overlong) {
      warnings.add(
          warning(
              "beyond-layout",
              "lines go on after position "
                  + extent
                  + ", where the layout ends, and the rest was not read. Is it this file's"
                  + " layout?"));
    }
    List<String> absent =
        file.type().fields().stream()
            .filter(field -> usual > 0 && field.place().start() >= usual)
            .map(FixedField::name)
            .toList();
    if (!absent.isEmpty()) {
      warnings.add(
          warning(
              "short-of-layout",
              "its first lines end at position "
                  + usual
                  + ", before "
                  + Phrases.columns(absent)
                  + ". Is it this file's layout?"));
    }
    if (cut) {
      warnings.add(
          warning(
              "short-line",
              "a line is shorter than the "
                  + Phrases.count(usual, "position")
                  + " of the others, and ends within a number or at the end of the file. It may be"
                  + " cut short"));
    }
    if (unitAssumed) {
      warnings.add(
          warning(
              "positions-assumed",
              "lines with letters beyond ASCII do not show by their length whether positions count"
                  + " bytes or characters. They were read as "
                  + (file.layout().framing().countsBytes() ? "bytes, as Stata does" : "characters")
                  + ": check the columns after such letters"));
    }
    return warnings;
  }

  private boolean isUtf8() {
    return file.body().charset().equals(UTF_8);
  }

  /**
   * Programs pad UTF-8 text to a width in bytes or in characters. The line's length shows which.
   */
  private @Nullable WideCharacters characters(byte[] bytes, int start, int end) {
    int full = usual > 0 ? usual : extent;
    if (end - start == full && !file.copied()) {
      return null;
    }
    WideCharacters wide = new WideCharacters(bytes, start, end);
    if (file.copied() || (end - start > full && end - start - wide.extraBytes() <= full)) {
      return wide;
    }
    if (wide.offset(lastStart) > lastStart) {
      unitAssumed = true;
    }
    return file.layout().framing().countsBytes() ? null : wide;
  }
}
