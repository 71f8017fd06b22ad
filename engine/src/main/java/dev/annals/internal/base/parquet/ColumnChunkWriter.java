package dev.annals.internal.base.parquet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one column of one row group as pages. Its values are indexes into a dictionary until that
 * overflows, and plain from there on. Both are encodings that the oldest readers know.
 */
final class ColumnChunkWriter {
  private static final int PAGE_VALUES = 1 << 15;
  private static final int PAGE_BYTES = 1 << 17;

  /** The most that the values of a dictionary may take when they are written out after all. */
  private static final int UNFOLDED_BYTES = 1 << 21;

  private final ColumnStorage storage;
  private final PageCompressor compressor;
  private final ValueBounds bounds;
  private final List<PageCompressor.Page> pages = new ArrayList<>();

  /** Null once no page needs it. */
  private @Nullable ColumnDictionary dictionary;

  private boolean isPlain;
  private long rows;
  private long missing;
  private long finishedBytes;

  /** The open page: its rows that have a value, and those values, either plain or as indexes. */
  private final BitSet present = new BitSet();

  private final PageBuffer plain = new PageBuffer();
  private char[] indexes = {};
  private int pageRows;
  private int pageValues;

  /** Writes one of so many columns. */
  ColumnChunkWriter(ColumnStorage storage, PageCompressor compressor, int columns) {
    this.storage = storage;
    this.compressor = compressor;
    bounds = new ValueBounds(storage);
    isPlain = storage == ColumnStorage.BOOLEAN;
    dictionary = isPlain ? null : new ColumnDictionary(storage, bounds, columns);
  }

  /** About how many bytes the column has so far, before compression. */
  long bytes() {
    return finishedBytes
        + plain.size
        + (long) Character.BYTES * indexes.length
        + (dictionary == null ? 0 : dictionary.page.size);
  }

  /** Adds missing cells until the column has so many rows. */
  void padTo(long allRows) {
    pageRows += Math.toIntExact(allRows - rows);
    missing += allRows - rows;
    rows = allRows;
  }

  void add(CellBatch cells) {
    if (pageValues >= PAGE_VALUES || plain.size >= PAGE_BYTES) {
      finishPage();
    }
    if (dictionary != null && !isPlain) {
      reserveIndexes(cells.count);
      if (!dictionary.encode(cells, indexes, pageValues)) {
        turnPlain(dictionary);
      }
    }
    if (isPlain) {
      addPlain(cells);
    }
    int first = pageRows;
    count(cells.rows(), cells.count);
    for (int i = 0; i < cells.missing; i++) {
      present.clear(first + cells.missingRows[i]);
    }
  }

  /** Fills a column that is still empty with so many copies of one text. */
  void repeat(byte[] utf8, int times) {
    CellBatch one = new CellBatch();
    one.addText(utf8, 0, utf8.length);
    add(one);
    reserveIndexes(times);
    count(times - 1, times - 1);
  }

  EncodedChunk finish() {
    // A dictionary in which most values occur once saves nothing.
    if (dictionary != null
        && !isPlain
        && pages.isEmpty()
        && (pageValues == 0 || 2 * dictionary.size() > pageValues)) {
      turnPlain(dictionary);
    }
    if (pageRows > 0) {
      finishPage();
    }
    Statistics statistics = new Statistics().setNull_count(missing);
    bounds.addTo(statistics);
    if (dictionary != null && !isPlain) {
      statistics.setDistinct_count(dictionary.size());
    }
    ColumnMetaData metadata =
        new ColumnMetaData()
            .setType(storage.physicalType())
            .setCodec(CompressionCodec.ZSTD)
            .setEncodings(List.of(Encoding.PLAIN, Encoding.RLE))
            .setNum_values(rows)
            .setData_page_offset(0)
            .setStatistics(statistics);
    if (dictionary != null) {
      DictionaryPageHeader header = new DictionaryPageHeader(dictionary.size(), Encoding.PLAIN);
      pages.add(
          0,
          compressor.compress(dictionary.page, new PageHeader().setDictionary_page_header(header)));
      metadata
          .setEncodings(List.of(Encoding.PLAIN, Encoding.RLE, Encoding.RLE_DICTIONARY))
          .setDictionary_page_offset(0)
          .setData_page_offset(pages.get(0).bytes().length);
    }
    metadata
        .setTotal_compressed_size(pages.stream().mapToLong(page -> page.bytes().length).sum())
        .setTotal_uncompressed_size(
            pages.stream().mapToLong(PageCompressor.Page::expandedSize).sum());
    return new EncodedChunk(
        storage, metadata, pages.stream().map(PageCompressor.Page::bytes).toList());
  }

