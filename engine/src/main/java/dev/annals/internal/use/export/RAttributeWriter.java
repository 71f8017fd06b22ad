package dev.annals.internal.use.export;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Writes the metadata from which R's arrow restores each column's attributes, and so haven's
 * labels. It is a list in R's ASCII serialisation, which has a number or a string on each line.
 */
final class RAttributeWriter {
  /** Version 3, written by R 4.0.0, for R 3.5.0 and later, and the encoding with its length. */
  private static final String HEADER = "A\n3\n262144\n197888\n5\nUTF-8\n";

  private static final int SYMBOL = 1;
  private static final int INTEGERS = 13;
  private static final int DOUBLES = 14;
  private static final int STRINGS = 16;
  private static final int LIST = 19;
  private static final int NIL = 254;
  private static final int HAS_ATTRIBUTES = 1 << 9;
  private static final int TAGGED_PAIR = 2 | (1 << 10);
  private static final int UTF8_STRING = 9 | (1 << 15);

  private RAttributeWriter() {}

  static String of(List<FeatherColumn> columns) {
    Map<String, String> described = new LinkedHashMap<>();
    for (FeatherColumn column : columns) {
      Map<String, String> attributes = attributes(column);
      if (!attributes.isEmpty()) {
        described.put(column.source().name(), list(Map.of("attributes", list(attributes))));
      }
    }
    return HEADER + list(Map.of("columns", list(described)));
  }

  private static Map<String, String> attributes(FeatherColumn column) {
    Map<String, String> attributes = new LinkedHashMap<>();
    if (!column.label().isEmpty()) {
      attributes.put("label", strings(List.of(column.label())));
    }
    // Without a zone, R would show a time that has none in that of its computer.
    if (column.storage() == FeatherStorage.DATETIME
        || column.storage() == FeatherStorage.DATETIME_NANOS) {
      attributes.put("tzone", strings(List.of("UTC")));
    }
    if (!column.valueLabels().isEmpty()) {
      attributes.put("labels", valueLabels(column));
      // A factor or a 64-bit integer keeps its own class, without which R would misread its cells.
      switch (column.storage()) {
        case FACTOR, INT64 -> {}
        case TEXT -> attributes.put("class", labelledClass("character"));
        case INT32 -> attributes.put("class", labelledClass("integer"));
        default -> attributes.put("class", labelledClass("double"));
      }
    }
    return attributes;
  }

  /** The codes, named by their labels. */
  private static String valueLabels(FeatherColumn column) {
    Collection<String> codes = column.valueLabels().keySet();
    Collection<String> labels = column.valueLabels().values();
    return switch (column.storage()) {
      case TEXT, FACTOR ->
          named(STRINGS, codes.stream().map(RAttributeWriter::string).toList(), labels);
      default ->
          named(
              column.storage() == FeatherStorage.INT32 ? INTEGERS : DOUBLES,
              codes.stream().map(code -> code + "\n").toList(),
              labels);
    };
  }

  private static String labelledClass(String type) {
    return strings(List.of("haven_labelled", "vctrs_vctr", type));
  }

  private static String list(Map<String, String> elements) {
    return named(LIST, elements.values(), elements.keySet());
  }

  private static String named(int type, Collection<String> elements, Collection<String> names) {
    return vector(type | HAS_ATTRIBUTES, elements)
        + TAGGED_PAIR
        + "\n"
        + SYMBOL
        + "\n"
        + string("names")
        + strings(names)
        + NIL
        + "\n";
  }

  private static String strings(Collection<String> texts) {
    return vector(STRINGS, texts.stream().map(RAttributeWriter::string).toList());
  }

  private static String vector(int flags, Collection<String> elements) {
    return flags + "\n" + elements.size() + "\n" + String.join("", elements);
  }

  /** Its length in bytes, and then the bytes, in octal unless they are letters or digits. */
  private static String string(String text) {
    byte[] bytes = Utf8Text.bytes(text);
    StringBuilder written = new StringBuilder(UTF8_STRING + "\n" + bytes.length + "\n");
    for (byte one : bytes) {
      boolean isPlain = one > 0 && Character.isLetterOrDigit(one);
      written.append(isPlain ? Character.toString(one) : String.format(Locale.ROOT, "\\%03o", one));
    }
    return written.append('\n').toString();
  }
}
