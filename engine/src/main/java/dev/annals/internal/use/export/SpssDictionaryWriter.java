package dev.annals.internal.use.export;

import dev.annals.internal.source.read.spss.SpssRecordTypes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** Writes all that comes before the rows of an SPSS system file. */
final class SpssDictionaryWriter {

  /** Release 20.0.0, no machine code, IEEE numbers, bytecodes, little-endian, and UTF-8. */
  private static final List<Integer> MACHINE = List.of(20, 0, 0, -1, 1, 1, 2, 65_001);

  private static final int PRODUCT_BYTES = 60;
  private static final int FILE_LABEL_BYTES = 64;

  /** A variable and the first slot that it has in a row, from 1. */
  private record Placed(SpssOutputVariable variable, int slot) {}

  private final List<Placed> variables = new ArrayList<>();
  private final BinaryOutput out;
  private int slots;

  SpssDictionaryWriter(List<SpssOutputVariable> all, BinaryOutput out) {
    this.out = out;
    for (SpssOutputVariable variable : all) {
      variables.add(new Placed(variable, slots + 1));
      slots += variable.segments().stream().mapToInt(SpssOutputVariable::slots).sum();
    }
  }

  /**
   * Writes the dictionary. Its length does not depend on the number of rows, so it can be written
   * again once that is known.
   */
  void write(long rows) throws IOException {
    header(rows);
    for (Placed placed : variables) {
      variableRecords(placed);
    }
    for (Placed placed : variables) {
      valueLabels(placed);
    }
    machine();
    names();
    extension(SpssRecordTypes.CASE_COUNT, Long.BYTES, 2);
    out.int64(1);
    out.int64(rows);
    extension(SpssRecordTypes.ENCODING, "UTF-8");
    wideStringLabels();
    out.int32(SpssRecordTypes.END);
    out.int32(0);
  }

  /** The time stamp is fixed, so the same rows give the same bytes. */
  private void header(long rows) throws IOException {
    out.tag("$FL2");
    out.spaced("@(#) SPSS DATA FILE Annals", PRODUCT_BYTES);
    int layout = 2;
    int bytecodes = 1;
    int noWeight = 0;
    integers(layout, slots, bytecodes, noWeight, rows > Integer.MAX_VALUE ? -1 : (int) rows);
    out.float64(SpssBytecodeWriter.BIAS);
    out.tag("01 Jan 7000:00:00");
    out.spaced("", FILE_LABEL_BYTES);
    out.padded("", 3);
  }

  /** A record for each segment, and an empty one for each slot of a segment after its first. */
  private void variableRecords(Placed placed) throws IOException {
    int slot = placed.slot();
    SpssMissingCodes missing = placed.variable().missing();
    for (int width : placed.variable().segments()) {
      String label = slot == placed.slot() ? placed.variable().label() : "";
      int format = placed.variable().format(width);
      integers(
          SpssRecordTypes.VARIABLE,
          width,
          label.isEmpty() ? 0 : 1,
          missing.count(),
          format,
          format);
      out.spaced(shortName(slot), Long.BYTES);
      if (!label.isEmpty()) {
        int length = Utf8Text.length(label);
        out.int32(length);
        out.spaced(label, length + Math.floorMod(-length, Integer.BYTES));
      }
      missingCodes(missing);
      for (int more = 1; more < SpssOutputVariable.slots(width); more++) {
        integers(SpssRecordTypes.VARIABLE, SpssRecordTypes.CONTINUATION, 0, 0, 0, 0);
        out.spaced("", Long.BYTES);
      }
      slot += SpssOutputVariable.slots(width);
    }
  }

  private void missingCodes(SpssMissingCodes missing) throws IOException {
    for (double code : missing.numbers()) {
      out.float64(code);
    }
    for (String code : missing.texts()) {
      out.spaced(code, Long.BYTES);
    }
  }

