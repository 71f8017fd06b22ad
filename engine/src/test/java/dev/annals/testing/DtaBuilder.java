package dev.annals.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Writes Stata files of any format for tests. A cell is a number, a string, null, or the letter of
 * a missing value.
 */
public final class DtaBuilder {
  private static final List<String> NUMBERS = List.of("byte", "int", "long", "float", "double");

  private record Column(
      String name, String type, String format, String label, Map<Integer, String> labels) {}

  private final int release;
  private final ByteOrder order;
  private final List<Column> columns = new ArrayList<>();
  private final List<Object[]> rows = new ArrayList<>();
  private final Map<String, BinaryBuilder> longTexts = new LinkedHashMap<>();
  private final Map<String, int[]> firstPlaces = new HashMap<>();
  private Charset charset = UTF_8;
  private boolean shuffled;

  public DtaBuilder(int release, ByteOrder order) {
    this.release = release;
    this.order = order;
  }

  /**
   * Adds a column of a Stata type: {@code byte} to {@code double}, {@code str12} or {@code strL}.
   */
  public DtaBuilder column(String name, String type, String format) {
    columns.add(new Column(name, type, format, "", Map.of()));
    return this;
  }

  /** Labels the last column and its codes. */
  public DtaBuilder labelled(String label, Map<Integer, String> labels) {
    Column last = columns.remove(columns.size() - 1);
    columns.add(new Column(last.name(), last.type(), last.format(), label, new TreeMap<>(labels)));
    return this;
  }

  public DtaBuilder encoding(Charset bytes) {
    charset = bytes;
    return this;
  }

  /** Stores the long texts in another order than Stata does. */
  public DtaBuilder shuffled() {
    shuffled = true;
    return this;
  }

  public DtaBuilder row(Object... cells) {
    rows.add(cells);
    return this;
  }

