package dev.annals.internal.source.read.sas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.source.read.rows.RandomAccessBytes;
import dev.annals.internal.source.read.rows.RowBatch;
import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SasRowCursorTest {
  @TempDir Path folder;

  @Test
  @DisabledOnOs(value = OS.MAC, disabledReason = "its file system fills the holes")
  void readsEveryRowOfAFilePastFourGigabytesAndTwoBillionRows() throws IOException {
    long blank = 1L << 31;
    Path path =
        new SasWriter()
            .text("x", 2)
            .pageSize((1 << 17) + 64)
            .blankRowsFirst(blank)
            .row("ok")
            .write(folder.resolve("lab.sas7bdat"));
    assertThat(Files.size(path)).isGreaterThan(1L << 32);

    try (FileChannel channel = FileChannel.open(path)) {
      SasFile file = SasFile.read(withOneBlankPage(RandomAccessBytes.of(channel)));
      SasRowCursor cursor =
          new SasRowCursor(file, file.metadata().firstRowPage, file.header().pageCount());
      RowBatch batch = new RowBatch(file.rowLength(), 0);
      long rows = 0;
      String last = "";
      while (cursor.read(batch, batch.capacity)) {
        rows += batch.size;
        last = new String(batch.bytes, 2 * (batch.size - 1), 2, UTF_8);
      }
      assertThat(file.metadata().rowCount).isEqualTo(blank + 1).isEqualTo(rows);
      assertThat(last).isEqualTo("ok");
    }
  }

  /**
   * Reads page 1 in place of the blank pages that are the same as it, which spares the system from
   * caching four gigabytes of zeros. The last pages are read where they lie.
   */
  private static RandomAccessBytes withOneBlankPage(RandomAccessBytes file) throws IOException {
    SasHeader header = SasFile.read(file).header();
    long first = header.pageStart(1);
    long end = header.pageStart(header.pageCount() - 2);
    return new RandomAccessBytes() {
      @Override
      public long size() {
        return file.size();
      }

      @Override
      public void read(long position, byte[] into, int at, int length) throws IOException {
        boolean blank = position >= first && position + length <= end;
        file.read(
            blank ? first + (position - first) % header.pageSize() : position, into, at, length);
      }
    };
  }
}
