package dev.annals.internal.source.read.rows;

import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.base.parquet.CellSpans;
import dev.annals.internal.source.read.vector.TextDecoder;

/** Takes the padded text of one column's cells in a batch, and decodes it. */
public final class TextColumn {
  /** Where the decoded cells go. Text that is UTF-8 already may be added here. */
  public final CellBatch cells;

  private final TextDecoder decoder;
  private final TextDecoder.OutcomeListener listener;
  private final CellSpans spans = new CellSpans(CellBatch.CAPACITY);

  public TextColumn(TextDecoder decoder, CellBatch cells, TextDecoder.OutcomeListener listener) {
    this.decoder = decoder;
    this.cells = cells;
    this.listener = listener;
  }

  /** Adds the column's cells, each of which fills its width. */
  public void addAll(RowBatch batch, RowColumn column) {
    byte[] bytes = batch.bytes;
    int width = column.width();
    for (int row = 0, start = column.offset(); row < batch.size; row++, start += batch.rowLength) {
      spans.spans[row] = CellSpans.of(start, TextDecoder.unpadded(bytes, start, width));
    }
    decoder.addAll(spans.within(bytes, batch.size), cells, listener);
  }

  /** Adds the column's cells, each of which ends at its first zero. Anything may follow that. */
  public void addAllTerminated(RowBatch batch, RowColumn column) {
    byte[] bytes = batch.bytes;
    int width = column.width();
    for (int row = 0, start = column.offset(); row < batch.size; row++, start += batch.rowLength) {
      spans.spans[row] = CellSpans.of(start, TextDecoder.terminated(bytes, start, width));
    }

    decoder.addAll(spans.within(bytes, batch.size), cells, listener);
  }

  /** Adds the next cell, which lies outside the batch. */
  public void add(byte[] padded, int width) {
    decoder.add(padded, 0, TextDecoder.unpadded(padded, 0, width), cells, listener);
  }
}
