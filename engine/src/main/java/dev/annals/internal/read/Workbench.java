package dev.annals.internal.read;

import dev.annals.internal.duckdb.Databases;
import dev.annals.internal.duckdb.Session;
import dev.annals.internal.read.vector.VectorScans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What a reader works with: a database that it shares with others, and a folder for scratch files.
 */
public final class Workbench implements AutoCloseable {
  private final Path folder;
  private final Session database;
  private final VectorScans scans;
  private final AtomicLong files = new AtomicLong();

  /** The caller owns the folder, and clears it. */
  public Workbench(Path folder) {
    this.folder = folder;
    this.database = Databases.inMemory(folder.resolve("spill"));
    this.scans = VectorScans.register(database);
  }

  /** A new connection, which the caller closes. */
  public Session connect() {
    return database.another();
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
  public void close() {
    database.close();
  }
}
