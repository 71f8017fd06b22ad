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

  /** One source's progress. It adds up to the source's size, even if it is read twice or fails. */
  final class SourceProgress implements AutoCloseable {
    private long left;

    SourceProgress(long bytes) {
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