  /** The labels of a variable whose codes fit in one slot. */
  private void valueLabels(Placed placed) throws IOException {
    SpssOutputVariable variable = placed.variable();
    int count = variable.numberLabels().size() + variable.textLabels().size();
    if (count == 0 || variable.width() > Long.BYTES) {
      return;
    }
    integers(SpssRecordTypes.LABELS, count);
    for (Map.Entry<Double, String> label : variable.numberLabels().entrySet()) {
      out.float64(label.getKey());
      labelText(label.getValue());
    }
    for (Map.Entry<String, String> label : variable.textLabels().entrySet()) {
      out.spaced(label.getKey(), Long.BYTES);
      labelText(label.getValue());
    }
    integers(SpssRecordTypes.LABELLED, 1, placed.slot());
  }

  private void labelText(String label) throws IOException {
    int length = Utf8Text.length(label);
    out.room(1).put((byte) length);
    out.spaced(label, length + Math.floorMod(-length - 1, Long.BYTES));
  }

  /** How numbers and text are stored, then the missing value, HIGHEST and LOWEST. */
  private void machine() throws IOException {
    extension(SpssRecordTypes.INTEGERS, Integer.BYTES, MACHINE.size());
    for (int fact : MACHINE) {
      out.int32(fact);
    }
    extension(SpssRecordTypes.FLOATS, Double.BYTES, 3);
    out.float64(-Double.MAX_VALUE);
    out.float64(SpssMissingCodes.HIGHEST);
    out.float64(SpssMissingCodes.LOWEST);
  }

  /** The real name of each variable, and the whole width of each very long string. */
  private void names() throws IOException {
    StringJoiner names = new StringJoiner("\t");
    StringBuilder widths = new StringBuilder();
    for (Placed placed : variables) {
      names.add(shortName(placed.slot()) + "=" + placed.variable().name());
      if (placed.variable().width() > SpssOutputVariable.SEGMENT) {
        widths.append(shortName(placed.slot()) + "=" + placed.variable().width() + "\0\t");
      }
    }
    extension(SpssRecordTypes.LONG_NAMES, names.toString());
    if (!widths.isEmpty()) {
      extension(SpssRecordTypes.VERY_LONG_STRINGS, widths.toString());
    }
  }

  /** The labels of the strings that are wider than a slot. Each code is padded to that width. */
  private void wideStringLabels() throws IOException {
    List<SpssOutputVariable> labelled =
        variables.stream()
            .map(Placed::variable)
            .filter(variable -> variable.width() > Long.BYTES && !variable.textLabels().isEmpty())
            .toList();
    if (labelled.isEmpty()) {
      return;
    }
    extension(SpssRecordTypes.STRING_LABELS, 1, 0);
    long start = out.position();
    for (SpssOutputVariable variable : labelled) {
      counted(variable.name());
      integers(variable.width(), variable.textLabels().size());
      for (Map.Entry<String, String> label : variable.textLabels().entrySet()) {
        out.int32(variable.width());
        out.spaced(label.getKey(), variable.width());
        counted(label.getValue());
      }
    }
    long end = out.position();
    out.seek(start - Integer.BYTES);
    out.int32(Math.toIntExact(end - start));
    out.seek(end);
  }

  private void extension(int subtype, int size, int count) throws IOException {
    integers(SpssRecordTypes.EXTENSION, subtype, size, count);
  }

  private void extension(int subtype, String text) throws IOException {
    integers(SpssRecordTypes.EXTENSION, subtype, 1);
    counted(text);
  }

  private void counted(String text) throws IOException {
    byte[] bytes = Utf8Text.bytes(text);
    out.int32(bytes.length);
    out.bytes(bytes);
  }

  private void integers(int... numbers) throws IOException {
    for (int number : numbers) {
      out.int32(number);
    }
  }

  /** A variable record has 8 bytes for a name, which must be unique and is never shown. */
  private static String shortName(int slot) {
    return "V" + Integer.toString(slot, Character.MAX_RADIX).toUpperCase(Locale.ROOT);
  }
}
