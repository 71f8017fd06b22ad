package dev.annals.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;

/** Writes SPSS files for tests. A cell is a number, a string or null. */
public final class SavBuilder {
  public enum Compression {
    NONE,
    BYTECODES,
    ZLIB
  }

  private static final int BLOCK = 5000;

  private static final class Column {
    String name;
    int width;
    int format;
    String label = "";
    Map<Object, String> labels = Map.of();
    List<Object> missing = List.of();
    boolean hasRange;

    List<Integer> segments() {
      int count = width > 255 ? (width + 251) / 252 : 1;
      return IntStream.range(0, count)
          .mapToObj(i -> i < count - 1 ? 255 : width - 252 * i)
          .toList();
    }
  }

  private final Compression compression;
  private final ByteOrder order;
  private final List<Column> columns = new ArrayList<>();
  private final List<Object[]> rows = new ArrayList<>();
  private boolean counted = true;

  public SavBuilder(Compression compression, ByteOrder order) {
    this.compression = compression;
    this.order = order;
  }

  /** Adds a column. The width is 0 for a number, and the format is SPSS's code of a format. */
  public SavBuilder column(String name, int width, int format) {
    Column column = new Column();
    column.name = name;
    column.width = width;
    column.format = format;
    columns.add(column);
    return this;
  }

  /** Labels the last column and its codes. */
  public SavBuilder labelled(String label, Map<?, String> labels) {
    last().label = label;
    last().labels = new TreeMap<>(labels);
    return this;
  }

  /** Declares codes of the last column missing. The first two may be a range. */
  public SavBuilder missing(boolean range, Object... codes) {
    last().hasRange = range;
    last().missing = List.of(codes);
    return this;
  }

  /** Leaves the number of rows out of the header. */
  public SavBuilder uncounted() {
    counted = false;
    return this;
  }

  public SavBuilder row(Object... cells) {
    rows.add(cells);
    return this;
  }

  public byte[] bytes() {
    BinaryBuilder out =
        new BinaryBuilder(order)
            .blank(compression == Compression.ZLIB ? "$FL3" : "$FL2", 64)
            .ints(2, -1, compression.ordinal(), 0, counted ? rows.size() : -1)
            .real(100)
            .blank("", 84);
    BinaryBuilder labels = new BinaryBuilder(order);
    BinaryBuilder longLabels = new BinaryBuilder(order);
    int slot = 1;
    for (Column column : columns) {
      labels(column.width > 8 ? longLabels : labels, column, slot);
      slot += variable(out, column);
    }
    out.put(labels.array());
    extension(out, 13, pairs(columns.stream(), column -> column.name));
    extension(
        out,
        14,
        pairs(
            columns.stream().filter(column -> column.width > 255), column -> column.width + "\0"));
    extension(out, 20, "UTF-8".getBytes(UTF_8));
    extension(out, 21, longLabels.array());
    out.ints(999, 0);
    BinaryBuilder slots = new BinaryBuilder(order);
    rows.forEach(
        row -> IntStream.range(0, row.length).forEach(i -> cell(slots, columns.get(i), row[i])));
    return switch (compression) {
      case NONE -> out.put(slots.array()).array();
      case BYTECODES -> out.put(bytecodes(slots.array())).array();
      case ZLIB -> deflated(out, bytecodes(slots.array()));
    };
  }

  private Column last() {
    return columns.get(columns.size() - 1);
  }

  /** Writes a variable, and returns its count of slots. Q2's fourth segment is named Q23. */
  private int variable(BinaryBuilder out, Column column) {
    int slots = 0;
    for (int i = 0; i < column.segments().size(); i++) {
      int width = column.segments().get(i);
      byte[] label = column.label.getBytes(UTF_8);
      out.ints(
              2,
              width,
              1,
              column.missing.size() * (column.hasRange ? -1L : 1),
              column.format << 16,
              0)
          .blank(shortName(column) + (i == 0 ? "" : i), 8)
          .ints(label.length)
          .put(label)
          .alignTo(4, ' ');
      column.missing.forEach(code -> code(out, code));
      for (int more = 8; more < width; more += 8) {
        out.ints(2, -1, 0, 0, 0, 0).blank("", 8);
      }
      slots += Math.max(1, (width + 7) / 8);
    }
    return slots;
  }

