package dev.annals.internal.source.read.xport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** A data set of the library. Nothing says where it ends but the header of the next. */
record XportMember(String name, long start, long end) {
  private static final int LIBRARY_CARDS = 3;
  private static final long HEAD_BITS =
      ByteBuffer.wrap(XportCard.HEAD.getBytes(ISO_8859_1)).getLong();

  static List<XportMember> all(RandomAccessBytes bytes) throws IOException {
    if (bytes.size() % XportCard.LENGTH != 0) {
      throw UnreadableSource.cutShort();
    }
    ByteCursor in = new ByteCursor(bytes, ByteOrder.BIG_ENDIAN);
    XportCard.read(in).require("LIB");
    long start = LIBRARY_CARDS * XportCard.LENGTH;
    List<XportMember> members = new ArrayList<>();
    for (long at = start + XportCard.LENGTH; at <= bytes.size(); at += XportCard.LENGTH) {
      if (at == bytes.size()
          || (in.seek(at).i64() == HEAD_BITS && XportCard.read(in.seek(at)).is("MEMB"))) {
        int nameLength = XportCard.read(in.seek(start)).require("MEMB").is("MEMBV8") ? 32 : 8;
        members.add(
            new XportMember(in.skip(XportCard.LENGTH + 8).raw(nameLength).trim(), start, at));
        start = at;
      }
    }
    if (members.isEmpty()) {
      throw new UnreadableSource("it holds no data set, or is cut short");
    }
    return members;
  }

  /**
   * Counts the rows from where the cursor is. Blanks fill the last record, and cannot be told from
   * rows of blank text unless the file declares its count.
   */
  long rows(ByteCursor in, int rowLength, long declared) throws IOException {
    long first = in.position();
    long rows = Math.max(0, end - first) / rowLength;
    if (declared > rows) {
      throw UnreadableSource.cutShort(rows, declared, "row");
    }
    if (!isPadding(in, first + rows * rowLength)) {
      throw UnreadableSource.cutShort();
    }
    while (rows > declared && isPadding(in, first + (rows - 1) * rowLength)) {
      rows--;
    }
    return rows;
  }

  private boolean isPadding(ByteCursor in, long from) throws IOException {
    return end - from < XportCard.LENGTH
        && in.seek(from).raw(end - from).chars().allMatch(c -> c == ' ');
  }
}
