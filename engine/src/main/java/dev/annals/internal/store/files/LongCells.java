package dev.annals.internal.store.files;

import dev.annals.internal.sql.dictionary.Part;
import java.io.File;
import java.util.List;

/** Tells the parts whose cells are so long that a table of their values would fill the memory. */
public final class LongCells {
  private static final long LEAST_BYTES = 8L << 20;
  private static final long SMALL_FILE_BYTES = 1L << 20;
  private static final long BYTES_PER_CELL = 100;

  private LongCells() {}

  /** Judges by the size of the file, so that nothing is read. */
  public static boolean areIn(Part part) {
    long bytes = new File(part.file().path()).length();
    return bytes > LEAST_BYTES && bytes > BYTES_PER_CELL * part.rows() * part.columns().size();
  }

  /** Returns the compressed size of a row in the part that has the longest. */
  public static long bytesPerRow(List<Part> parts) {
    return parts.stream()
        .mapToLong(part -> bytesPerRow(new File(part.file().path()).length(), part.rows()))
        .max()
        .orElse(0);
  }

  /** Returns 0 for a small file, much of which is its footer. */
  public static long bytesPerRow(long fileBytes, long rows) {
    return fileBytes < SMALL_FILE_BYTES ? 0 : fileBytes / Math.max(1, rows);
  }
}
