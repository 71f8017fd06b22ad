package dev.annals.internal.source.read.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.SampleFileFixture;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Lz4FrameStreamTest extends SampleFileFixture {
  @Test
  void linkedBlocksCopyFromTheBlockBefore() throws IOException {
    readSample("long.feather");
    assertThat(query("select count(*) from t where n = rowid % 301")).containsExactly("40000");
  }

  @Test
  void checksumsAreReadAndChecked(@TempDir Path folder) throws IOException {
    byte[] plain = new byte[3000];
    Random random = new Random(1);
    for (int i = 0; i < plain.length; i++) {
      plain[i] = (byte) (i < 400 || random.nextInt(50) == 0 ? random.nextInt() : plain[i - 3]);
    }
    ByteArrayOutputStream frame = new ByteArrayOutputStream();
    try (OutputStream out =
        new FramedLZ4CompressorOutputStream(
            frame,
            new FramedLZ4CompressorOutputStream.Parameters(
                FramedLZ4CompressorOutputStream.BlockSize.K64, true, true, true))) {
      out.write(plain);
    }
    byte[] packed = frame.toByteArray();
    assertThat(expand(packed, folder)).isEqualTo(plain);
    packed[100] ^= 1;
    assertThatThrownBy(() -> expand(packed, folder)).isInstanceOf(UnreadableSource.class);
  }

  private static byte[] expand(byte[] packed, Path folder) throws IOException {
    try (FileChannel file = FileChannel.open(Files.write(folder.resolve("frame"), packed))) {
      return new Lz4FrameStream(
              new ByteCursor(RandomAccessBytes.of(file), ByteOrder.LITTLE_ENDIAN), 3000)
          .readAllBytes();
    }
  }
}
