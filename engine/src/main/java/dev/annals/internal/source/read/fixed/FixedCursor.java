package dev.annals.internal.source.read.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.text.MissingCells;
import dev.annals.internal.source.read.text.PlainSpelling;
import dev.annals.internal.source.read.vector.CellMisfit;
import dev.annals.internal.source.read.vector.SliceDecoder;
import dev.annals.internal.source.read.vector.TextDecoder;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts the cells from a batch of records, a column at a time. This is the hot loop. */
final class FixedCursor implements SliceDecoder.Cursor {
  private final FixedFile file;
  private final List<FixedField> fields;
  private final FixedLines lines;
  private final LineLengths lengths;
  private final List<PlainSpelling> spellings;
  private final TextDecoder text;
  private final MissingCells na;
  private final boolean naIsNamed;
  private final char decimalMark;

  /** Whether any column is typed here. If none is, a scan of any columns finds every fault. */
  private final boolean types;

  /** For each record whose positions are characters, its wide ones. */
  private final @Nullable WideCharacters[] characters = new WideCharacters[FixedLines.BATCH];

  /** The cells of the current column that are not missing: their rows, and where they lie. */
  private final int[] rows = new int[FixedLines.BATCH];

  private final int[] starts = new int[FixedLines.BATCH];
  private final int[] ends = new int[FixedLines.BATCH];
  private int count;

  private final CellBatch cells = new CellBatch();
  private final Set<Integer> misfits = new HashSet<>();

  FixedCursor(
      FixedFile file,
      FixedLines lines,
      LineLengths lengths,
      List<PlainSpelling> spellings,
      ReadSettings settings) {
    this.file = file;
    this.lines = lines;
    this.lengths = lengths;
    this.spellings = spellings;
    fields = file.type().fields();
    text = new TextDecoder(file.body().charset());
    na = new MissingCells(settings, file.body().charset());
    naIsNamed = settings.has(ReadSetting.NA);
    decimalMark = settings.decimalPoint();
    types = spellings.stream().anyMatch(spelling -> spelling != PlainSpelling.TEXT);
  }

  @Override
  public int next(int most, SliceDecoder.ColumnSink sink) throws IOException {
    int size = read(most);
    if (size == 0) {
      return CellMisfit.unlessAny(misfits);
    }
    for (int column = 0; column < fields.size(); column++) {
      if (sink.wants(column) && !misfits.contains(column)) {
        try {
          decode(column, size, sink);
        } catch (CellMisfit late) {
          misfits.add(column);
        }
      }
    }
    return size;
  }

  /** Moves to the next batch of at most so many records, and returns how many it has. */
  int read(int most) throws IOException {
    int size = lines.read(most);
    for (int row = 0; row < size; row++) {
      characters[row] = lengths.check(lines, row, lines.endsOpen && row == size - 1);
      if (!types && !lines.ascii[row]) {
        checkEncoding(row);
      }
    }
    return size;
  }

  /** The cell of a batch of one record, or null if it is missing. */
  @Nullable String cell(int column) {
    gather(column, 0, 1);
    return count == 0 ? null : decoded(0, fields.get(column));
  }

  private void checkEncoding(int row) {
    for (int column = 0; column < fields.size(); column++) {
      gather(column, row, row + 1);
      if (count > 0) {
        decoded(0, fields.get(column));
      }
    }
  }

  private void decode(int column, int size, SliceDecoder.ColumnSink sink) {
    gather(column, 0, size);
    FixedField field = fields.get(column);
    PlainSpelling spelling = spellings.get(column);
    cells.clear();
    for (int row = 0, i = 0; row < size; row++) {
      if (i < count && rows[i] == row) {
        add(i++, field, spelling);
      } else {
        cells.addMissing();
      }
    }
    if (spelling != PlainSpelling.NOTHING) {
      sink.put(column, cells);
    }
  }

  private void gather(int column, int fromRow, int toRow) {
    FixedField field = fields.get(column);
    int from = field.place().start();
    int to = field.place().end();
    boolean isNumber = field.isNumber();
    boolean takesNa =
        naIsNamed
            || (spellings.get(column) != PlainSpelling.TEXT
                && spellings.get(column) != PlainSpelling.NOTHING);
    byte[] bytes = lines.bytes;
    int found = 0;
    for (int row = fromRow; row < toRow; row++) {
      WideCharacters wide = characters[row];
      int start = lines.starts[row] + (wide == null ? from : wide.offset(from));
      int end =
          Math.min(lines.starts[row] + (wide == null ? to : wide.offset(to)), lines.ends[row]);
      while (start < end && bytes[start] == ' ') {
        start++;
      }
      while (start < end && bytes[end - 1] == ' ') {
        end--;
      }
      // A lone point is how SAS, SPSS and Stata write a missing number.
      if (start < end
          && !(isNumber && end - start == 1 && bytes[start] == '.')
          && !(takesNa && na.include(bytes, start, end, false))) {
        rows[found] = row;
        starts[found] = start;
        ends[found++] = end;
      }
    }
    count = found;
  }

  private void add(int index, FixedField field, PlainSpelling spelling) {
    byte[] bytes = lines.bytes;
    int start = starts[index];
    int end = ends[index];
    if (spelling == PlainSpelling.TEXT && field.decimals() == 0) {
      check(text.add(bytes, start, end - start, cells), field);
    } else if (spelling == PlainSpelling.TEXT) {
      byte[] marked = decoded(index, field).getBytes(UTF_8);
      cells.addText(marked, 0, marked.length);
    } else if (spelling == PlainSpelling.INTEGER && field.isNumber()) {
      cells.addWhole(FixedNumbers.integer(bytes, start, end));
    } else if (spelling == PlainSpelling.DECIMAL_POINT && field.isNumber()) {
      cells.addReal(FixedNumbers.decimal(bytes, start, end, field.decimals()));
    } else {
      spelling.add(bytes, start, end, cells);
    }
  }

  /** A gathered cell, with its implied decimal mark written out. */
  private String decoded(int index, FixedField field) {
    TextDecoder.DecodedText cell =
        text.decode(lines.bytes, starts[index], ends[index] - starts[index]);
    check(cell.outcome(), field);
    return FixedNumbers.withMark(cell.string(), field.decimals(), decimalMark);
  }

  private void check(TextDecoder.Outcome outcome, FixedField field) {
    if (!outcome.isWhole()) {
      throw new FixedLines.LineFault(
          line ->
              UnreadableSource.encoding(
                  file.body().name(), field.name() + " on " + line, file.body().charset()));
    }
  }
}
