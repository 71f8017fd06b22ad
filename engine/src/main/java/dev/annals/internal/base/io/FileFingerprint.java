package dev.annals.internal.base.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * The CRC-32 and CRC-32C of all of a file's bytes. Processors compute both faster than disks
 * deliver.
 */
public final class FileFingerprint {
  private static final int BLOCK = 1 << 18;
  private static final ThreadLocal<ByteBuffer> BUFFER =
      ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(BLOCK));

  private FileFingerprint() {}

  public static String of(Path file) throws IOException {
    CRC32 one = new CRC32();
    CRC32C other = new CRC32C();
    ByteBuffer buffer = BUFFER.get();
    try (FileChannel in = FileChannel.open(file)) {
      while (in.read(buffer.clear()) >= 0) {
        one.update(buffer.flip());
        other.update(buffer.rewind());
      }
    }
    return HexFormat.of().toHexDigits(one.getValue() << Integer.SIZE | other.getValue());
  }
}
