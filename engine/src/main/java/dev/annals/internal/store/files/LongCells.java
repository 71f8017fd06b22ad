package dev.annals.internal.store.files;

import dev.annals.internal.sql.dictionary.Part;
import java.io.File;

/** Tells the parts whose cells are so long that a table of their values would fill the memory. */
public final class LongCells {
  private static final long LEAST_BYTES = 8L << 20;
  private static final long BYTES_PER_CELL = 100;

  private LongCells() {}

  /** Judges by the size of the file, so that nothing is read. */
  public static boolean areIn(Part part) {
    long bytes = new File(part.file().path()).length();
    return bytes > LEAST_BYTES && bytes > BYTES_PER_CELL * part.rows() * part.columns().size();
  }
}
