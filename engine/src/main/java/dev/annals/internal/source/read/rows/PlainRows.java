package dev.annals.internal.source.read.rows;

import dev.annals.internal.base.message.UnreadableSource;
import java.io.IOException;
import java.util.function.Function;
import java.util.stream.LongStream;

/** Rows that lie one after another, uncompressed. */
public abstract class PlainRows implements RowSource {
  private final RandomAccessBytes file;
  private final long end;
  private long position;

  /** Some whole rows of a file. */
  public record Span(RandomAccessBytes file, long start, long end) {}

  protected PlainRows(Span span) {
    this.file = span.file();
    this.position = span.start();
    this.end = span.end();
  }

  /** Refuses a file that ends before its rows do. */
  public static RowFile.Divider divider(
      RandomAccessBytes file,
      long start,
      long rows,
      int rowLength,
      Function<Span, RowSource> source) {
    long present = (file.size() - start) / rowLength;
    if (rows < 0 || rows > present) {
      throw UnreadableSource.cutShort(present, rows, "row");
    }
    return rowsEach ->
        LongStream.iterate(0, first -> first == 0 || first < rows, first -> first + rowsEach)
            .mapToObj(
                first ->
                    new Span(
                        file,
                        start + first * rowLength,
                        start + Math.min(rows, first + rowsEach) * rowLength))
            .map(span -> new RowFile.Stretch(span.end() - span.start(), () -> source.apply(span)))
            .toList();
  }

  @Override
  public final boolean read(RowBatch batch, int most) throws IOException {
    batch.size = (int) Math.min(Math.min(most, batch.capacity), (end - position) / batch.rowLength);
    int length = batch.size * batch.rowLength;
    file.read(position, batch.bytes, 0, length);
    position += length;
    return batch.size > 0;
  }
}