  public byte[] bytes() {
    BinaryBuilder body = new BinaryBuilder(order);
    describe(body);
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < columns.size(); column++) {
        cell(body, rows.get(row)[column], column, row);
      }
    }
    List<BinaryBuilder> texts = new ArrayList<>(longTexts.values());
    if (shuffled) {
      Collections.shuffle(texts, new Random(1));
    }
    tag(body, "</data><strls>");
    texts.forEach(text -> body.put(text.array()));
    tag(body, "</strls>");
    int labelsAt = header(0).size() + body.size();
    tag(body, "<value_labels>");
    columns.stream()
        .filter(column -> !column.labels().isEmpty())
        .forEach(column -> labels(body, column));
    tag(body, "</value_labels></stata_dta>");
    return header(labelsAt).put(body.array()).array();
  }

  private BinaryBuilder header(int labelsAt) {
    BinaryBuilder out = new BinaryBuilder(order);
    boolean big = order == ByteOrder.BIG_ENDIAN;
    if (release < 117) {
      return out.number(release, 1)
          .number(big ? 1 : 2, 1)
          .number(1, 1)
          .zeros(1)
          .number(columns.size(), 2)
          .ints(rows.size())
          .zeros(release >= 108 ? 81 : 32)
          .zeros(release >= 105 ? 18 : 0);
    }
    return out.put(
            "<stata_dta><header><release>"
                + release
                + "</release><byteorder>"
                + (big ? "MSF" : "LSF")
                + "</byteorder><K>")
        .number(columns.size(), release == 119 ? 4 : 2)
        .put("</K><N>")
        .number(rows.size(), release == 117 ? 4 : 8)
        .put("</N><label>")
        .zeros(release == 117 ? 1 : 2)
        .put("</label><timestamp>\0</timestamp></header><map>")
        .zeros(88)
        .number(labelsAt, 8)
        .zeros(16)
        .put("</map>");
  }

  private void describe(BinaryBuilder out) {
    tag(out, "<variable_types>");
    columns.forEach(column -> out.number(code(column.type()), release >= 117 ? 2 : 1));
    list(out, "</variable_types><varnames>", Column::name, nameSize());
    tag(out, "</varnames><sortlist>");
    out.zeros((columns.size() + 1) * (release == 119 ? 4 : 2));
    list(
        out,
        "</sortlist><formats>",
        Column::format,
        release >= 118 ? 57 : release >= 114 ? 49 : release >= 105 ? 12 : 7);
    list(
        out,
        "</formats><value_label_names>",
        column -> column.labels().isEmpty() ? "" : column.name(),
        nameSize());
    list(
        out,
        "</value_label_names><variable_labels>",
        Column::label,
        release >= 118 ? 321 : release >= 108 ? 81 : 32);
    tag(out, "</variable_labels><characteristics></characteristics><data>");
    out.zeros(release >= 117 || release < 105 ? 0 : release >= 110 ? 5 : 3);
  }

  private int code(String type) {
    int number = NUMBERS.indexOf(type);
    if (number >= 0) {
      return release >= 117
          ? 65_530 - number
          : release >= 111 ? 251 + number : "bilfd".charAt(number);
    }
    return type.equals("strL")
        ? 32_768
        : Integer.parseInt(type.substring(3)) + (release < 111 ? 127 : 0);
  }

  private void cell(BinaryBuilder out, Object cell, int column, int row) {
    String type = columns.get(column).type();
    long rank = cell instanceof Character letter ? letter - 'a' + 1 : 0;
    switch (type) {
      case "double" ->
          out.number(
              cell instanceof Number n
                  ? Double.doubleToLongBits(n.doubleValue())
                  : release <= 105 ? 0x54cL << 52 : 0x7feL << 52 | rank << 40,
              8);
      case "float" ->
          out.ints(
              cell instanceof Number n
                  ? Float.floatToIntBits(n.floatValue())
                  : 0x7f00_0000 | rank << 11);
      case "byte", "int", "long" -> {
        int size = 1 << NUMBERS.indexOf(type);
        out.number(
            cell instanceof Number n
                ? n.longValue()
                : (1L << (8 * size - 1)) - (release >= 113 ? 27 : 1) + rank,
            size);
      }
      case "strL" -> longText(out, (String) cell, column + 1, row + 1);
      default ->
          out.field(
              (Objects.toString(cell, "") + "\0left over").getBytes(charset),
              Integer.parseInt(type.substring(3)),
              '\0');
    }
  }

  private void longText(BinaryBuilder out, String text, int column, int row) {
    int[] first =
        text == null ? new int[2] : firstPlaces.computeIfAbsent(text, t -> new int[] {column, row});
    int size = release == 117 ? 4 : release - 116;
    out.number(first[0], size).number(first[1], 8 - size);
    if (text != null) {
      byte[] bytes = (text + "\0").getBytes(charset);
      longTexts.putIfAbsent(
          text,
          new BinaryBuilder(order)
              .put("GSO")
              .ints(column)
              .number(row, release == 117 ? 4 : 8)
              .number(130, 1)
              .ints(bytes.length)
              .put(bytes));
    }
  }

  private void labels(BinaryBuilder out, Column column) {
    Map<Integer, String> labels = column.labels();
    if (release < 108) {
      out.number(labels.size(), 2).field(column.name().getBytes(charset), 10, '\0');
      labels.keySet().forEach(code -> out.number(code, 2));
      labels.values().forEach(label -> out.field(label.getBytes(charset), 8, '\0'));
      return;
    }
    BinaryBuilder offsets = new BinaryBuilder(order);
    BinaryBuilder text = new BinaryBuilder(order);
    for (String label : labels.values()) {
      offsets.ints(text.size());
      text.put((label + "\0").getBytes(charset));
    }
    tag(out, "<lbl>");
    out.ints(8 + 8L * labels.size() + text.size())
        .field(column.name().getBytes(charset), nameSize() + 3, '\0')
        .ints(labels.size(), text.size())
        .put(offsets.array());
    labels.keySet().forEach(out::ints);
    tag(out.put(text.array()), "</lbl>");
  }

  private int nameSize() {
    return release >= 118 ? 129 : release >= 110 ? 33 : 9;
  }

  private void list(BinaryBuilder out, String tags, Function<Column, String> text, int size) {
    tag(out, tags);
    columns.forEach(column -> out.field(text.apply(column).getBytes(charset), size, '\0'));
  }

  private void tag(BinaryBuilder out, String tags) {
    out.put(release >= 117 ? tags : "");
  }
}
