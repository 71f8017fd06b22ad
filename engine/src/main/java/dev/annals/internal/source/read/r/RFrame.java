package dev.annals.internal.source.read.r;

import static dev.annals.internal.base.message.UserNotice.warning;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.UnappliedNotes;
import dev.annals.internal.source.read.rows.DateEncoding;
import dev.annals.internal.source.read.rows.RowColumn;
import dev.annals.internal.source.read.rows.RowFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of a data frame, which may be a tibble or a data.table. */
final class RFrame {
  private static final int FEWEST_CACHED_LEVELS = 256;

  final long rows;

  /** Each column's offset is its index here and in {@link #cells}. */
  final List<RowColumn> columns = new ArrayList<>();

  final List<RColumnCells> cells = new ArrayList<>();

  private final RDocument file;
  private final UnappliedNotes unapplied = new UnappliedNotes();
  private final List<String> leftOut = new ArrayList<>();

  /** How many more levels the factors may keep in memory, at up to 300 bytes each. */
  private long levelsToCache = Math.min(1 << 21, Runtime.getRuntime().maxMemory() / 1024);

  RFrame(RObject frame, RDocument file) throws IOException {
    this.file = file;
    RObject rowNames = frame.attribute("row.names");
    rows = countRows(frame, rowNames);
    addAll("", frame);
    if (rowNames.type() == RType.STRING && !areRowNumbers(rowNames)) {
      add("row_names", rowNames, "");
    }
  }

  List<UserNotice> warnings() {
    List<UserNotice> warnings = new ArrayList<>(unapplied.warnings());
    if (!leftOut.isEmpty()) {
      warnings.add(
          warning(
              "columns-left-out",
              Phrases.columns(leftOut),
              " could not be read: Annals reads no lists, complex numbers or other objects in a"
                  + " data frame. Turn them into plain columns in R"));
    }
    return warnings;
  }

  /** Automatic row names are stored as NA and their number. */
  private long countRows(RObject frame, RObject rowNames) throws IOException {
    if (rowNames.type() == RType.OTHER) {
      return frame.items().isEmpty() ? 0 : frame.items().get(0).length();
    }
    double[] compact = rowNames.length() == 2 ? file.numbers(rowNames) : new double[0];
    return compact.length == 2 && Double.isNaN(compact[0])
        ? (long) Math.abs(compact[1])
        : rowNames.length();
  }

  private boolean areRowNumbers(RObject rowNames) throws IOException {
    RElements.ElementCursor cursor = rowNames.elements().from(file.input(), 0);
    RString name = new RString();
    long row = 1;
    while (row <= rows
        && cursor.string(name)
        && new String(name.bytes, 0, name.length, UTF_8).equals(Long.toString(row))) {
      row++;
    }
    return row > rows;
  }

  /** The package foreign keeps the variables' labels on the frame. */
  private void addAll(String prefix, RObject frame) throws IOException {
    if (!frame.hasItems()) {
      throw frame.attributes().containsKey("names") ? RParser.tooManyObjects() : RInput.damaged();
    }
    List<String> names = file.strings(frame.attribute("names"));
    RObject spss = frame.attribute("variable.labels");
    Map<String, String> labels = new HashMap<>();
    putAll(labels, names, file.strings(frame.attribute("var.labels")));
    putAll(labels, file.strings(spss.attribute("names")), file.strings(spss));
    for (int i = 0; i < frame.items().size(); i++) {
      String name = i < names.size() ? names.get(i) : "";
      add(prefix + name, frame.items().get(i), labels.getOrDefault(name, ""));
    }
  }

  private static void putAll(Map<String, String> map, List<String> keys, List<String> values) {
    for (int i = 0; keys.size() == values.size() && i < keys.size(); i++) {
      map.put(keys.get(i), values.get(i).strip());
    }
  }

  private void add(String name, RObject column, String frameLabel) throws IOException {
    List<String> classes = file.classes(column);
    RObject vector = classes.contains("POSIXlt") ? clockReadings(column) : column;
    if (classes.contains("data.frame") && column.type() == RType.LIST) {
      addAll(name + ".", column);
    } else if (isPlain(vector, classes)) {
      addVector(name, vector, frameLabel);
    } else {
      leftOut.add(name);
    }
  }

