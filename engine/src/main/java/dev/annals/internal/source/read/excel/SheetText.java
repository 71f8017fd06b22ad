package dev.annals.internal.source.read.excel;

import static dev.annals.internal.base.message.UserNotice.warning;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SheetChooser;
import dev.annals.internal.source.read.text.SheetGrid;
import dev.annals.internal.sql.classes.PlainClass;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * Writes a sheet out as text with commas, a row on each line, and remembers the types of its cells.
 */
final class SheetText implements SheetGrid {
  private final ReadSettings settings;
  private final Writer out;
  private final List<Column> columns = new ArrayList<>();
  private final List<UserNotice> warnings = new ArrayList<>();
  private int row;
  private int column;
  private long uncalculated;

  /** Rows count from 1 here, as lines do. */
  private static final class Column {
    final int[] lastRowOfType = new int[SheetCell.Type.values().length];
    final BitSet dates = new BitSet();
  }

  private SheetText(ReadSettings settings, Writer out) {
    this.settings = settings;
    this.out = out;
  }

  static SheetGrid write(Path workbook, ReadSettings settings, Path target) throws IOException {
    try (SheetSource book = SheetSource.open(workbook);
        Writer out = Files.newBufferedWriter(target, UTF_8)) {
      SheetText text = new SheetText(settings, out);
      ExcelWorkbook.Sheet sheet = text.choose(book);
      book.read(sheet, text::add);
      if (text.columns.isEmpty()) {
        throw new UnreadableSource("its sheet " + sheet.name() + " is empty");
      }
      if (text.uncalculated > 0) {
        text.warnings.add(
            warning(
                "uncalculated-formulas",
                Phrases.count(text.uncalculated, "formula")
                    + " had no result, and became missing. Open the workbook in Excel and save"
                    + " it"));
      }
      return text;
    }
  }

  @Override
  public int width() {
    return columns.size();
  }

  @Override
  public Optional<PlainClass> ownClass(int index, long belowRow) {
    Set<SheetCell.Type> types = types(index, belowRow);
    if (types.equals(Set.of(SheetCell.Type.TEXT))) {
      return Optional.of(PlainClass.CHARACTER);
    }
    boolean numbers =
        types.contains(SheetCell.Type.NUMBER)
            && Set.of(SheetCell.Type.WHOLE, SheetCell.Type.NUMBER).containsAll(types);
    return numbers ? Optional.of(PlainClass.NUMERIC) : Optional.empty();
  }

  @Override
  public long dates(int index, long belowRow, long lastRow) {
    BitSet dates = columns.get(index).dates;
    return dates
        .get(
            (int) Math.min(dates.length(), belowRow + 1),
            (int) Math.min(dates.length(), lastRow + 1))
        .cardinality();
  }

  @Override
  public boolean hasCells(int index, long belowRow) {
    return !types(index, belowRow).isEmpty();
  }

  @Override
  public List<UserNotice> warnings() {
    return warnings;
  }

  private Set<SheetCell.Type> types(int index, long belowRow) {
    return Stream.of(SheetCell.Type.values())
        .filter(type -> columns.get(index).lastRowOfType[type.ordinal()] > belowRow)
        .collect(toSet());
  }

  /** Returns the sheet that the user named, or else the first visible one that holds anything. */
  private ExcelWorkbook.Sheet choose(SheetSource book) {
    List<ExcelWorkbook.Sheet> sheets =
        settings.has(ReadSetting.SHEET)
            ? book.sheets()
            : book.sheets().stream()
                .filter(sheet -> isFilled(book, sheet))
                .sorted(comparing(ExcelWorkbook.Sheet::hidden))
                .toList();
    if (sheets.isEmpty()) {
      throw new UnreadableSource("the workbook is empty");
    }
    return sheets.get(
        SheetChooser.choose(
            sheets.stream().map(ExcelWorkbook.Sheet::name).toList(),
            settings,
            "sheet",
            warnings::add));
  }

  static boolean isFilled(SheetSource book, ExcelWorkbook.Sheet sheet) {
    AtomicBoolean filled = new AtomicBoolean();
    book.read(sheet, cell -> filled.getAndSet(true));
    return filled.get();
  }

  private boolean add(SheetCell cell) {
    if (cell.type() == SheetCell.Type.UNCALCULATED) {
      uncalculated++;
      return true;
    }
    while (columns.size() <= cell.column()) {
      columns.add(new Column());
    }
    Column own = columns.get(cell.column());
    boolean isNa = settings.missingCells().contains(cell.text());
    if (!isNa) {
      own.lastRowOfType[cell.type().ordinal()] = cell.row() + 1;
      own.dates.set(cell.row() + 1, cell.type() == SheetCell.Type.MOMENT);
    }
    try {
      out.write(
          "\n".repeat(cell.row() - row)
              + ",".repeat(cell.column() - (cell.row() > row ? 0 : column)));
      out.write(written(cell));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    row = cell.row();
    column = cell.column();
    return true;
  }

  private String written(SheetCell cell) {
    if (cell.type() == SheetCell.Type.NUMBER) {
      return '"' + cell.text().replace('.', settings.decimalPoint()) + '"';
    }
    return cell.type() == SheetCell.Type.TEXT || cell.type() == SheetCell.Type.ERROR
        ? '"' + cell.text().replace("\"", "\"\"") + '"'
        : cell.text();
  }
}
