package dev.annals.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.BitSet;
import java.util.HexFormat;

/** Lays subheaders and rows out in the pages of a sas7bdat file. */
final class SasPages implements Closeable {
  private static final int HEADER = 1024;
  private static final byte[] MAGIC =
      HexFormat.of().parseHex("c2ea8160b31411cfbd92080009c7318c181f1011");

  private final FileChannel file;
  private final int word;
  private final ByteOrder order;
  private final int size;
  private final BitSet deleted = new BitSet();
  private ByteBuffer page;
  private long index;
  private int pointers;
  private int rows;
  private int rowsEnd;
  private int subheadersStart;

  /** Where the first subheader lies, which says how many rows share a page with the subheaders. */
  private long rowSizeAt;

  SasPages(Path path, int word, ByteOrder order, int size) throws IOException {
    this.file =
        FileChannel.open(
            path,
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.WRITE,
            StandardOpenOption.SPARSE);
    this.word = word;
    this.order = order;
    this.size = size;
    this.page = ByteBuffer.allocate(size).order(order);
    this.subheadersStart = size;
  }

  static ByteBuffer putWord(ByteBuffer bytes, int at, long value, int word) {
    return word == 8 ? bytes.putLong(at, value) : bytes.putInt(at, (int) value);
  }

  void addSubheader(byte[] bytes, int flags, boolean inCompressedFile) throws IOException {
    if (pointer(pointers + 1) + 4 + bytes.length > subheadersStart) {
      flush();
    }
    subheadersStart -= bytes.length;
    rowSizeAt = rowSizeAt == 0 ? start() + subheadersStart : rowSizeAt;
    int at = pointer(pointers++);
    putWord(page.put(subheadersStart, bytes), at, subheadersStart, word);
    putWord(page, at + word, bytes.length, word)
        .put(at + 2 * word, (byte) flags)
        .put(at + 2 * word + 1, (byte) (inCompressedFile ? 1 : 0));
  }

  /** Adds the pointer that keeps a moved row's place, and returns where in the file it lies. */
  long addForward() throws IOException {
    addSubheader(new byte[0], 3, true);
    return start() + pointer(pointers - 1);
  }

  void pointToLast(long forward) throws IOException {
    byte[] target =
        putWord(
                putWord(ByteBuffer.allocate(2 * word).order(order), 0, index + 1, word),
                word,
                pointers,
                word)
            .array();
    if (forward >= start()) {
      page.put((int) (forward - start()), target);
    } else {
      file.write(ByteBuffer.wrap(target), forward);
    }
  }

  void addPackedRow(byte[] bytes, boolean isDeleted) throws IOException {
    if (end() + bytes.length + rows / 8 + 1 > subheadersStart) {
      flush();
    }
    page.put(end(), bytes);
    rowsEnd = end() + bytes.length;
    deleted.set(rows++, isDeleted);
  }

  void addBlankRows(long count, int rowLength) throws IOException {
    if (count > 0) {
      flush();
    }
    for (long left = count; left > 0; index++) {
      int onPage = (int) Math.min(left, Math.min(0xFFFF, (size - pointer(0)) / rowLength));
      file.write(
          ByteBuffer.allocate(4)
              .order(order)
              .putShort(0, (short) 0x100)
              .putShort(2, (short) onPage),
          start() + 4L * word);
      left -= onPage;
    }
  }

  void finish(int encoding) throws IOException {
    flush();
    int shift = word == 8 ? 4 : 0;
    byte flag = (byte) (word == 8 ? 0x33 : 0x22);
    ByteBuffer header =
        ByteBuffer.allocate(HEADER).order(order).put(12, MAGIC).put(32, flag).put(35, flag);
    header
        .put(37, (byte) (order == ByteOrder.LITTLE_ENDIAN ? 1 : 0))
        .put(39, (byte) '1')
        .put(70, (byte) encoding);
    header.put(84, "SAS FILEEXAMPLE".getBytes(UTF_8)).put(156, "DATA    ".getBytes(UTF_8));
    putWord(header.putInt(196 + shift, HEADER).putInt(200 + shift, size), 204 + shift, index, word);
    file.write(header.put(216 + 2 * shift, "9.0401M6Linux".getBytes(UTF_8)), 0);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private long start() {
    return HEADER + index * size;
  }

  private int pointer(int number) {
    return 4 * word + 8 + number * 3 * word;
  }

  private int end() {
    return rows == 0 ? (pointer(pointers) + 7) / 8 * 8 : rowsEnd;
  }

  private void flush() throws IOException {
    int marks = subheadersStart - (rows + 7) / 8;
    deleted.stream()
        .forEach(
            row -> page.put(marks + row / 8, (byte) (page.get(marks + row / 8) | 0x80 >> row % 8)));
    int type = (rows == 0 ? 0 : pointers == 0 ? 0x100 : 0x200) | (deleted.isEmpty() ? 0 : 0x80);
    putWord(page, 3 * word, marks - end(), word)
        .putShort(4 * word, (short) type)
        .putShort(4 * word + 2, (short) (pointers + rows))
        .putShort(4 * word + 4, (short) pointers);
    file.write(page, start());
    if (rows > 0 && pointers > 0) {
      file.write(
          putWord(ByteBuffer.allocate(word).order(order), 0, rows, word), rowSizeAt + 15L * word);
    }
    page = ByteBuffer.allocate(size).order(order);
    index++;
    pointers = 0;
    rows = 0;
    subheadersStart = size;
    deleted.clear();
  }
}
