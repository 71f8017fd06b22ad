package dev.annals.internal.source.read.text;

import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.base.parquet.LongRows;
import dev.annals.internal.base.parquet.ParquetWriter;
import dev.annals.internal.source.read.CellOrigin;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import dev.annals.internal.source.read.vector.CellMisfit;
import dev.annals.internal.source.read.vector.SliceDecoder;
import dev.annals.internal.source.read.vector.TextDecoder;
import dev.annals.internal.source.read.vector.VectorScans;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jooq.Cursor;

/**
 * A tidy text file as slices that are decoded side by side, with each cell checked as it is read.
 * At the first line that is not tidy, DuckDB reads the file.
 */
final class PlainScan implements Closeable {
  private final TextFile file;
  private final TextLayout layout;
  private final ReadContext context;
  private final MissingCells na;
  private final Set<Integer> metNa = ConcurrentHashMap.newKeySet();
  private final FileChannel channel;
  private final RandomAccessBytes bytes;
  private final List<VectorScans.Offer> offers = new ArrayList<>();
  private final int sliceRows;

  /** Where each slice ends. It has the rows that begin before that. */
  private final List<Long> ends;

  PlainScan(TextFile file, TextLayout layout, ReadSettings settings, ReadContext context)
      throws IOException {
    this.file = file;
    this.layout = layout;
    this.context = context;
    na = new MissingCells(settings, file.charset());
    int width = layout.names().size();
    long rowBytes = layout.charactersPerRow();
    sliceRows = LongRows.groupRows(ParquetWriter.sliceRows(width, rowBytes), width, rowBytes);
    long sliceBytes = sliceRows * (rowBytes + 1);
    channel = FileChannel.open(file.path());
    bytes = RandomAccessBytes.of(channel, file.end());
    try {
      ends =
          layout.maySpanLines()
              ? RowEnds.ofSlices(bytes, layout, sliceBytes)
              : evenEnds(sliceBytes);
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  /**
   * Whether a file's delimiters and line ends are the bytes that they are in ASCII, and no others.
   */
  static boolean suits(TextFile file, TextLayout layout) {
    return TextBody.isBytewise(file.charset())
        && file.grid() == null
        && file.quotes()
        && layout.isPlain()
        && layout.names().size() > 1;
  }

  /** Reads each of the layout's columns in this spelling, unless the file is known to be untidy. */
  Optional<CellOrigin.DecodedRows> decode(List<PlainSpelling> spellings) {
    if (ends.isEmpty()) {
      return Optional.empty();
    }
    SliceDecoder decoder = new PlainDecoder(spellings);
    offers.add(context.scans().offer(decoder));
    return Optional.of(
        new CellOrigin.DecodedRows(decoder, RowSlice.of(offers.get(offers.size() - 1), sliceRows)));
  }

  /** Whether the rows decoded so far had a missing cell in the column, other than an empty one. */
  boolean hasMetNa(int column) {
    return metNa.contains(column);
  }

  @Override
  public void close() throws IOException {
    offers.forEach(VectorScans.Offer::close);
    channel.close();
  }

  /** The last slice takes what is left, if that is less than half a slice. */
  private List<Long> evenEnds(long sliceBytes) {
    List<Long> even = new ArrayList<>();
    for (long end = sliceBytes; bytes.size() - end >= (sliceBytes + 1) / 2; end += sliceBytes) {
      even.add(end);
    }
    even.add(bytes.size());
    return even;
  }

  private long start(int slice) {
    return slice == 0 ? 0 : ends.get(slice - 1);
  }

  private long firstRow() throws IOException {
    ByteCursor in = new ByteCursor(bytes, ByteOrder.nativeOrder());
    for (long line = 0, previous = 0; line < layout.lastLineAbove() && in.remaining() > 0; ) {
      int next = in.u8();
      if (previous == '\r' && next != '\n') {
        throw new CellMisfit();
      }
      line += next == '\n' ? 1 : 0;
      previous = next;
    }
    return in.position();
  }

  private final class PlainDecoder implements SliceDecoder {
    private final List<PlainSpelling> spellings;
    private final List<ColumnStorage> storages;

    PlainDecoder(List<PlainSpelling> spellings) {
      this.spellings = spellings;
      storages = spellings.stream().map(spelling -> spelling.storage).toList();
    }

    @Override
    public List<ColumnStorage> storages() {
      return storages;
    }

    @Override
    public List<Long> sliceBytes() {
      return IntStream.range(0, ends.size()).mapToObj(i -> ends.get(i) - start(i)).toList();
    }

    @Override
    public Cursor open(int slice) throws IOException {
      long first = Math.max(firstRow(), start(slice));
      PlainLines lines = new PlainLines(bytes, first, ends.get(slice), layout, na, metNa::add);
      return new PlainCursor(lines, spellings, new TextDecoder(file.charset()));
    }
  }
}
