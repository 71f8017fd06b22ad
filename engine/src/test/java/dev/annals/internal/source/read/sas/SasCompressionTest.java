package dev.annals.internal.source.read.sas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.testing.SasCompressors;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SasCompressionTest {
  private final Random random = new Random(20);

  @Test
  void everyRowExpandsToItself() {
    for (int i = 0; i < 400; i++) {
      byte[] row = randomRow();
      assertThat(expand(RunLengthCompression::expand, SasCompressors.runLength(row), row.length))
          .isEqualTo(row);
      assertThat(expand(RossCompression::expand, SasCompressors.ross(row), row.length))
          .isEqualTo(row);
    }
  }

  @Test
  void aRowOfTheWrongLengthIsRefused() {
    for (int i = 0; i < 100; i++) {
      byte[] row = randomRow();
      for (int length : new int[] {row.length - 1, row.length + 1}) {
        assertThat(expand(RunLengthCompression::expand, SasCompressors.runLength(row), length))
            .isNull();
        assertThat(expand(RossCompression::expand, SasCompressors.ross(row), length)).isNull();
      }
    }
  }

  @Test
  void noiseNeverWritesOutsideItsRow() {
    for (int i = 0; i < 20_000; i++) {
      byte[] noise = new byte[random.nextInt(12)];
      random.nextBytes(noise);
      byte[] out = new byte[300];
      RunLengthCompression.expand(noise, 0, noise.length, out, 100, 200);
      RossCompression.expand(noise, 0, noise.length, out, 100, 200);
      assertThat(Arrays.copyOfRange(out, 0, 100)).isEqualTo(new byte[100]);
      assertThat(Arrays.copyOfRange(out, 200, 300)).isEqualTo(new byte[100]);
    }
  }

  @Test
  void runLengthCommandsMeanWhatTheFormatSays() {
    byte[] packed = HexFormat.of().parseHex("814142" + "f0" + "d1" + "c078" + "e0");
    assertThat(expand(RunLengthCompression::expand, packed, 12))
        .isEqualTo("AB\0\0@@@xxx  ".getBytes(UTF_8));
    assertThat(expand(RunLengthCompression::expand, HexFormat.of().parseHex("410279"), 276))
        .isEqualTo("y".repeat(276).getBytes(UTF_8));
  }

  private static byte[] expand(SasCompression compression, byte[] packed, int length) {
    byte[] row = new byte[length];
    return compression.expand(packed, 0, packed.length, row, 0, length) ? row : null;
  }

  /** Stretches of noise, of one byte, and of what came before. */
  private byte[] randomRow() {
    ByteArrayOutputStream row = new ByteArrayOutputStream();
    for (int stretches = 1 + random.nextInt(6); stretches > 0; stretches--) {
      byte[] stretch = new byte[1 + random.nextInt(random.nextInt(20) == 0 ? 5000 : 70)];
      switch (random.nextInt(3)) {
        case 0 -> random.nextBytes(stretch);
        case 1 -> Arrays.fill(stretch, (byte) "@ \0x".charAt(random.nextInt(4)));
        default -> stretch = Arrays.copyOf(row.toByteArray(), stretch.length);
      }
      row.writeBytes(stretch);
    }
    return row.toByteArray();
  }
}
