package dev.annals.internal.source.read.sas;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.source.read.rows.MissingValues;
import dev.annals.internal.source.read.rows.RowBatch;
import dev.annals.internal.source.read.rows.RowColumn;
import dev.annals.internal.source.read.rows.RowSource;
import java.io.IOException;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Walks the live rows of a range of pages, in order. */
final class SasRowCursor implements RowSource {
  private static final int TAG_SHIFT = 40;
  private final SasFile file;
  private final SasPageReader pages;
  private final long endPage;
  private final int rowLength;
  private final SasCompression compression;
  private @Nullable SasPageReader elsewhere;

  private @Nullable SasPage page;
  private long nextPage;
  private int pointer;
  private int packedRow;
  private int packedStart;

  SasRowCursor(SasFile file, long firstPage, long endPage) {
    this.file = file;
    this.pages = new SasPageReader(file.bytes(), file.header());
    this.nextPage = firstPage;
    this.endPage = endPage;
    this.rowLength = file.rowLength();
    this.compression =
        file.metadata().hasBinaryCompression()
            ? RossCompression::expand
            : RunLengthCompression::expand;
  }

  @Override
  public boolean read(RowBatch batch, int most) throws IOException {
    int wanted = Math.min(most, batch.capacity);
    batch.size = 0;
    while (batch.size < wanted) {
      if (page != null && pointer < page.pointers()) {
        batch.size += readPointer(page, pointer++, batch) ? 1 : 0;
      } else if (page != null && packedRow < page.packedRows()) {
        readPacked(page, batch, wanted);
      } else if (nextPage < endPage) {
        turnPage();
      } else {
        break;
      }
    }
    return batch.size > 0;
  }

  /** A number shorter than 8 bytes is a double without its lowest bytes. */
  @Override
  public void numbers(RowBatch batch, RowColumn column) {
    boolean bigEndian = file.header().order() == ByteOrder.BIG_ENDIAN;
    for (int row = 0; row < batch.size; row++) {
      long bits = batch.highBits(row, column, bigEndian);
      double value = Double.longBitsToDouble(bits);
      batch.numbers[row] = Double.isNaN(value) ? missing(bits) : value;
    }
  }

  /**
   * The third byte of a missing value is the complement of either its letter or its place in the
   * order {@code _ . A B … Z}.
   */
  static double missing(long bits) {
    int tag = (int) (~bits >>> TAG_SHIFT) & 0xFF;
    return MissingValues.of(tag == 0 ? '_' : tag >= 'A' ? tag : tag - 2 + 'A');
  }

  private void turnPage() throws IOException {
    pointer = nextPage == file.metadata().firstRowPage ? file.metadata().firstRowPointer : 0;
    page = pages.get(nextPage++);
    packedRow = 0;
    packedStart = page.packedRows() > 0 ? page.packedStart(rowLength) : 0;
  }

  private void readPacked(SasPage from, RowBatch batch, int wanted) {
    int count =
        from.hasDeleted() ? 1 : Math.min(wanted - batch.size, from.packedRows() - packedRow);
    if (!from.hasDeleted()
        || !from.isDeleted(packedRow, packedStart + from.packedRows() * rowLength)) {
      System.arraycopy(
          from.array(),
          packedStart + packedRow * rowLength,
          batch.bytes,
          batch.size * rowLength,
          count * rowLength);
      batch.size += count;
    }
    packedRow += count;
  }

  private boolean readPointer(SasPage from, int at, RowBatch batch) throws IOException {
    int flags = from.flags(at);
    if (flags == SasPage.FORWARD) {
      return readMoved(from, from.offset(at) - 1, from.length(at) - 1, batch);
    }
    if ((flags & (SasPage.IGNORED | SasPage.MOVED | SasPage.STALE)) != 0 || from.length(at) == 0) {
      return false;
    }
    if (flags == 0 && (from.length(at) != rowLength || isAmendedMetadata(from, at))) {
      return false;
    }
    copy(from, at, batch);
    return true;
  }

  private boolean isAmendedMetadata(SasPage from, int at) {
    return from.isAmendment() && SasSubheader.of(from.subheader(at), file.header()).isPresent();
  }

  private boolean readMoved(SasPage from, long pageIndex, long at, RowBatch batch)
      throws IOException {
    if (elsewhere == null) {
      elsewhere = new SasPageReader(file.bytes(), file.header());
    }
    SasPage target =
        pageIndex >= 0 && pageIndex < file.header().pageCount() ? elsewhere.get(pageIndex) : null;
    if (target == null
        || at < 0
        || at >= target.pointers()
        || (target.flags((int) at) & SasPage.FORWARD) != SasPage.MOVED) {
      throw from.damaged("a row that was moved is not where it points");
    }
    copy(target, (int) at, batch);
    return true;
  }

  private void copy(SasPage from, int at, RowBatch batch) {
    int start = from.start(at);
    int length = (int) from.length(at);
    int to = batch.size * rowLength;
    boolean compressed = (from.flags(at) & SasPage.COMPRESSED) != 0;
    if (compressed
        && compression.expand(
            from.array(), start, start + length, batch.bytes, to, to + rowLength)) {
      return;
    }
    if (length != rowLength || compressed) {
      throw from.damaged("a row does not expand to its " + Phrases.count(rowLength, "byte"));
    }
    System.arraycopy(from.array(), start, batch.bytes, to, rowLength);
  }
}
