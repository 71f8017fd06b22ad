package dev.annals.internal.source.read.xport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.annals.internal.base.message.BadInput;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** A data set of the library. Nothing says where it ends but the header of the next. */
record Member(String name, long start, long end) {
  private static final int LIBRARY_CARDS = 3;
  private static final long HEAD_BITS = ByteBuffer.wrap(Card.HEAD.getBytes(ISO_8859_1)).getLong();

  static List<Member> all(Bytes bytes) throws IOException {
    if (bytes.size() % Card.LENGTH != 0) {
      throw BadInput.cutShort();
    }
    ByteCursor in = new ByteCursor(bytes, ByteOrder.BIG_ENDIAN);
    Card.read(in).require("LIB");
    long start = LIBRARY_CARDS * Card.LENGTH;
    List<Member> members = new ArrayList<>();
    for (long at = start + Card.LENGTH; at <= bytes.size(); at += Card.LENGTH) {
      if (at == bytes.size()
          || (in.seek(at).i64() == HEAD_BITS && Card.read(in.seek(at)).is("MEMB"))) {
        int nameLength = Card.read(in.seek(start)).require("MEMB").is("MEMBV8") ? 32 : 8;
        members.add(new Member(in.skip(Card.LENGTH + 8).raw(nameLength).trim(), start, at));
        start = at;
      }
    }
    if (members.isEmpty()) {
      throw new BadInput("it holds no data set, or is cut short");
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
      throw BadInput.cutShort(rows, declared, "row");
    }
    if (!isPadding(in, first + rows * rowLength)) {
      throw BadInput.cutShort();
    }
    while (rows > declared && isPadding(in, first + (rows - 1) * rowLength)) {
      rows--;
    }
    return rows;
  }

  private boolean isPadding(ByteCursor in, long from) throws IOException {
    return end - from < Card.LENGTH
        && in.seek(from).raw(end - from).chars().allMatch(c -> c == ' ');
  }
}
