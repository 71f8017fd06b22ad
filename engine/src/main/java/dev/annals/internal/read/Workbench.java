package dev.annals.internal.read;

import dev.annals.internal.duckdb.Databases;
import dev.annals.internal.duckdb.Session;
import dev.annals.internal.read.vector.VectorScans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What a reader works with: databases that it shares with others, and a folder for scratch files.
 */
public final class Workbench implements AutoCloseable {
  private final Path folder;
  private final Session serial;
  private final VectorScans scans;
  private final AtomicLong files = new AtomicLong();
  private @Nullable Session parallel;

  /** The caller owns the folder, and clears it. */
  public Workbench(Path folder) {
    this.folder = folder;
    this.serial = Databases.inMemory(folder.resolve("spill-serial"));
    serial.execute("set threads = 1");
    this.scans = VectorScans.register(serial);
  }

  /** A new connection whose queries use all cores. The caller closes it. */
  public synchronized Session connect() {
    if (parallel == null) {
      parallel = Databases.inMemory(folder.resolve("spill"));
    }
    return parallel.another();
  }

  /**
   * A new connection whose queries run on the calling thread alone, and can scan decoders. With
   * threads of its own, DuckDB would hand a serial query to one of them and spin until it was done.
   */
  public Session connectSerially() {
    return serial.another();
  }

  /** The one of the two that suits a slice. */
  public Session connect(Slice slice) {
    return slice.parallel() ? connect() : connectSerially();
  }

  public VectorScans scans() {
    return scans;
  }

  /** A path that no other file has. */
  public Path scratchFile() {
    return folder.resolve(files.incrementAndGet() + ".tmp");
  }

  /** Deletes the file, if it is a scratch file that is still there. */
  public void discard(Path file) throws IOException {
    if (file.startsWith(folder)) {
      Files.deleteIfExists(file);
    }
  }

  @Override
  public synchronized void close() {
    try (serial) {
      if (parallel != null) {
        parallel.close();
      }
    }
  }
}
