package dev.annals.internal.source.read;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.annals.internal.base.message.UnreadableSource;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.XZInputStream;

/** A way to compress one whole file, which adds an extension to its name. */
public enum StreamCompression {
  GZIP(".gz", "gzip", "\\x1f\\x8b"),
  BZIP2(".bz2", "bzip2", "BZh[1-9](1AY&SY|\\x17rE8P)"),
  XZ(".xz", "xz", "\\xfd7zXZ\\x00"),
  /** A parallel writer puts a skippable frame first. */
  ZSTANDARD(".zst", "Zstandard", "\\x28\\xb5\\x2f\\xfd|[\\x50-\\x5f]\\x2a\\x4d\\x18");

  /** A pattern that matches the extension of any compression. */
  public static final String EXTENSION = "\\.(?:gz|bz2|xz|zst)";

  private static final long ALWAYS_ALLOWED = 1L << 30;
  private static final int MOST_TIMES = 500;
  private static final int BUFFER = 1 << 18;

  /** Twice what the strongest preset of xz needs, in KiB. */
  private static final int XZ_MEMORY = 128 << 10;

  /** The window of {@code zstd --long=31}, which lies outside the heap. */
  private static final int ZSTANDARD_WINDOW_BITS = 31;

  private final String extension;
  private final String program;
  private final String magic;

  StreamCompression(String extension, String program, String magic) {
    this.extension = extension;
    this.program = program;
    this.magic = magic;
  }

  /** Returns the compression that a file's name says. */
  public static Optional<StreamCompression> ofName(Path file) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    return Stream.of(values()).filter(one -> name.endsWith(one.extension)).findAny();
  }

  /** Returns the compression that a file's first bytes say. */
  public static Optional<StreamCompression> ofContent(Path file) throws IOException {
    Optional<String> kind = FileSignatures.kind(file);
    return Stream.of(values()).filter(one -> kind.equals(Optional.of(one.signature()))).findAny();
  }

  /** Refuses an expansion that only a damaged or hostile file reaches. */
  public static void checkExpansion(long bytes, long storedBytes) {
    if (bytes > ALWAYS_ALLOWED && bytes / MOST_TIMES > storedBytes) {
      throw new UnreadableSource(
          "it expands to more than 1 GiB and "
              + MOST_TIMES
              + " times its size, which Annals does not unpack. If that is as it should be, unpack"
              + " it yourself");
    }
  }

  /** What {@link FileSignatures} calls such a file. */
  public String signature() {
    return "compressed with " + program;
  }

  String magic() {
    return magic;
  }

  /** Writes out all the streams that the bytes hold, one after another. They are left open. */
  public void unpack(InputStream stored, long storedBytes, Path target) throws IOException {
    InputStream kept =
        new BufferedInputStream(stored, BUFFER) {
          @Override
          public void close() {}
        };
    try (InputStream in = unpacking(() -> open(kept))) {
      copy(in, storedBytes, target);
    }
  }

  /** Writes out bytes that are being decompressed, within the limit on their expansion. */
  public static void copy(InputStream in, long storedBytes, Path target) throws IOException {
    try (OutputStream out = Files.newOutputStream(target)) {
      byte[] buffer = new byte[BUFFER];
      long bytes = 0;
      for (int count; (count = unpacking(() -> in.read(buffer))) >= 0; ) {
        bytes += count;
        checkExpansion(bytes, storedBytes);
        out.write(buffer, 0, count);
      }
    }
  }

  /** Returns the bytes decompressed. A library is loaded only when its compression is met. */
  public InputStream open(InputStream stored) throws IOException {
    return switch (this) {
      case GZIP -> new GZIPInputStream(stored, BUFFER);
      case BZIP2, XZ, ZSTANDARD -> LibraryStreams.open(this, stored);
    };
  }

  /** Apart from the enum, so that verifying it loads no library. */
  private static final class LibraryStreams {
    static InputStream open(StreamCompression compression, InputStream stored) throws IOException {
      return switch (compression) {
        case BZIP2 -> new BZip2CompressorInputStream(stored, true);
        case XZ -> new XZInputStream(stored, XZ_MEMORY);
        default ->
            new ZstdInputStreamNoFinalizer(new LastByteApart(stored))
                .setLongMax(ZSTANDARD_WINDOW_BITS);
      };
    }

    static boolean lacksMemory(Exception failure) {
      return failure instanceof MemoryLimitException;
    }
  }

  /**
   * Hands over the last byte in a read of its own. zstd-jni takes a stream for whole if any frame
   * ended within its last read, even where a later frame is cut short.
   */
  private static final class LastByteApart extends PushbackInputStream {
    LastByteApart(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] into, int at, int wanted) throws IOException {
      int count = super.read(into, at, wanted);
      if (count > 1) {
        unread(into[at + --count]);
      }
      return count;
    }
  }

  private interface Step<T> {
    T take() throws IOException;
  }

  /** Tells a fault of the compressed bytes from one of the disk that they are unpacked to. */
  private static <T> T unpacking(Step<T> step) {
    try {
      return step.take();
    } catch (IOException | IndexOutOfBoundsException e) {
      throw new UnreadableSource(
          LibraryStreams.lacksMemory(e)
              ? "it takes more than the 128 MiB of memory that Annals gives to xz. Unpack it"
                  + " yourself"
              : "the archive is cut short or damaged. Copy it again");
    }
  }
}
