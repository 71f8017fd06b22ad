package dev.annals.internal.source.read.stata;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.CodeList;
import dev.annals.internal.source.read.rows.FileText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import java.util.HashMap;
import java.util.Map;

/** The sets of value labels, which end the file. */
final class StataValueLabels {
  private static final int PADDING = 3;
  private static final int OLD_LABEL = 8;

  private StataValueLabels() {}

  /** Reads from the end of the rows, and gives each set by its name. */
  static Map<String, CodeList> read(ByteCursor in, StataHeader header, FileText text)
      throws IOException {
    StataRelease release = header.release();
    Map<String, CodeList> sets = new HashMap<>();
    if (release.isTagged()) {
      header.expect(in, "</data>");
      header.expect(in.skip(header.labelsAt() - in.position()), "<value_labels>");
    }
    while (release.isTagged() ? in.take("<lbl>") : in.remaining() > 0) {
      long size = in.number(release.number() < 108 ? 2 : 4);
      String name = StataVariables.key(in.bytes(release.nameBytes()));
      String what = "a value label of the set " + name;
      sets.put(
          name,
          release.number() < 108
              ? oldSet(in.skip(1), (int) size, text, what)
              : set(in.skip(PADDING), size, release, text, what));
      header.expect(in, "</lbl>");
    }
    header.expect(in, "</value_labels></stata_dta>");
    return sets;
  }

  /**
   * Reads a set: a count, the length of the text, the offset of each label in it, the codes, and
   * the text.
   */
  private static CodeList set(
      ByteCursor in, long size, StataRelease release, FileText text, String what)
      throws IOException {
    ByteBuffer table = ByteBuffer.wrap(in.bytes(size)).order(in.order());
    long count = size < 8 ? -1 : table.getInt(0);
    long textAt = 8 + 8 * count;
    if (count < 0 || textAt > size) {
      throw damaged();
    }
    CodeList codes = new CodeList();
    // Labels may share text, so a damaged table could expand to far more than its size.
    long textLeft = 2 * size + 1024 * count;
    for (int i = 0; i < count; i++) {
      long at = textAt + table.getInt(8 + 4 * i);
      if (at < textAt || at > size || textLeft < 0) {
        throw damaged();
      }
      String label = text.label(FileText.terminated(table.array(), (int) at), what);
      textLeft -= label.length();
      codes.label(
          StataRows.whole(table.getInt(8 + 4 * (int) (count + i)), Integer.MAX_VALUE, release),
          label);
    }
    return codes;
  }

  /** Reads a set in the old layout: the codes, and then their labels. */
  private static CodeList oldSet(ByteCursor in, int count, FileText text, String what)
      throws IOException {
    ShortBuffer values = ByteBuffer.wrap(in.bytes(2L * count)).order(in.order()).asShortBuffer();
    CodeList codes = new CodeList();
    while (values.hasRemaining()) {
      codes.label(values.get(), text.label(FileText.terminated(in.bytes(OLD_LABEL), 0), what));
    }
    return codes;
  }

  private static UnreadableSource damaged() {
    return UnreadableSource.damaged("its value labels do not fit in their table");
  }
}
