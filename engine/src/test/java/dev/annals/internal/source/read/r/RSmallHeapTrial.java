package dev.annals.internal.source.read.r;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import dev.annals.internal.source.read.rows.RowBatch;
import dev.annals.internal.source.read.rows.RowColumn;
import dev.annals.internal.source.read.rows.RowFile;
import dev.annals.internal.source.read.rows.RowSource;
import dev.annals.internal.source.read.rows.TextColumn;
import dev.annals.internal.source.read.vector.TextDecoder;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads files that exceed the heap or a limit, and prints what came of each. */
public final class RSmallHeapTrial {
  private static final int LIST = 19;

  private RSmallHeapTrial() {}

  private interface Content {
    void write(RStreamWriter out) throws IOException;
  }

  public static void main(String[] arguments) throws IOException {
    Path file = Path.of(arguments[0]);
    read(
        file,
        out ->
            out.frame(
                400_000,
                row -> ("a name that is long enough to fill the heap " + row).getBytes(UTF_8)));
    read(file, out -> repeat(out, 100_000, LIST, 1));
    read(
        file,
        out -> {
          out.integers(LIST, 10);
          for (int i = 0; i < 10; i++) {
            out.integers(LIST, 100_000);
            repeat(out, 100_000, 13, 0);
          }
        });
    read(file, out -> out.integers(16, Integer.MAX_VALUE, 9, Integer.MAX_VALUE));
  }

  private static void repeat(RStreamWriter out, int times, int... values) throws IOException {
    for (int i = 0; i < times; i++) {
      out.integers(values);
    }
  }

  private static void read(Path file, Content content) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      content.write(new RStreamWriter(out));
    }
    try (FileChannel channel = FileChannel.open(file)) {
      SourceInput input = new SourceInput(file, "t.rds", List.of());
      RowFile frame =
          new RDataFormat().describe(input, RandomAccessBytes.of(channel), ReadSettings.DEFAULT);
      System.out.println(countRows(frame) + " rows");
    } catch (UnreadableSource refused) {
      System.out.println(refused.getMessage());
    }
  }

  private static long countRows(RowFile frame) throws IOException {
    RowSource source = frame.divider().divide(Integer.MAX_VALUE).get(0).rows().get();
    RowBatch batch = new RowBatch(1, 1);
    TextColumn texts =
        new TextColumn(new TextDecoder(UTF_8), new CellBatch(), (row, outcome) -> {});

    long rows = 0;
    for (; source.read(batch, batch.capacity); rows += batch.size) {
      for (RowColumn column : frame.columns()) {
        texts.cells.clear();
        source.texts(batch, column, texts);
      }
    }

    return rows;
  }
}
