package dev.annals.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Writes sas7bdat files for tests, in each layout that SAS has. */
public final class SasWriter {
  public enum Packing {
    NONE,
    RLE,
    RDC
  }

  /** A column of the file. A number's width is 3 to 8 bytes. */
  public record Column(String name, boolean isText, int width, String format, String label) {}

  private final List<Column> columns = new ArrayList<>();
  private final List<Object[]> rows = new ArrayList<>();
  private final Set<Integer> deleted = new HashSet<>();
  private final Set<Integer> moved = new HashSet<>();
  private int word = 8;
  private ByteOrder order = ByteOrder.LITTLE_ENDIAN;
  private Packing packing = Packing.NONE;
  private int encoding = 20;
  private Charset charset = UTF_8;
  private int pageSize = 4096;
  private int textLengthError;
  private long blankRows;

  public SasWriter number(String name) {
    return number(name, "");
  }

  public SasWriter number(String name, String format) {
    return column(new Column(name, false, 8, format, ""));
  }

  public SasWriter text(String name, int width) {
    return column(new Column(name, true, width, "", ""));
  }

  public SasWriter column(Column column) {
    columns.add(column);
    return this;
  }

  /** Labels the column that was added last. */
  public SasWriter labelled(String label) {
    Column last = columns.remove(columns.size() - 1);
    return column(new Column(last.name(), last.isText(), last.width(), last.format(), label));
  }

  /** Adds a row of numbers, dates, strings, raw bytes, nulls, or letters of special missings. */
  public SasWriter row(Object... cells) {
    rows.add(cells);
    return this;
  }

  /** Marks the row that was added last as deleted. */
  public SasWriter deleted() {
    deleted.add(rows.size() - 1);
    return this;
  }

  /** Stores the row that was added last at the end of a compressed file, as after an update. */
  public SasWriter moved() {
    moved.add(rows.size() - 1);
    return this;
  }

  public SasWriter layout(int bits, ByteOrder byteOrder, Packing rowPacking) {
    word = bits / 8;
    order = byteOrder;
    packing = rowPacking;
    return this;
  }

  public SasWriter encoding(int number, Charset bytes) {
    encoding = number;
    charset = bytes;
    return this;
  }

  public SasWriter pageSize(int bytes) {
    pageSize = bytes;
    return this;
  }

  /** Understates the length of the text block, as ReadStat does. */
  public SasWriter shortTextLength() {
    textLengthError = 8;
    return this;
  }

  /** Puts so many rows of zero bytes before the others, as holes that take no room on the disk. */
  public SasWriter blankRowsFirst(long count) {
    blankRows = count;
    return this;
  }

  public Path write(Path file) throws IOException {
    Files.createDirectories(file.toAbsolutePath().getParent());
    Files.deleteIfExists(file);
    try (SasPages pages = new SasPages(file, word, order, pageSize)) {
      for (ByteBuffer subheader : subheaders()) {
        byte[] bytes = new byte[subheader.limit()];
        subheader.get(0, bytes);
        pages.addSubheader(bytes, 0, packing != Packing.NONE);
      }
      if (packing == Packing.NONE) {
        pages.addBlankRows(blankRows, rowLength());
        for (int i = 0; i < rows.size(); i++) {
          pages.addPackedRow(bytes(rows.get(i)), deleted.contains(i));
        }
      } else {
        writeCompressed(pages);
      }
      pages.finish(encoding);
    }
    return file;
  }

  private void writeCompressed(SasPages pages) throws IOException {
    Map<Integer, Long> forwards = new TreeMap<>();
    for (int i = 0; i < rows.size(); i++) {
      if (moved.contains(i) && !deleted.contains(i)) {
        forwards.put(i, pages.addForward());
      } else {
        addCompressed(pages, i, deleted.contains(i) ? 1 : 0);
      }
    }
    for (Map.Entry<Integer, Long> forward : forwards.entrySet()) {
      addCompressed(pages, forward.getKey(), 2);
      pages.pointToLast(forward.getValue());
    }
  }

  private void addCompressed(SasPages pages, int row, int flags) throws IOException {
    byte[] plain = bytes(rows.get(row));
    byte[] packed =
        packing == Packing.RLE ? SasCompressors.runLength(plain) : SasCompressors.ross(plain);
    boolean shrank = packed.length < plain.length;
    pages.addSubheader(shrank ? packed : plain, flags | (shrank ? 4 : 0), true);
  }

