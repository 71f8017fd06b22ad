package dev.annals.internal.source.read.stata;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.CodeList;
import dev.annals.internal.source.read.rows.FileText;
import dev.annals.internal.source.read.rows.RowColumn;
import dev.annals.internal.source.read.rows.RowFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** The lists that describe the variables, from the header up to the rows. */
final class StataVariables {
  private static final List<ColumnStorage> NUMBERS =
      List.of(
          ColumnStorage.BYTE,
          ColumnStorage.SHORT,
          ColumnStorage.INT,
          ColumnStorage.FLOAT,
          ColumnStorage.DOUBLE);
  private static final List<Integer> WIDTHS = List.of(1, 2, 4, 4, 8);
  private static final int LONGEST_FIXED = 2045;
  private static final int STRL = 32_768;
  private static final int TAGGED_BYTE = 65_530;
  private static final int PLAIN_BYTE = 251;
  private static final int OLD_TEXT = 127;

  private record Type(ColumnStorage storage, int width) {}

  private final ByteCursor in;
  private final StataHeader header;
  private final StataRelease release;
  private final List<Type> types = new ArrayList<>();
  private final List<byte[]> names;
  private final List<byte[]> formats;
  private final List<byte[]> labelSets;
  private final List<byte[]> labels;
  private final BitSet longTexts = new BitSet();
  private long rowLength;

  StataVariables(ByteCursor in, StataHeader header) throws IOException {
    this.in = in;
    this.header = header;
    this.release = header.release();
    header.expect(in, "<variable_types>");
    while (types.size() < header.columns()) {
      types.add(type((int) in.number(release.isTagged() ? 2 : 1)));
      rowLength += types.get(types.size() - 1).width();
    }
    names = list("</variable_types><varnames>", release.nameBytes());
    header.expect(in, "</varnames><sortlist>");
    in.skip((header.columns() + 1L) * release.variableNumberBytes());
    formats = list("</sortlist><formats>", release.formatBytes());
    labelSets = list("</formats><value_label_names>", release.nameBytes());
    labels = list("</value_label_names><variable_labels>", release.labelBytes());
    header.expect(in, "</variable_labels><characteristics>");
    skipCharacteristics();
    header.expect(in, "</characteristics><data>");
  }

  long rowLength() {
    return rowLength;
  }

  /** The offsets of the cells that refer to a strL. */
  BitSet longTexts() {
    return longTexts;
  }

  List<RowColumn> columns(FileText text, Map<String, CodeList> codes) {
    List<RowColumn> columns = new ArrayList<>();
    int offset = 0;
    for (Type type : types) {
      int i = columns.size();
      String name = text.of(FileText.terminated(names.get(i), 0), "the name of column " + (i + 1));
      if (StataDateFormats.countsLeapSeconds(key(formats.get(i)))) {
        text.warn(
            "leap-seconds",
            name
                + " has the format %tC, and its leap seconds were counted as time: it is up to 27"
                + " seconds later than Stata shows");
      }
      columns.add(
          new RowColumn(
              name,
              text.label(FileText.terminated(labels.get(i), 0), "the label of " + name),
              offset,
              type.width(),
              type.storage(),
              StataDateFormats.dateEncoding(key(formats.get(i))),
              codes.getOrDefault(key(labelSets.get(i)), new CodeList())));
      offset += type.width();
    }
    return columns;
  }

  /** Returns a field up to its first zero byte, with each byte as a character, for use as a key. */
  static String key(byte[] field) {
    return new String(field, ISO_8859_1).replaceFirst("(?s)\\x00.*", "");
  }

  private Type type(int code) {
    if (release.isTagged() && code == STRL) {
      longTexts.set(RowFormat.checkRowLength(rowLength));
      return new Type(ColumnStorage.TEXT, Long.BYTES);
    }
    boolean old = release.number() < 111;
    int number =
        release.isTagged() ? TAGGED_BYTE - code : old ? "bilfd".indexOf(code) : code - PLAIN_BYTE;
    if (number >= 0 && number < NUMBERS.size()) {
      return new Type(NUMBERS.get(number), WIDTHS.get(number));
    }
    int width = old ? code - OLD_TEXT : code;
    if (width < 1 || width > LONGEST_FIXED) {
      throw UnreadableSource.damaged(
          "column " + (types.size() + 1) + " has the unknown type " + code);
    }
    return new Type(ColumnStorage.TEXT, width);
  }

  /** Reads a field of this size for each variable, after the tags. */
  private List<byte[]> list(String tags, int size) throws IOException {
    header.expect(in, tags);
    List<byte[]> fields = new ArrayList<>();
    while (fields.size() < header.columns()) {
      fields.add(in.bytes(size));
    }
    return fields;
  }

  private void skipCharacteristics() throws IOException {
    if (release.isTagged()) {
      while (in.take("<ch>")) {
        header.expect(in.skip(in.u32()), "</ch>");
      }
    } else if (release.number() >= 105) {
      for (int kind = 1; kind != 0; ) {
        kind = in.u8();
        in.skip(in.number(release.number() >= 110 ? 4 : 2));
      }
    }
  }
}
