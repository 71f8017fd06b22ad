package dev.annals.internal.store.convert;

import dev.annals.AnnalsException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * A fixed number of threads. Closing cancels the tasks that have not started, interrupts those that
 * have, and waits until they end.
 */
public final class WorkerPool implements AutoCloseable {
  private final int count;
  private final ExecutorService pool;

  public WorkerPool(int count) {
    this.count = count;
    this.pool = Executors.newFixedThreadPool(count);
  }

  int count() {
    return count;
  }

  public <T> Future<T> submit(Callable<T> task) {
    return pool.submit(task);
  }

  /** A last step that gets the results of several tasks. */
  interface Sequel<S, T> {
    T after(List<S> results) throws IOException;
  }

  /** Runs the tasks side by side, and then the sequel, without a thread that waits between. */
  <S, T> Future<T> submit(List<Supplier<S>> tasks, Sequel<S, T> sequel) {
    List<FutureTask<S>> started = tasks.stream().map(task -> new FutureTask<>(task::get)).toList();
    FutureTask<T> last =
        new FutureTask<>(
            () -> {
              List<S> results = new ArrayList<>();
              for (Future<S> task : started) {
                results.add(await(task));
              }
              return sequel.after(results);
            });
    List<? extends Runnable> steps = started.isEmpty() ? List.<Runnable>of(() -> {}) : started;
    AtomicInteger left = new AtomicInteger(steps.size());
    for (Runnable step : steps) {
      var unused =
          pool.submit(
              () -> {
                step.run();
                if (left.decrementAndGet() == 0) {
                  last.run();
                }
              });
    }
    return last;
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

  /** Waits a while for the task, and returns false if it is still running. */
  static boolean endsWithin(Future<?> task, long millis) {
    try {
      task.get(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException e) {
      return task.isDone();
    }
    return true;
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
