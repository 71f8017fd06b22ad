package dev.annals.internal.source.read;

import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.duckdb.MemoryBudget;
import dev.annals.internal.source.read.vector.VectorScans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a reader works with: databases that it shares with others, and a folder for scratch files.
 * Statements wait for their cores, so that the run stays within its memory.
 */
public final class ReadContext implements AutoCloseable {
  private final Path folder;
  private final MemoryBudget budget;
  private final Semaphore cores;
  private final DuckDbSession serial;
  private final VectorScans scans;
  private final AtomicLong files = new AtomicLong();
  private @Nullable DuckDbSession parallel;
  private @Nullable DuckDbSession copying;

  /** The caller owns the folder, and clears it. */
  public ReadContext(Path folder, MemoryBudget budget) {
    this.folder = folder;
    this.budget = budget;
    this.cores = new Semaphore(budget.threads(), true);
    this.serial = DuckDbOpener.inMemory(folder.resolve("spill-serial"));
    budget.limitCopying(serial, 1);
    this.scans = VectorScans.register(serial);
  }

  public ReadContext(Path folder) {
    this(folder, MemoryBudget.usual());
  }

  /** A new connection whose queries use all cores. The caller closes it. */
  public synchronized DuckDbSession connect() {
    if (parallel == null) {
      parallel = DuckDbOpener.inMemory(folder.resolve("spill"));
      budget.limit(parallel, budget.threads());
    }
    return parallel.taking(cores, budget.threads());
  }

  /**
   * A new connection whose queries run on the calling thread alone, and can scan decoders. With
   * threads of its own, DuckDB would hand a serial query to one of them and spin until it was done.
   */
  public DuckDbSession connectSerially() {
    return serial.taking(cores, 1);
  }

  /** A parallel connection for a large input, and a serial one for a small input. */
  public DuckDbSession connect(long bytes) {
    return bytes > RowSlice.WORTH_SPREADING ? connect() : connectSerially();
  }

  /** A connection for a query that holds only a few of the slice's rows at a time. */
  public synchronized DuckDbSession connect(RowSlice slice) {
    if (!slice.parallel()) {
      return connectSerially();
    }
    if (copying == null) {
      copying = DuckDbOpener.inMemory(folder.resolve("spill-copying"));
      budget.limitCopying(copying, budget.threads());
    }
    return copying.taking(cores, budget.threads());
  }

  public int threads() {
    return budget.threads();
  }

  public VectorScans scans() {
    return scans;
  }

  /** Returns a new path in the scratch folder. */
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
    Stream.of(serial, parallel, copying).filter(Objects::nonNull).forEach(DuckDbSession::close);
  }
}
