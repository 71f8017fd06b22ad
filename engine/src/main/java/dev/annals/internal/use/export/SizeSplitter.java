package dev.annals.internal.use.export;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Cuts rows into files of at most a given size. Compression makes a file's size known only once it
 * is written, so a file that comes out too large, or much too small, is written again.
 */
final class SizeSplitter {
  private static final long FIRST_TRY = 20_000;
  private static final double AIM = 0.97;
  private static final double FULL_ENOUGH = 0.85;

  private final FormatWriter writer;
  private final long maxBytes;
  private long guess = FIRST_TRY;

  SizeSplitter(FormatWriter writer, long maxBytes) {
    this.writer = writer;
    this.maxBytes = maxBytes;
  }

  /** Writes as many of the rows from {@code first} on as fit, and returns their number. */
  long write(DatasetSnapshot snapshot, long first, Path file) throws IOException {
    long most = Math.min(snapshot.rows() - first, writer.maxRows());
    long fitting = 0;
    while (true) {
      long rows = Math.min(most, Math.max(guess, Math.max(1, fitting)));
      writer.write(snapshot.stretch(first, rows), file);
      long bytes = Files.size(file);
      guess = (long) (rows * AIM * maxBytes / bytes);

      if (bytes <= maxBytes && (rows == most || bytes >= FULL_ENOUGH * maxBytes || guess <= rows)) {
        guess = Math.max(guess, rows);
        return rows;
      }
      if (bytes <= maxBytes) {
        fitting = rows;
      } else if (rows == 1) {
        throw new UnreadableSource(
            "a file with one row takes "
                + Phrases.count(bytes, "byte")
                + ". Give a larger --max-size");
      } else {
        most = rows - 1;
        // Where rows differ much in size, proportion misleads, and halving the range does not.
        guess = fitting == 0 || guess > fitting ? guess : (fitting + rows) / 2;
        fitting = Math.min(fitting, most);
      }
    }
  }
}
