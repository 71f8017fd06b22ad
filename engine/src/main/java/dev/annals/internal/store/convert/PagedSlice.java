package dev.annals.internal.store.convert;

import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.base.parquet.EncodedChunk;
import dev.annals.internal.base.parquet.ParquetDraft;
import dev.annals.internal.base.parquet.RowGroupEncoder;
import dev.annals.internal.source.read.vector.SliceDecoder;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A slice whose row groups are in a draft.
 *
 * @param layouts the layout in which each of its groups was written
 * @param filled the decoder's columns that had any cell
 */
record PagedSlice(ParquetDraft draft, int firstGroup, List<PageLayout> layouts, BitSet filled) {
  /**
   * One row group of a slice. Nearly every slice has just one.
   *
   * @param rest makes the next, if there may be one
   */
  record GroupStep(RowGroupEncoder.EncodedGroup group, @Nullable Callable<GroupStep> rest) {}

  /** Decodes a slice's first row group. */
  static GroupStep decode(PageLayout layout, int slice) throws IOException {
    return decode(layout, layout.decoder().open(slice));
  }

  /** Whether its pages can stay as they are in a file of this layout. */
  boolean canBeCopiedTo(PageLayout layout) {
    return layouts.stream().allMatch(own -> own.storesAlike(layout, filled.stream()));
  }

  /** Reads back one of its row groups, without the chunks that were made up for it. */
  GroupStep copy(int index) throws IOException {
    if (layouts.isEmpty()) {
      return new GroupStep(new RowGroupEncoder.EncodedGroup(0, Map.of()), null);
    }
    PageLayout layout = layouts.get(index);
    Map<Integer, EncodedChunk> chunks = new HashMap<>();
    for (int place = 0; place < layout.decoded().size(); place++) {
      int column = layout.decoded().get(place);
      if (filled.get(column)) {
        ColumnStorage storage = layout.decoder().storages().get(column);
        chunks.put(column, draft.read(firstGroup + index, place, storage));
      }
    }
    return new GroupStep(
        new RowGroupEncoder.EncodedGroup(draft.rows(firstGroup + index), chunks),
        index + 1 < layouts.size() ? () -> copy(index + 1) : null);
  }

  private static GroupStep decode(PageLayout layout, SliceDecoder.Cursor cursor)
      throws IOException {
    BitSet wanted = new BitSet();
    layout.decoded().forEach(wanted::set);
    try (RowGroupEncoder encoder = new RowGroupEncoder(layout.decoder().storages())) {
      SliceDecoder.ColumnSink sink =
          new SliceDecoder.ColumnSink() {
            @Override
            public boolean wants(int column) {
              return wanted.get(column);
            }

            @Override
            public void put(int column, CellBatch cells) {
              encoder.put(column, cells);
            }
          };
      for (int rows; (rows = cursor.next(CellBatch.CAPACITY, sink)) > 0; ) {
        encoder.endBatch(rows);
        if (encoder.isFull()) {
          return new GroupStep(encoder.finish(), () -> decode(layout, cursor));
        }
      }
      return new GroupStep(encoder.finish(), null);
    }
  }
}
