package dev.annals.internal.source.read.arrow;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import dev.annals.internal.source.read.vector.SliceDecoder;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Decodes some batches. It holds the wanted columns of one batch, and their dictionaries. */
final class ArrowBatchCursor implements SliceDecoder.Cursor, AutoCloseable {
  /**
   * A file's bytes and columns.
   *
   * @param starts the layout of the columns before each one
   */
  record ArrowTable(RandomAccessBytes bytes, List<Field> fields, List<ArrowLayout> starts) {}

  /** Of long rows, fewer are decoded at a time. */
  private static final long MOST_BYTES = 16L << 20;

  private final ArrowTable table;
  private final Iterator<ArrowMessages.RowsMessage> batches;
  private final Consumer<UserNotice> warn;
  private final Map<Integer, ArrowCells> columns = new HashMap<>();
  private final Map<Long, ArrowCells> dictionaries = new HashMap<>();
  private final List<ArrowBatchLoader> dictionaryLoaders = new ArrayList<>();
  private final CellBatch decoded = new CellBatch();
  private ArrowMessages.RowsMessage batch = new ArrowMessages.RowsMessage(0, 0, 0, 0, Map.of());
  private @Nullable ArrowBatchLoader loader;
  private int row;

  /** About how many bytes a row takes from the dictionaries. */
  private long entryBytes;

  ArrowBatchCursor(
      ArrowTable table, List<ArrowMessages.RowsMessage> batches, Consumer<UserNotice> warn) {
    this.table = table;
    this.batches = batches.iterator();
    this.warn = warn;
  }

  /** Returns the refusal for whatever Arrow's library threw at a file. */
  static UnreadableSource refusal(Exception failure) {
    if (failure instanceof OutOfMemoryException) {
      return new UnreadableSource(
          "a batch of its rows takes more than the 4 GiB that Annals reads at once. Write the file"
              + " again in smaller batches");
    }
    return failure instanceof UnreadableSource known ? known : ArrowMessages.damaged();
  }

  /** After the file's columns comes one with the row's number, from 0. */
  @Override
  public int next(int most, SliceDecoder.ColumnSink sink) throws IOException {
    while (row == batch.rows()) {
      if (!nextBatch()) {
        return 0;
      }
    }
    int count = (int) Math.min(Math.min(most, batch.rows() - row), fittingRows(sink));
    for (int i = 0; i <= table.fields().size(); i++) {
      if (sink.wants(i)) {
        sink.put(
            i,
            decode(
                i < table.fields().size() ? column(i) : index -> batch.firstRow() + index, count));
      }
    }

    row += count;
    return count;
  }

  @Override
  public void close() {
    closeBatch();
    closeDictionaries();
  }

  /** Loads the wanted columns, since only then is the size of compressed ones known. */
  private long fittingRows(SliceDecoder.ColumnSink sink) throws IOException {
    for (int i = 0; i < table.fields().size(); i++) {
      if (sink.wants(i)) {
        column(i);
      }
    }
    long bytesPerRow = requireNonNull(loader).bytesPerRow();
    return Math.max(1, MOST_BYTES / (bytesPerRow + entryBytes + 1));
  }

  private CellBatch decode(ArrowCells cells, int count) {
    decoded.clear();
    for (int i = 0; i < count; i++) {
      Object cell = cells.at(row + i);
      if (cell instanceof Long whole) {
        decoded.addWhole(whole);
      } else if (cell instanceof Double number) {
        decoded.addReal(number);
      } else if (cell == null) {
        decoded.addMissing();
      } else {
        byte[] text = ArrowCells.text(cell);
        decoded.addText(text, 0, text.length);
      }
    }
    return decoded;
  }

  private boolean nextBatch() throws IOException {
    closeBatch();
    if (!batches.hasNext()) {
      closeDictionaries();
      return false;
    }
    ArrowMessages.RowsMessage next = batches.next();
    if (!next.dictionaries().equals(batch.dictionaries())) {
      closeDictionaries();
    }
    batch = next;
    row = 0;
    loader = new ArrowBatchLoader(table.bytes(), batch.position());
    return true;
  }

  private ArrowCells column(int index) throws IOException {
    ArrowCells cells = columns.get(index);
    if (cells == null) {
      Field field = table.fields().get(index);
      cells =
          cells(
              field,
              requireNonNull(loader).load(ArrowLayout.plain(field), table.starts().get(index)));
      columns.put(index, cells);
    }
    return cells;
  }

  private ArrowCells cells(Field field, FieldVector vector) throws IOException {
    return new ArrowCellReaders(String.valueOf(field.getName()), this::dictionary, warn)
        .of(field, vector);
  }

  private ArrowCells dictionary(Field encoded) throws IOException {
    long id = encoded.getDictionary().getId();
    ArrowCells known = dictionaries.get(id);
    if (known != null) {
      return known;
    }
    Deque<Long> positions = new ArrayDeque<>();
    for (ArrowMessages.DictionaryPiece piece = batch.dictionaries().get(id);
        piece != null;
        piece = piece.earlier) {
      positions.addFirst(piece.position);
    }
    Field values = ArrowLayout.values(encoded);
    NavigableMap<Integer, ArrowCells> byFirstCode = new TreeMap<>();
    int count = 0;
    long longest = 0;
    for (long position : positions) {
      ArrowBatchLoader piece = new ArrowBatchLoader(table.bytes(), position);
      dictionaryLoaders.add(piece);
      FieldVector vector = piece.load(ArrowLayout.plain(values), ArrowLayout.NONE);
      byFirstCode.put(count, cells(values, vector));
      count += vector.getValueCount();
      longest = Math.max(longest, piece.bytesPerRow());
    }
    entryBytes += longest;
    ArrowCells all =
        byFirstCode.size() == 1
            ? byFirstCode.firstEntry().getValue()
            : code -> {
              Map.Entry<Integer, ArrowCells> piece = requireNonNull(byFirstCode.floorEntry(code));
              return piece.getValue().at(code - piece.getKey());
            };
    dictionaries.put(id, all);
    return all;
  }

  private void closeBatch() {
    columns.clear();
    if (loader != null) {
      loader.close();
      loader = null;
    }
  }

  private void closeDictionaries() {
    dictionaries.clear();
    entryBytes = 0;
    dictionaryLoaders.forEach(ArrowBatchLoader::close);
    dictionaryLoaders.clear();
  }
}
