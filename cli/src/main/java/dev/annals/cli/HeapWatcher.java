package dev.annals.cli;

import dev.annals.Annals;
import dev.annals.BuildOptions;
import dev.annals.internal.base.message.Phrases;
import java.io.PrintWriter;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps Java's heap within {@code --memory}. A JVM's own limit is fixed before the arguments are
 * read, and would split the memory alike for all work. Here the heap takes what it needs, as for
 * thousands of variables, and DuckDB gets the rest.
 */
final class HeapWatcher {
  private static final long MEGABYTE = 1_000_000;
  private static final long PAUSE = TimeUnit.MILLISECONDS.toNanos(25);

  /** What the code of Java and DuckDB takes. */
  private static final long CODE = 170 * MEGABYTE;

  /** The least bound that the library takes. */
  private static final long LEAST = 500 * MEGABYTE;

  /** The heap that the library leaves room for. */
  private static final long USUAL_HEAP = 130 * MEGABYTE;

  /** The least room for garbage. It holds the young generation, so collections stay rare. */
  private static final long GARBAGE = 80 * MEGABYTE;

  private final long bound;
  private final PrintWriter err;

  private HeapWatcher(long bound, PrintWriter err) {
    this.bound = bound;
    this.err = err;
  }

  /** Watches until the process ends, or ends it if what the heap holds cannot fit. */
  static void start(PrintWriter err) {
    HeapWatcher watcher = new HeapWatcher(BuildOptions.defaults().memory(), err);
    Thread thread = new Thread(watcher::watch, "heap watcher");
    thread.setDaemon(true);
    thread.start();
  }

  private void watch() {
    long most = bound - CODE;
    long collectAt = Math.max(USUAL_HEAP, bound / 6);
    while (true) {
      LockSupport.parkNanos(PAUSE);
      if (used() > collectAt && collect()) {
        long live = used();
        if (live + GARBAGE > most) {
          stop();
        }
        // A collection takes time for all that is live, so the room for garbage grows with that.
        long needed = Math.min(most, live + Math.max(GARBAGE, live / 2));
        if (needed > collectAt) {
          collectAt = needed;
          Annals.limitMemory(Math.max(LEAST, bound - (needed - USUAL_HEAP)));
        }
      }
    }
  }

  /**
   * Returns whether all garbage was collected. The serial and parallel collectors ignore the
   * request while native code holds an array, as zstd often does, and garbage would then pass for
   * live.
   */
  static boolean collect() {
    List<GarbageCollectorMXBean> whole =
        ManagementFactory.getGarbageCollectorMXBeans().stream()
            .filter(collector -> collector.getName().contains("MarkSweep"))
            .toList();
    long before = whole.isEmpty() ? 0 : whole.get(0).getCollectionCount();
    System.gc();
    return whole.isEmpty() || whole.get(0).getCollectionCount() > before;
  }

  /** To the store this is as if the run were killed, which the next one makes good. */
  private void stop() {
    err.println(
        "error: the work does not fit in "
            + Phrases.number(bound / MEGABYTE)
            + "MB of memory. Nothing is lost. Run it again, and allow more with --memory");
    err.flush();
    System.exit(Main.FAILED);
  }

  private static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