  private int rowLength() {
    return columns.stream().mapToInt(Column::width).sum();
  }

  private byte[] bytes(Object[] cells) {
    ByteBuffer row = ByteBuffer.allocate(rowLength());
    for (int i = 0; i < columns.size(); i++) {
      int width = columns.get(i).width();
      if (columns.get(i).isText()) {
        byte[] text =
            cells[i] instanceof byte[] raw ? raw : Objects.toString(cells[i], "").getBytes(charset);
        int length = Math.min(width, text.length);
        row.put(text, 0, length).put(" ".repeat(width - length).getBytes(UTF_8));
      } else {
        row.put(
            buffer(8).putLong(bits(cells[i])).array(),
            order == ByteOrder.BIG_ENDIAN ? 0 : 8 - width,
            width);
      }
    }
    return row.array();
  }

  private static long bits(Object cell) {
    if (cell instanceof LocalDate date) {
      return bits(ChronoUnit.DAYS.between(LocalDate.of(1960, 1, 1), date));
    }
    if (cell instanceof Number number) {
      return Double.doubleToRawLongBits(number.doubleValue());
    }
    int tag = cell instanceof Character letter ? (letter == '_' ? 0 : letter - 'A' + 2) : 1;
    return 0xFFFFL << 48 | (~tag & 0xFFL) << 40;
  }

  private List<ByteBuffer> subheaders() throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    text.write(new byte[12]);
    text.write(
        (packing == Packing.NONE ? "        " : packing == Packing.RLE ? "SASYZCRL" : "SASYZCR2")
            .getBytes(UTF_8));
    int count = columns.size();
    ByteBuffer names = subheader(-1, 2 * word + 12 + 8 * count);
    ByteBuffer attributes = subheader(-4, 2 * word + 12 + (word + 8) * count);
    List<ByteBuffer> formats = new ArrayList<>();
    int offset = 0;
    for (Column column : columns) {
      refer(names, word + 8 + 8 * formats.size(), column.name(), text);
      int at = word + 8 + (word + 8) * formats.size();
      SasPages.putWord(attributes, at, offset, word)
          .putInt(at + word, column.width())
          .put(at + word + 6, (byte) (column.isText() ? 2 : 1));
      ByteBuffer format = subheader(-1026, 3 * word + 40);
      refer(format, 3 * word + 22, column.format(), text);
      refer(format, 3 * word + 28, column.label(), text);
      formats.add(format);
      offset += column.width();
    }
    ByteBuffer texts = subheader(-3, 2 * word + 4 + text.size()).put(word, text.toByteArray());
    for (ByteBuffer list : List.of(texts, names, attributes)) {
      list.putShort(word, (short) (list.limit() - 2 * word - 4));
    }
    texts.putShort(word, (short) (text.size() - textLengthError));
    List<ByteBuffer> all =
        new ArrayList<>(
            List.of(
                rowSize(),
                SasPages.putWord(buffer(3 * word).putInt(0, 0xF6F6F6F6), word, count, word),
                texts,
                names,
                attributes));
    all.addAll(formats);
    return all;
  }

  private ByteBuffer rowSize() {
    ByteBuffer bytes = buffer(word == 8 ? 808 : 480).putInt(0, 0xF7F7F7F7);
    SasPages.putWord(bytes, 5 * word, rowLength(), word);
    SasPages.putWord(bytes, 6 * word, rows.size() + blankRows, word);
    SasPages.putWord(bytes, 7 * word, deleted.size(), word);
    SasPages.putWord(bytes, 9 * word, columns.size(), word);
    SasPages.putWord(bytes, 13 * word, pageSize, word);
    if (packing != Packing.NONE) {
      bytes.putShort(bytes.limit() - 116, (short) 12).putShort(bytes.limit() - 114, (short) 8);
    }
    return bytes;
  }

  private void refer(ByteBuffer subheader, int at, String value, ByteArrayOutputStream text)
      throws IOException {
    byte[] bytes = value.getBytes(charset);
    if (bytes.length > 0) {
      subheader.putShort(at + 2, (short) text.size()).putShort(at + 4, (short) bytes.length);
      text.write(Arrays.copyOf(bytes, (bytes.length + 3) / 4 * 4));
    }
  }

  private ByteBuffer subheader(int signature, int length) {
    return SasPages.putWord(buffer(length), 0, signature, word);
  }

  private ByteBuffer buffer(int length) {
    return ByteBuffer.allocate(length).order(order);
  }
}
