package dev.annals.internal.source.read.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.base.parquet.CellSpans;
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

  /** Where the cells of the current column lie. */
  private final CellSpans spans = new CellSpans(FixedLines.BATCH);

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
    return cell(column, 0);
  }

  private void checkEncoding(int row) {
    for (int column = 0; column < fields.size(); column++) {
      cell(column, row);
    }
  }

  private @Nullable String cell(int column, int row) {
    gather(column, row, row + 1);
    long span = spans.spans[row];
    return span == 0 ? null : decoded(span, fields.get(column));
  }

  private void decode(int column, int size, SliceDecoder.ColumnSink sink) {
    gather(column, 0, size);
    spans.within(lines.bytes, size);
    cells.clear();
    FixedField field = fields.get(column);
    PlainSpelling spelling = spellings.get(column);
    boolean isNumber = spelling == PlainSpelling.INTEGER || spelling == PlainSpelling.DECIMAL_POINT;
    if (spelling == PlainSpelling.TEXT ? field.decimals() > 0 : isNumber && field.isNumber()) {
      addDeclared(field, spelling);
    } else if (spelling == PlainSpelling.TEXT) {
      text.addAll(spans, cells, (row, outcome) -> check(outcome, field));
    } else if (!spelling.addAll(spans, cells)) {
      throw new CellMisfit();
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
      boolean isPresent =
          start < end
              && !(isNumber && end - start == 1 && bytes[start] == '.')
              && !(takesNa && na.include(bytes, start, end, false));
      spans.spans[row] = isPresent ? CellSpans.of(start, end - start) : 0;
    }
  }

  /** Adds the cells of a field that the layout calls a number. */
  private void addDeclared(FixedField field, PlainSpelling spelling) {
    for (int row = 0; row < spans.size; row++) {
      long span = spans.spans[row];
      int start = CellSpans.start(span);
      int end = start + CellSpans.length(span);
      if (span == 0) {
        cells.addMissing();
      } else if (spelling == PlainSpelling.INTEGER) {
        cells.addWhole(FixedNumbers.integer(spans.bytes, start, end));
      } else if (spelling == PlainSpelling.DECIMAL_POINT) {
        cells.addReal(FixedNumbers.decimal(spans.bytes, start, end, field.decimals()));
      } else {
        byte[] marked = decoded(span, field).getBytes(UTF_8);
        cells.addText(marked, 0, marked.length);
      }
    }
  }

  /** A cell, with its implied decimal mark written out. */
  private String decoded(long span, FixedField field) {
    TextDecoder.DecodedText cell =
        text.decode(lines.bytes, CellSpans.start(span), CellSpans.length(span));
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
