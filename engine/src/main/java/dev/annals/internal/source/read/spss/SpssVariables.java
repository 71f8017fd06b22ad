package dev.annals.internal.source.read.spss;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.rows.CodeList;
import dev.annals.internal.source.read.rows.DateEncoding;
import dev.annals.internal.source.read.rows.FileText;
import dev.annals.internal.source.read.rows.RowColumn;
import dev.annals.internal.source.read.rows.RowFormat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes columns of the variable records: with their long names, and each very long string whole.
 */
final class SpssVariables {
  /** The most bytes of a string in one variable record. They take 256 of the row. */
  static final int SEGMENT = 255;

  /** A very long string has a segment for every 252 of its bytes, though a segment holds 255. */
  private static final int BYTES_PER_SEGMENT = 252;

  private static final long ZERO = DateEncoding.midnight(LocalDate.of(1582, 10, 14));
  private static final Set<Integer> DATE_FORMATS = Set.of(20, 23, 24, 28, 29, 30, 38, 39);
  private static final Set<Integer> DATETIME_FORMATS = Set.of(22, 41);
  private static final Set<Integer> TIME_FORMATS = Set.of(21, 25, 40);

  /** A range that is open, by LO or HI, ends at the largest double or next to it. */
  private static final double NO_END = 1e308;

  private final SpssRecords records;
  private final FileText text;
  private final ByteOrder order;
  private final Map<String, Deque<String>> longNames;
  private final Map<String, Deque<String>> widths;
  private final Map<String, List<SpssRecords.Label>> stringLabels;
  private final Map<String, List<byte[]>> stringMissing;

  SpssVariables(SpssRecords records, SpssExtensions extensions, FileText text) {
    this.records = records;
    this.text = text;
    order = extensions.order();
    longNames = extensions.longNames();
    widths = extensions.widths();
    stringLabels = extensions.stringLabels();
    stringMissing = extensions.stringMissing();
  }

  /**
   * Returns the columns. The segments of a very long string are found by their place, since their
   * names may be those of other variables.
   */
  List<RowColumn> columns() {
    List<SpssRecords.Variable> variables = records.variables;
    List<RowColumn> columns = new ArrayList<>();
    for (int i = 0; i < variables.size(); ) {
      SpssRecords.Variable variable = variables.get(i);
      String written = variable.width() == SEGMENT ? next(widths, variable, "") : "";
      int width =
          written.matches("[0-9]{1,7}")
              ? Math.max(SEGMENT, Integer.parseInt(written))
              : variable.width();
      i += width > SEGMENT ? (width + BYTES_PER_SEGMENT - 1) / BYTES_PER_SEGMENT : 1;
      int end = i < variables.size() ? variables.get(i).slot() : records.slots;
      int room = (end - variable.slot()) * Long.BYTES;
      if (i > variables.size() || width + Math.max(0, width - 1) / SEGMENT > room) {
        throw UnreadableSource.damaged(variable.name() + " does not fit in a row");
      }
      columns.add(column(variable, width));
    }
    RowFormat.checkColumns(columns.size());
    return columns;
  }

  /** Whether any date or time has value labels or missing codes. */
  static boolean hasCodedDates(SpssRecords records) {
    return records.variables.stream()
        .filter(variable -> dateEncoding(variable) != null)
        .anyMatch(
            variable ->
                !variable.missing().isEmpty() || records.labelsBySlot.containsKey(variable.slot()));
  }

  private RowColumn column(SpssRecords.Variable variable, int width) {
    String stored = next(longNames, variable, variable.name());
    String name =
        text.of(
            stored.getBytes(ISO_8859_1), "the name of the column in slot " + (variable.slot() + 1));
    List<SpssRecords.Label> labels = records.labelsBySlot.getOrDefault(variable.slot(), List.of());
    CodeList codes =
        width == 0
            ? ofNumbers(variable, labels, name)
            : ofText(
                stringMissing.getOrDefault(SpssExtensions.key(stored), variable.missing()),
                stringLabels.getOrDefault(SpssExtensions.key(stored), labels),
                name);
    return new RowColumn(
        name,
        text.label(variable.label(), "the label of " + name),
        variable.slot() * Long.BYTES,
        width == 0 ? Double.BYTES : width,
        width == 0 ? ColumnStorage.DOUBLE : ColumnStorage.TEXT,
        dateEncoding(variable),
        codes);
  }

  private CodeList ofNumbers(
      SpssRecords.Variable variable, List<SpssRecords.Label> labels, String name) {
    CodeList codes = new CodeList();
    labels.forEach(
        label ->
            codes.label(
                number(label.value()), text.label(label.text(), "a value label of " + name)));
    Iterator<Double> missing = variable.missing().stream().map(this::number).iterator();
    if (variable.hasRange()) {
      codes.missing(missing.next(), missing.next());
    }
    missing.forEachRemaining(code -> codes.missing(code, code));
    return codes;
  }

  private CodeList ofText(List<byte[]> missing, List<SpssRecords.Label> labels, String name) {
    CodeList codes = new CodeList();
    labels.forEach(
        label ->
            codes.label(
                text.label(label.value(), "a labelled code of " + name),
                text.label(label.text(), "a value label of " + name)));
    missing.forEach(code -> codes.missing(text.of(code, "a missing code of " + name)));
    return codes;
  }

  private double number(byte[] slot) {
    double value = ByteBuffer.wrap(slot).order(order).getDouble();
    return Double.isNaN(value)
        ? Double.NaN
        : Math.abs(value) > NO_END ? value * Double.POSITIVE_INFINITY : value;
  }

  /** Takes the next value that an extension gives for the variable's short name. */
  private static String next(
      Map<String, Deque<String>> pairs, SpssRecords.Variable variable, String otherwise) {
    return requireNonNullElse(
        pairs.getOrDefault(SpssExtensions.key(variable.name()), new ArrayDeque<>()).poll(),
        otherwise);
  }

  /** SPSS stores dates as well as times in seconds, from 14 October 1582. */
  private static @Nullable DateEncoding dateEncoding(SpssRecords.Variable variable) {
    int format = (variable.format() >> 16) & 0xFF;
    List<ColumnStorage> storages =
        DATE_FORMATS.contains(format)
            ? DateEncoding.DATES
            : DATETIME_FORMATS.contains(format)
                ? List.of(ColumnStorage.TIMESTAMP)
                : TIME_FORMATS.contains(format) ? List.of(ColumnStorage.TIME) : List.of();
    return storages.isEmpty()
        ? null
        : new DateEncoding("SPSS", storages, DateEncoding.SECOND, micros -> micros + ZERO);
  }
}