  /** Most of a lubridate period lies in its attributes, and its numbers are only the seconds. */
  private static boolean isPlain(RObject vector, List<String> classes) {
    return (vector.type().isNumber() || vector.type() == RType.STRING)
        && !classes.contains("Period");
  }

  private RObject clockReadings(RObject list) throws IOException {
    Map<String, RObject> items = file.items(list);
    List<RObject> fields =
        ClockElements.FIELDS.stream().map(name -> items.getOrDefault(name, RObject.OTHER)).toList();
    return fields.stream().allMatch(field -> field.type().isNumber() && field.length() == rows)
        ? RObject.atomic(RType.REAL, rows, new ClockElements(fields)).with(list.attributes())
        : RObject.OTHER;
  }

  /** A matrix gives a column for each of its own, named as R prints them. */
  private void addVector(String name, RObject vector, String frameLabel) throws IOException {
    double[] shape = file.numbers(vector.attribute("dim"));
    long width = shape.length > 1 && rows > 0 ? vector.length() / rows : 1;
    if (vector.length() != rows * width || width == 0) {
      throw UnreadableSource.damaged("column " + name + " does not have one cell for each row");
    }
    RowFormat.checkColumns(columns.size() + width);
    List<String> classes = file.classes(vector);
    RColumnNotes notes = RColumnNotes.of(vector, file);
    DateEncoding dates = dateEncoding(classes);
    boolean isDuration = dates == null && classes.contains("difftime");
    double scale = RTimes.scale(vector, file);
    String label = notes.label().isEmpty() ? frameLabel : notes.label();
    FactorLevelTable levels = classes.contains("factor") ? levels(vector) : null;
    ColumnStorage storage = levels != null ? ColumnStorage.TEXT : storage(vector.type(), classes);
    note(name, vector, notes);
    for (int i = 0; i < width; i++) {
      columns.add(
          new RowColumn(
              width == 1 ? name : name + "." + (i + 1),
              isDuration ? UnappliedNotes.durationLabel(label) : label,
              cells.size(),
              0,
              storage,
              dates,
              notes.codes()));
      cells.add(new RColumnCells(vector.elements(), i * rows, scale, levels));
    }
  }

  private void note(String name, RObject vector, RColumnNotes notes) throws IOException {
    if (file.classes(vector).contains("POSIXct")) {
      unapplied.zone(name, file.string(vector, "tzone"));
    }
    if (!notes.unknownClass().isEmpty()) {
      unapplied.add("the R class " + notes.unknownClass() + " of " + name);
    }
  }

  private @Nullable FactorLevelTable levels(RObject factor) throws IOException {
    RObject levels = factor.attribute("levels");
    if (!factor.type().isNumber() || levels.type() != RType.STRING) {
      return null;
    }
    long cached = Math.max(FEWEST_CACHED_LEVELS, Math.min(levels.length(), levelsToCache / 2));
    levelsToCache -= Math.min(cached, levels.length());
    return new FactorLevelTable(levels, file.input(), cached);
  }

  private static ColumnStorage storage(RType type, List<String> classes) {
    return switch (type) {
      case STRING -> ColumnStorage.TEXT;
      case LOGICAL -> ColumnStorage.BOOLEAN;
      case REAL -> classes.contains("integer64") ? ColumnStorage.LONG : ColumnStorage.DOUBLE;
      default -> classes.contains("difftime") ? ColumnStorage.DOUBLE : ColumnStorage.INT;
    };
  }

  private static @Nullable DateEncoding dateEncoding(List<String> classes) {
    if (classes.contains("Date")) {
      return RTimes.DAYS;
    }
    if (classes.contains("POSIXct") || classes.contains("POSIXlt")) {
      return RTimes.MOMENTS;
    }
    return classes.contains("hms") || classes.contains("ITime") ? RTimes.CLOCK : null;
  }
}
