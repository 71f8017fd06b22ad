package dev.annals.internal.convert;

import dev.annals.AnnalsException;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** A fixed number of threads. Closing waits for their work. */
public final class Threads implements AutoCloseable {
  private final int count;
  private final ExecutorService pool;

  public Threads(int count) {
    this.count = count;
    this.pool = Executors.newFixedThreadPool(count);
  }

  int count() {
    return count;
  }

  public <T> Future<T> submit(Callable<T> task) {
    return pool.submit(task);
  }

  /** The task's result, or its own exception. */
  public static <T> T await(Future<T> task) throws IOException {
    try {
      return task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AnnalsException("the run was interrupted", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException io) {
        throw io;
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(e);
    }
  }

  /** Waits for a task whose work is being thrown away, after another's failure. */
  static void awaitQuietly(Future<?> task) {
    try {
      await(task);
    } catch (IOException | RuntimeException ignored) {
      // The first failure is the one to report.
    }
  }

  @Override
  public void close() {
    pool.shutdownNow().forEach(waiting -> ((Future<?>) waiting).cancel(false));
    boolean interrupted = Thread.interrupted();
    while (!pool.isTerminated()) {
      try {
        pool.awaitTermination(1, TimeUnit.MINUTES);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
