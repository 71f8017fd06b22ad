package dev.annals.internal.source.read.sas;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.rows.CodeList;
import dev.annals.internal.source.read.rows.FileText;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A format in a catalog: a description, a record for each value or range, and one for each label.
 * Each record starts with its kind and its length.
 *
 * @param start where the first value's record is
 * @param count how many values there are
 * @param labelNumber where in a value's record the number of its label is
 */
record CatalogEntry(
    String name, ByteBuffer bytes, int start, long count, int labelNumber, FileText text) {
  private static final int RECORD_HEAD = 6;
  private static final int LENGTH = 2;
  private static final int NAME = 8;
  private static final int LONG_NAME_BYTES = 32;
  private static final int SHORTEST_DESCRIPTION = 106;
  private static final int ALIGNED = 0x08;
  private static final int LOW = 22;
  private static final int HIGH = 30;
  private static final int LABEL_LENGTH = 8;
  private static final int LABEL = 10;

  /** Parses a catalog's entry, or returns empty if it is too short to be a format. */
  static Optional<CatalogEntry> of(ByteBuffer bytes, SasHeader header, FileText text) {
    if (bytes.limit() < SHORTEST_DESCRIPTION) {
      return Optional.empty();
    }
    int length = bytes.getChar(LENGTH);
    boolean wide = header.word() == Long.BYTES;
    int padding = (length & ALIGNED) == 0 ? 0 : 4;
    boolean longName = (length & (wide ? 0x20 : 0x80)) != 0;
    int nameAt = SHORTEST_DESCRIPTION + 5 * padding + (wide ? 32 : 0);
    int start = nameAt + (longName ? LONG_NAME_BYTES : 0);
    if (start > bytes.limit()) {
      return Optional.empty();
    }
    String name =
        new String(
            longName ? field(bytes, nameAt, LONG_NAME_BYTES) : field(bytes, NAME, NAME),
            ISO_8859_1);
    return Optional.of(
        new CatalogEntry(
            SasDisplayFormats.name(name.trim()),
            bytes,
            start,
            header.word(bytes, padding + (wide ? 50 : 42)),
            10 + header.padding(),
            text));
  }

  /** Adds the labels of single values. Returns false if the format also labels ranges. */
  boolean addTo(CodeList codes) {
    List<ByteBuffer> values = new ArrayList<>();
    int at = start;
    while (values.size() < count) {
      values.add(slice(at, Math.max(LOW, RECORD_HEAD + slice(at, RECORD_HEAD).getChar(LENGTH))));
      at += values.get(values.size() - 1).limit();
    }
    List<String> labels = new ArrayList<>();
    while (labels.size() < count && at + LABEL <= bytes.limit()) {
      int length = Math.min(bytes.getChar(at + LABEL_LENGTH), bytes.limit() - at - LABEL);
      labels.add(text.label(field(bytes, at + LABEL, length), "a label of the format " + name));
      at += LABEL + length + 1;
    }
    boolean single = true;
    for (ByteBuffer value : values) {
      int label = value.getInt(labelNumber);
      if (label < 0 || label >= labels.size()) {
        throw damaged();
      }
      single &= add(codes, value, labels.get(label));
    }
    return single;
  }

  private boolean add(CodeList codes, ByteBuffer value, String label) {
    if (name.startsWith("$")) {
      codes.label(
          text.label(
              FileText.terminated(field(value, LOW, value.limit() - LOW), 0),
              "a labelled code of the format " + name),
          label);
      return true;
    }
    if (value.limit() < HIGH) {
      throw damaged();
    }
    long low = value.order(ByteOrder.BIG_ENDIAN).getLong(LOW);
    boolean single = value.limit() < HIGH + Long.BYTES || value.getLong(HIGH) == low;
    if (single) {
      codes.label(number(low), label);
    }
    return single;
  }

  /**
   * Decodes a number. A catalog stores numbers so that their bytes sort as they do: a positive one
   * with its sign bit set, and any other with all bits flipped.
   */
  private static double number(long bits) {
    double value = Double.longBitsToDouble(bits < 0 ? bits & Long.MAX_VALUE : ~bits);
    return Double.isNaN(value) ? SasRowCursor.missing(~bits) : value;
  }

  private ByteBuffer slice(int at, int length) {
    if (at + length > bytes.limit()) {
      throw damaged();
    }
    return bytes.slice(at, length).order(bytes.order());
  }

  private static byte[] field(ByteBuffer from, int at, int length) {
    byte[] field = new byte[length];
    from.get(at, field);
    return field;
  }

  private static UnreadableSource damaged() {
    return new UnreadableSource("it is damaged, or not a list of values and labels");
  }
}
