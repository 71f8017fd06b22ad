package dev.annals.internal.source.read.text;

import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.base.parquet.CellSpans;
import dev.annals.internal.source.read.vector.CellMisfit;
import dev.annals.internal.source.read.vector.SliceDecoder;
import dev.annals.internal.source.read.vector.TextDecoder;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Decodes the lines of a tidy file, a column at a time. */
final class PlainCursor implements SliceDecoder.Cursor {
  private final PlainLines lines;
  private final List<PlainSpelling> spellings;
  private final TextDecoder text;
  private final CellBatch cells = new CellBatch();
  private final Set<Integer> misfits = new HashSet<>();

  PlainCursor(PlainLines lines, List<PlainSpelling> spellings, TextDecoder text) {
    this.lines = lines;
    this.spellings = spellings;
    this.text = text;
  }

  @Override
  public int next(int most, SliceDecoder.ColumnSink sink) throws IOException {
    int size = lines.read(most);
    if (size == 0) {
      return CellMisfit.unlessAny(misfits);
    }
    for (int column = 0; column < spellings.size(); column++) {
      if (sink.wants(column) && !misfits.contains(column) && decode(column, size)) {
        sink.put(column, cells);
      }
    }
    return size;
  }

  /** Returns whether the column has cells to hand over. */
  private boolean decode(int column, int size) {
    PlainSpelling spelling = spellings.get(column);
    CellSpans spans = lines.columns[column].within(lines.bytes, size);
    if (spelling == PlainSpelling.TEXT) {
      text.addAll(spans, cells.clear(), (row, outcome) -> PlainCells.check(outcome.isWhole()));
    } else if (!spelling.addAll(spans, cells.clear())) {
      misfits.add(column);
      return false;
    }
    return spelling != PlainSpelling.NOTHING;
  }
}
