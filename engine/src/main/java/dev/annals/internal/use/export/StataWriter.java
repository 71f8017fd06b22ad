package dev.annals.internal.use.export;

import dev.annals.internal.base.message.SummaryBuilder;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.UUID;

/** Stata's format 118. The header's row count and map of sections are filled in last. */
final class StataWriter implements FormatWriter {
  private static final int MAX_VARIABLES = 32_767;
  private static final int NAME_BYTES = 129;
  private static final int FORMAT_BYTES = 57;
  private static final int LABEL_BYTES = 321;
  private static final int MAP_ENTRIES = 14;
  private static final byte STRL_OF_TEXT = (byte) 130;

  private record DescribedVariable(String name, StataVariable stored, StataLabels labels) {}

  @FunctionalInterface
  private interface EntryWriter {
    void write(DescribedVariable variable) throws IOException;
  }

  private final ExportSurvey survey;
  private final List<DescribedVariable> variables;

  StataWriter(ExportDataset all, SummaryBuilder summary) {
    all.requireColumns(MAX_VARIABLES, "Stata's format 118", "variable");
    survey = ExportSurvey.of(all, FormatLimits.STATA, summary);
    variables =
        survey.variables(
            NamingRules.STATA,
            summary,
            (seen, name) ->
                new DescribedVariable(
                    name, StataVariable.of(seen), StataLabels.of(seen, name, summary)));
  }

  @Override
  public long write(ExportDataset rows, Path file) throws IOException {
    Path longTexts = file.resolveSibling(UUID.randomUUID() + ".tmp");
    try (BinaryOutput out = new BinaryOutput(file, ByteOrder.LITTLE_ENDIAN)) {
      List<Long> map = new ArrayList<>(List.of(0L));
      header(out, 0, map);
      map.add(out.position() - "<map></map>".length() - MAP_ENTRIES * Long.BYTES);
      descriptors(out, map);

      begin(out, "<data>", map);
      long count;
      try (BinaryOutput strls = new BinaryOutput(longTexts, ByteOrder.LITTLE_ENDIAN)) {
        count = ExportCursor.forEach(rows, survey.values(rows), row -> row(row, out, strls));
      }
      out.tag("</data>");
      begin(out, "<strls>", map);
      out.append(longTexts);
      out.tag("</strls>");

      section(out, "value_labels", map, variable -> valueLabels(variable, out));
      begin(out, "</stata_dta>", map);
      map.add(out.position());
      out.seek(0);
      header(out, count, map);
      return count;
    } finally {
      Files.deleteIfExists(longTexts);
    }
  }

  /** The header has no label and no time stamp, so the same rows give the same bytes. */
  private void header(BinaryOutput out, long rows, List<Long> map) throws IOException {
    out.tag("<stata_dta><header><release>118</release><byteorder>LSF</byteorder><K>");
    out.int16(variables.size());
    out.tag("</K><N>");
    out.int64(rows);
    out.tag("</N><label>\0\0</label><timestamp>\0</timestamp></header><map>");
    for (int i = 0; i < MAP_ENTRIES; i++) {
      out.int64(i < map.size() ? map.get(i) : 0);
    }
    out.tag("</map>");
  }

  private void descriptors(BinaryOutput out, List<Long> map) throws IOException {
    section(out, "variable_types", map, v -> out.int16(v.stored().typeCode()));
    section(out, "varnames", map, v -> out.padded(v.name(), NAME_BYTES));
    begin(out, "<sortlist>", map);
    out.bytes(new byte[Short.BYTES * (variables.size() + 1)]);
    out.tag("</sortlist>");
    section(out, "formats", map, v -> out.padded(v.stored().format(), FORMAT_BYTES));
    section(
        out,
        "value_label_names",
        map,
        v -> out.padded(v.labels().values().isEmpty() ? "" : v.name(), NAME_BYTES));
    section(out, "variable_labels", map, v -> out.padded(v.labels().label(), LABEL_BYTES));
    section(out, "characteristics", map, v -> note(v, out));
  }

  private void section(BinaryOutput out, String name, List<Long> map, EntryWriter entry)
      throws IOException {
    begin(out, "<" + name + ">", map);
    for (DescribedVariable variable : variables) {
      entry.write(variable);
    }
    out.tag("</" + name + ">");
  }

  private static void begin(BinaryOutput out, String tag, List<Long> map) throws IOException {
    map.add(out.position());
    out.tag(tag);
  }

  private void row(ExportCursor row, BinaryOutput out, BinaryOutput strls) throws IOException {
    for (int i = 0; i < variables.size(); i++) {
      StataVariable stored = variables.get(i).stored();
      switch (stored.storage()) {
        case TEXT -> out.padded(row.text(i), stored.width());
        case STRL -> out.int64(strl(row.text(i), i + 1, row.position(), strls));
        default -> stored.put(row.number(i), out.room(stored.width()));
      }
    }
  }

  /** Sets a long text aside, and returns the reference to it: its variable and its row. */
  private static long strl(String text, int variable, long row, BinaryOutput strls)
      throws IOException {
    if (text.isEmpty()) {
      return 0;
    }
    byte[] bytes = Utf8Text.terminated(text);
    strls.tag("GSO");
    strls.int32(variable);
    strls.int64(row);
    strls.room(1).put(STRL_OF_TEXT);
    strls.int32(bytes.length);
    strls.bytes(bytes);
    return (row << Short.SIZE) | variable;
  }

  /** The characteristic {@code note0} counts a variable's notes. */
  private static void note(DescribedVariable variable, BinaryOutput out) throws IOException {
    if (!variable.labels().note().isEmpty()) {
      characteristic(variable, "note0", "1", out);
      characteristic(variable, "note1", variable.labels().note(), out);
    }
  }

  private static void characteristic(
      DescribedVariable variable, String name, String text, BinaryOutput out) throws IOException {
    byte[] bytes = Utf8Text.terminated(text);
    out.tag("<ch>");
    out.int32(2 * NAME_BYTES + bytes.length);
    out.padded(variable.name(), NAME_BYTES);
    out.padded(name, NAME_BYTES);
    out.bytes(bytes);
    out.tag("</ch>");
  }

  /** Two counts, the offset of each text, the codes, and the texts. */
  private static void valueLabels(DescribedVariable variable, BinaryOutput out) throws IOException {
    SortedMap<Integer, String> values = variable.labels().values();
    if (values.isEmpty()) {
      return;
    }
    List<byte[]> texts = values.values().stream().map(Utf8Text::terminated).toList();
    int length = texts.stream().mapToInt(text -> text.length).sum();
    out.tag("<lbl>");
    out.int32(2 * Integer.BYTES * (1 + texts.size()) + length);
    out.padded(variable.name(), NAME_BYTES + 3);
    out.int32(texts.size());
    out.int32(length);
    int offset = 0;
    for (byte[] text : texts) {
      out.int32(offset);
      offset += text.length;
    }
    for (int code : values.keySet()) {
      out.int32(code);
    }
    for (byte[] text : texts) {
      out.bytes(text);
    }
    out.tag("</lbl>");
  }
}