  private void count(int moreRows, int moreValues) {
    present.set(pageRows, pageRows + moreRows);
    pageRows += moreRows;
    pageValues += moreValues;
    rows += moreRows;
    missing += moreRows - moreValues;
  }

  private void reserveIndexes(int more) {
    int needed = pageValues + more + PageBuffer.GROUP;
    if (needed > indexes.length) {
      indexes = Arrays.copyOf(indexes, Math.max(needed, indexes.length * 3 / 2));
    }
  }

  /** Drops the dictionary if its values so far fit one plain page. Otherwise they keep it. */
  private void turnPlain(ColumnDictionary used) {
    if (pages.isEmpty() && used.plainBytes(indexes, pageValues) <= UNFOLDED_BYTES) {
      used.addPlain(indexes, pageValues, plain);
      dictionary = null;
    } else if (pageRows > 0) {
      finishPage();
    }
    isPlain = true;
    indexes = new char[0];
  }

  private void addPlain(CellBatch cells) {
    bounds.include(cells, 0, cells.count);
    switch (storage) {
      case TEXT -> plain.add(cells.texts().bytes, 0, cells.texts().size);
      case BOOLEAN -> {
        reserveIndexes(cells.count);
        for (int i = 0; i < cells.count; i++) {
          indexes[pageValues + i] = (char) cells.values[i];
        }
      }
      default -> plain.addPlain(storage, cells.values, 0, cells.count);
    }
  }

  private void finishPage() {
    PageBuffer page = compressor.draft;
    page.size = 0;
    addLevels(page);
    if (dictionary != null && !isPlain) {
      addIndexes(page, dictionary.size());
    } else if (storage == ColumnStorage.BOOLEAN) {
      page.addPacked(indexes, pageValues, 1);
    } else {
      page.add(plain.bytes, 0, plain.size);
    }
    DataPageHeader header =
        new DataPageHeader(
            pageRows,
            isPlain ? Encoding.PLAIN : Encoding.RLE_DICTIONARY,
            Encoding.RLE,
            Encoding.RLE);
    pages.add(compressor.compress(page, new PageHeader().setData_page_header(header)));
    finishedBytes += page.size;
    present.clear();
    plain.size = 0;
    pageRows = 0;
    pageValues = 0;
  }

  /** Adds a bit for each row, which says whether it has a value, after the length of those bits. */
  private void addLevels(PageBuffer page) {
    PageBuffer levels = new PageBuffer();
    if (pageValues == 0 || pageValues == pageRows) {
      levels.addRepeated(pageValues == 0 ? 0 : 1, pageRows, 1);
    } else {
      int length = PageBuffer.groups(pageRows);
      levels.startPacked(pageRows);
      levels.add(Arrays.copyOf(present.toByteArray(), length), 0, length);
    }
    page.add(levels.size, Integer.BYTES);
    page.add(levels.bytes, 0, levels.size);
  }

  /** Runs of one index are left to the compression, unless there is only one entry. */
  private void addIndexes(PageBuffer page, int entries) {
    int bitWidth = Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(entries - 1));
    page.add(bitWidth, 1);
    if (pageValues > 0 && entries == 1) {
      page.addRepeated(0, pageValues, bitWidth);
    } else if (pageValues > 0) {
      page.startPacked(pageValues);
      page.addPacked(indexes, pageValues, bitWidth);
    }
  }
}
