package dev.annals.internal.source.read.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.source.read.SampleFileFixture;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetFormatTest extends SampleFileFixture {
  @Test
  void onlyAFileWhoseFooterMattersMayHaveBeenMisread(@TempDir Path folder) throws IOException {
    for (String name :
        List.of(
            "r.parquet",
            "r-compressed.parquet",
            "pandas.parquet",
            "types.parquet",
            "unlabelled.parquet")) {
      assertThat(
              new ParquetFormat().mayHaveMisread(Files.write(folder.resolve(name), sample(name))))
          .as(name)
          .isEqualTo(!name.startsWith("unlabelled"));
    }
  }

  @Test
  void timesThatNoDayHasAreKeptAsSeconds() throws IOException {
    assertThat(readSample("beyond-a-day.parquet")).contains("clock has the type of a time");
    assertThat(typed("clock", "t")).containsExactly("DOUBLE", "10.0", "-3600.0", "null", "90000.0");
    assertThat(labels()).containsExactly("clock: null {-3600=Missing} []");
  }

  @Test
  void hadoopsLz4IsNamedAndNotCalledDamaged(@TempDir Path folder) throws IOException {
    byte[] whole = sample("r.parquet");
    ParquetFooter footer = ParquetFooter.read(Files.write(folder.resolve("r.parquet"), whole));
    footer
        .metadata()
        .getRow_groups()
        .get(0)
        .getColumns()
        .get(0)
        .getMeta_data()
        .setCodec(CompressionCodec.LZ4);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write(whole, 0, (int) footer.start());
    Util.writeFileMetaData(footer.metadata(), file);
    int length = file.size() - (int) footer.start();
    file.write(ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(length).array());
    file.write("PAR1".getBytes(UTF_8));
    bytes("t.parquet", file.toByteArray());
    assertThat(refusal()).contains("Hadoop's LZ4").doesNotContain("damaged");
  }
}
