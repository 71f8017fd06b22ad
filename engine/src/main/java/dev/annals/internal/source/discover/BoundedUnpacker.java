package dev.annals.internal.source.discover;

import dev.annals.internal.base.message.UnreadableSource;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Unpacks bytes into a file, within a limit that only a damaged or hostile archive reaches. */
final class BoundedUnpacker {
  private static final long ALWAYS_ALLOWED = 1L << 30;
  private static final int MOST_TIMES = 500;
  private static final int BUFFER = 1 << 18;

  private BoundedUnpacker() {}

  static void check(long bytes, long storedBytes) {
    if (bytes > ALWAYS_ALLOWED && bytes / MOST_TIMES > storedBytes) {
      throw new UnreadableSource(
          "it expands to more than 1 GiB and "
              + MOST_TIMES
              + " times its size, which Annals does not unpack. If that is as it should be, unpack"
              + " it yourself");
    }
  }

  static void copy(InputStream stored, boolean gzip, long storedBytes, Path target)
      throws IOException {
    try (OutputStream out = Files.newOutputStream(target)) {
      InputStream in =
          gzip
              ? unpacking(
                  () -> new GZIPInputStream(new BufferedInputStream(stored, BUFFER), BUFFER))
              : stored;
      byte[] buffer = new byte[BUFFER];
      long bytes = 0;
      for (int count; (count = unpacking(() -> in.read(buffer))) >= 0; ) {
        bytes += count;
        check(bytes, storedBytes);
        out.write(buffer, 0, count);
      }
    }
  }

  private interface Step<T> {
    T take() throws IOException;
  }

  /** Tells a fault of the archive from one of the disk that it is unpacked to. */
  private static <T> T unpacking(Step<T> step) {
    try {
      return step.take();
    } catch (IOException e) {
      throw ZipArchives.damaged();
    }
  }
}
