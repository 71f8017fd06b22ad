package dev.annals.internal.base.duckdb;

import static java.util.Objects.requireNonNullElse;
import static org.jooq.impl.DSL.inline;

import org.jspecify.annotations.Nullable;

/**
 * The memory that a run may use, and how many cores that lets it keep busy.
 *
 * @param bytes of the whole process
 */
public record MemoryBudget(long bytes) {
  public static final long LEAST = 500_000_000;

  /** The bytes kept for Java itself, the decoders' buffers, and DuckDB's code. */
  private static final long RESERVED = 300_000_000;

  /** The bytes that one thread needs, for a row group and its encoded form. */
  private static final long PER_THREAD = 200_000_000;

  /** Beyond this many threads, the disk is the limit. */
  private static final int MAX_THREADS = 16;

  /** The bound that was set for the process, if any. */
  private static volatile @Nullable MemoryBudget chosen;

  public MemoryBudget {
    if (bytes < LEAST) {
      throw new IllegalArgumentException("a run needs at least 500MB of memory");
    }
  }

  /**
   * Returns the bound that was set for the process. The default is half a gigabyte for each core,
   * and at most a quarter of the machine's memory.
   */
  public static MemoryBudget usual() {
    // Unless it is told otherwise, that quarter is what the JVM allows its heap.
    long quarter = Runtime.getRuntime().maxMemory();
    return requireNonNullElse(
        chosen, new MemoryBudget(Math.max(2 * LEAST, Math.min(quarter, LEAST * cores()))));
  }

  /** Makes this the bound of all work that begins from now on, and has none in its options. */
  public void choose() {
    chosen = this;
  }

  public static boolean isChosen() {
    return chosen != null;
  }

  public int threads() {
    return (int) Math.max(1, Math.min(cores(), (bytes - RESERVED) / PER_THREAD));
  }

  /** The bytes that DuckDB may count. It uses about a third more. */
  public long databaseBytes() {
    return Math.max(PER_THREAD, (bytes - RESERVED) / 3 * 2);
  }

  /** Makes a database spill what is beyond its share. */
  public void limit(DuckDbSession database, int threads) {
    limitMemory(database);
    database.execute("set threads = {0}", inline(threads));
  }

  /**
   * Limits a database that only copies rows. DuckDB uses just a quarter of its limit for copying,
   * and wants 4 MB of that for each column and further core, so the limit is set higher.
   */
  public void limitCopying(DuckDbSession database, int threads) {
    forCopying().limit(database, threads);
  }

  /**
   * Gives a database that keeps to this budget the higher limit of {@link #limitCopying}. A
   * database with any other limit keeps that.
   *
   * @return what lowers the limit again
   */
  public Runnable raiseForCopying(DuckDbSession database) {
    boolean isOurs =
        database.number(
                "select count(*) where current_setting('memory_limit') = format_bytes({0})",
                inline(databaseBytes()))
            > 0;
    if (!isOurs || threads() == 1) {
      return () -> {};
    }
    forCopying().limitMemory(database);
    return () -> limitMemory(database);
  }

  private MemoryBudget forCopying() {
    return new MemoryBudget(RESERVED + bytes / 2 * 3);
  }

  private void limitMemory(DuckDbSession database) {
    database.execute("set memory_limit = {0}", inline(databaseBytes() + "B"));
  }

  private static int cores() {
    return Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors());
  }
}
