package dev.annals.internal.source.read.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.text.MissingCells;
import dev.annals.internal.source.read.text.PlainCells;
import dev.annals.internal.source.read.vector.SliceDecoder;
import dev.annals.internal.source.read.vector.TextDecoder;
import java.io.IOException;
import java.util.List;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** Cuts the cells from a batch of records, a column at a time. This is the hot loop. */
final class FixedCursor implements SliceDecoder.Cursor {
  private final FixedFile file;
  private final List<FixedField> fields;
  private final FixedLines lines;
  private final LineLengths lengths;
  private final List<ColumnStorage> storages;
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

  FixedCursor(
      FixedFile file,
      FixedLines lines,
      LineLengths lengths,
      List<ColumnStorage> storages,
      ReadSettings settings) {
    this.file = file;
    this.lines = lines;
    this.lengths = lengths;
    this.storages = storages;
    fields = file.type().fields();
    text = new TextDecoder(file.body().charset());
    na = new MissingCells(settings, file.body().charset());
    naIsNamed = settings.has(ReadSetting.NA);
    decimalMark = settings.decimalPoint();
    types = storages.stream().anyMatch(storage -> storage != ColumnStorage.TEXT);
  }

  @Override
  public int fill(SliceDecoder.Chunk chunk) throws IOException {
    int filled = 0;
    for (int size; (size = read(chunk.capacity() - filled)) > 0; filled += size) {
      for (int column = 0; column < fields.size(); column++) {
        DuckDBWritableVector vector = chunk.vector(column);
        if (vector != null) {
          fill(vector, column, filled, size);
        }
      }
    }
    return filled;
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
    text.recycle();
    return count == 0 ? null : new String(decoded(0, fields.get(column)), UTF_8);
  }

  private void checkEncoding(int row) {
    for (int column = 0; column < fields.size(); column++) {
      gather(column, row, row + 1);
      text.recycle();
      if (count > 0) {
        decoded(0, fields.get(column));
      }
    }
  }

  private void fill(DuckDBWritableVector vector, int column, int first, int size) {
    gather(column, 0, size);
    FixedField field = fields.get(column);
    switch (storages.get(column)) {
      case LONG -> fillIntegers(vector, first, field.isNumber());
      case DOUBLE -> fillDecimals(vector, first, field);
      case DATE -> fillDates(vector, first);
      default -> fillText(vector, first, size, field);
    }
  }

  private void gather(int column, int fromRow, int toRow) {
    FixedField field = fields.get(column);
    int from = field.place().start();
    int to = field.place().end();
    boolean isNumber = field.isNumber();
    boolean takesNa = naIsNamed || storages.get(column) != ColumnStorage.TEXT;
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

  private void fillIntegers(DuckDBWritableVector vector, int first, boolean declared) {
    byte[] bytes = lines.bytes;
    for (int i = 0; i < count; i++) {
      vector.setLong(
          first + rows[i],
          declared
              ? FixedNumbers.integer(bytes, starts[i], ends[i])
              : PlainCells.integer(bytes, starts[i], ends[i]));
    }
  }

  private void fillDecimals(DuckDBWritableVector vector, int first, FixedField field) {
    byte[] bytes = lines.bytes;
    boolean declared = field.isNumber();
    for (int i = 0; i < count; i++) {
      vector.setDouble(
          first + rows[i],
          declared
              ? FixedNumbers.decimal(bytes, starts[i], ends[i], field.decimals())
              : PlainCells.decimal(bytes, starts[i], ends[i]));
    }
  }

  private void fillDates(DuckDBWritableVector vector, int first) {
    for (int i = 0; i < count; i++) {
      vector.setInt(first + rows[i], PlainCells.date(lines.bytes, starts[i], ends[i]));
    }
  }

  private void fillText(DuckDBWritableVector vector, int first, int size, FixedField field) {
    byte[][] cells = new byte[size][];
    text.recycle();
    for (int i = 0; i < count; i++) {
      cells[rows[i]] = decoded(i, field);
    }
    vector.setStringUtf8Batch(first, cells);
  }

  /** A gathered cell as UTF-8, with its implied decimal mark written out. */
  private byte[] decoded(int index, FixedField field) {
    byte[] cell = text.exactly(lines.bytes, starts[index], ends[index]);
    if (cell == null
        || text.outcome() == TextDecoder.Outcome.CUT
        || text.outcome() == TextDecoder.Outcome.UNDECODABLE) {
      throw new FixedLines.LineFault(
          line ->
              UnreadableSource.encoding(
                  file.body().name(), field.name() + " on " + line, file.body().charset()));
    }
    return field.decimals() == 0
        ? cell
        : FixedNumbers.withMark(new String(cell, UTF_8), field.decimals(), decimalMark)
            .getBytes(UTF_8);
  }
}
