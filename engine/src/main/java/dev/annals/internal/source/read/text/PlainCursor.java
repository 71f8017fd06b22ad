package dev.annals.internal.source.read.text;

import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.source.read.vector.CellMisfit;
import dev.annals.internal.source.read.vector.SliceDecoder;
import dev.annals.internal.source.read.vector.TextDecoder;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;

/** Decodes the lines of a tidy file, a column at a time. This is the hot loop. */
final class PlainCursor implements SliceDecoder.Cursor {
  private final PlainLines lines;
  private final List<PlainSpelling> spellings;
  private final TextDecoder text;
  private final MissingCells na;
  private final IntConsumer metNa;
  private final CellBatch cells = new CellBatch();
  private final Set<Integer> misfits = new HashSet<>();
  private boolean hasNa;

  PlainCursor(
      PlainLines lines,
      List<PlainSpelling> spellings,
      TextDecoder text,
      MissingCells na,
      IntConsumer metNa) {
    this.lines = lines;
    this.spellings = spellings;
    this.text = text;
    this.na = na;
    this.metNa = metNa;
  }

  @Override
  public int next(int most, SliceDecoder.ColumnSink sink) throws IOException {
    int size = lines.read(most);
    if (size == 0) {
      return CellMisfit.unlessAny(misfits);
    }
    for (int column = 0; column < spellings.size(); column++) {
      if (sink.wants(column) && (misfits.isEmpty() || !misfits.contains(column))) {
        decode(column, size, sink);
      }
    }
    return size;
  }

  private void decode(int column, int size, SliceDecoder.ColumnSink sink) {
    PlainSpelling spelling = spellings.get(column);
    cells.clear();
    hasNa = false;
    if (spelling == PlainSpelling.TEXT) {
      addTexts(column, size);
    } else {
      try {
        addValues(column, size, spelling);
      } catch (CellMisfit late) {
        misfits.add(column);
        return;
      }
    }
    if (hasNa) {
      metNa.accept(column);
    }
    if (spelling != PlainSpelling.NOTHING) {
      sink.put(column, cells);
    }
  }

  private void addValues(int column, int size, PlainSpelling spelling) {
    byte[] bytes = lines.bytes;
    for (int width = spellings.size(), cell = column; cell < size * width; cell += width) {
      int start = start(cell);
      int end = lines.ends[cell];
      if (start == end || isNa(bytes, start, end, cell)) {
        cells.addMissing();
      } else {
        spelling.add(bytes, start, end, cells);
      }
    }
  }

  private void addTexts(int column, int size) {
    byte[] bytes = lines.bytes;
    for (int width = spellings.size(), cell = column; cell < size * width; cell += width) {
      int start = start(cell);
      int end = lines.ends[cell];
      if (start == end || isNa(bytes, start, end, cell)) {
        cells.addMissing();
      } else if (!text.add(bytes, start, end - start, cells).isWhole()) {
        throw new CellMisfit();
      }
    }
  }

  private int start(int cell) {
    return lines.starts[cell] & ~PlainLines.QUOTED;
  }

  private boolean isNa(byte[] bytes, int start, int end, int cell) {
    if (na.include(bytes, start, end, lines.starts[cell] != start)) {
      hasNa = true;
      return true;
    }
    return false;
  }
}