  private void labels(BinaryBuilder out, Column column, int slot) {
    if (column.labels.isEmpty()) {
      return;
    }
    if (column.width > 8) {
      counted(out, column.name).ints(column.width, column.labels.size());
      column.labels.forEach((code, label) -> counted(counted(out, (String) code), label));
      return;
    }
    out.ints(3, column.labels.size());
    column.labels.forEach(
        (code, label) -> {
          byte[] text = label.getBytes(UTF_8);
          code(out, code).number(text.length, 1).field(text, (text.length + 8) / 8 * 8 - 1, ' ');
        });
    out.ints(4, 1, slot);
  }

  private static BinaryBuilder counted(BinaryBuilder out, String text) {
    return out.ints(text.getBytes(UTF_8).length).put(text.getBytes(UTF_8));
  }

  private static BinaryBuilder code(BinaryBuilder out, Object code) {
    return code instanceof Number number
        ? out.real(number.doubleValue())
        : out.blank((String) code, 8);
  }

  private static void cell(BinaryBuilder out, Column column, Object cell) {
    if (column.width == 0) {
      code(out, requireNonNullElse(cell, -Double.MAX_VALUE));
      return;
    }
    byte[] text = Objects.toString(cell, "").getBytes(UTF_8);
    int from = 0;
    for (int width : column.segments()) {
      int to = Math.min(text.length, from + width);
      out.field(Arrays.copyOfRange(text, from, to), width, ' ').alignTo(8, ' ');
      from = to;
    }
  }

  private byte[] bytecodes(byte[] slots) {
    BinaryBuilder out = new BinaryBuilder(order);
    for (int block = 0; block < slots.length; block += 64) {
      BinaryBuilder verbatim = new BinaryBuilder(order);
      for (int at = block; at < block + 64; at += 8) {
        byte[] slot = Arrays.copyOfRange(slots, Math.min(at, slots.length), at + 8);
        double value = ByteBuffer.wrap(slot).order(order).getDouble();
        int code =
            at >= slots.length
                ? 0
                : value == -Double.MAX_VALUE
                    ? 255
                    : new String(slot, ISO_8859_1).equals(" ".repeat(8))
                        ? 254
                        : value == Math.rint(value) && value > -100 && value < 152
                            ? (int) value + 100
                            : 253;
        out.number(code, 1);
        verbatim.put(code == 253 ? slot : new byte[0]);
      }
      out.put(verbatim.array());
    }
    return out.array();
  }

  private byte[] deflated(BinaryBuilder out, byte[] codes) {
    long start = out.size();
    BinaryBuilder blocks = new BinaryBuilder(order);
    BinaryBuilder list = new BinaryBuilder(order);
    for (int at = 0; at < codes.length; at += BLOCK) {
      int length = Math.min(BLOCK, codes.length - at);
      ByteArrayOutputStream block = new ByteArrayOutputStream();
      try (OutputStream deflating = new DeflaterOutputStream(block)) {
        deflating.write(codes, at, length);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      list.number(start + at, 8).number(start + 24 + blocks.size(), 8).ints(length, block.size());
      blocks.put(block.toByteArray());
    }
    return out.number(start, 8)
        .number(start + 24 + blocks.size(), 8)
        .number(24L + list.size(), 8)
        .put(blocks.array())
        .number(-100, 8)
        .zeros(8)
        .ints(BLOCK, list.size() / 24)
        .put(list.array())
        .array();
  }

  private static byte[] pairs(Stream<Column> columns, Function<Column, String> value) {
    return columns
        .map(column -> shortName(column) + "=" + value.apply(column))
        .collect(joining("\t"))
        .getBytes(UTF_8);
  }

  private static String shortName(Column column) {
    return column.name.substring(0, Math.min(7, column.name.length())).toUpperCase(Locale.ROOT);
  }

  private static void extension(BinaryBuilder out, int subtype, byte[] data) {
    out.ints(7, subtype, 1, data.length).put(data);
  }
}
