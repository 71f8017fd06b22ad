package dev.annals.internal.store.convert;

import dev.annals.Progress;

/** Adds up the bytes that all threads have converted. */
public final class ProgressMeter {
  private final Progress progress;
  private final long total;
  private long done;

  public ProgressMeter(Progress progress, long total) {
    this.progress = progress;
    this.total = total;
  }

  synchronized void add(long bytes) {
    done += bytes;
    progress.update(done, total);
  }

  /** The share of one source, which ends at its size however often it is read, or if it fails. */
  final class Share implements AutoCloseable {
    private long left;

    Share(long bytes) {
      left = bytes;
      ProgressMeter.this.add(0);
    }

    void add(long bytes) {
      long step = Math.min(left, bytes);
      left -= step;
      ProgressMeter.this.add(step);
    }

    @Override
    public void close() {
      add(left);
    }
  }
}
