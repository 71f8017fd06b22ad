package dev.annals.internal.store.convert;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.base.parquet.ParquetSplicer;
import dev.annals.internal.base.parquet.ParquetWriter;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.RowSlice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.LongConsumer;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/** Writes a source's slices side by side, and splices them in order as they finish. */
final class SliceWriter {
  private static final long POLL_MILLIS = 500;

  /** A slice on its way to a file. */
  private final class Task {
    final RowSlice slice;
    final Path file = context.scratchFile();
    final Future<Path> done;
    private volatile @Nullable DuckDbSession session;
    private long told;

    Task(RowSlice slice, List<Field<?>> columns) {
      this.slice = ColumnBands.areNeeded(columns.size()) ? slice.serial() : slice;
      this.done = threads.submit(() -> write(columns));
    }

    /** DuckDB's own readers take a whole file at once, so they are asked how far they are. */
    Path await(LongConsumer progress) throws IOException {
      while (slice.parallel() && !WorkerPool.endsWithin(done, POLL_MILLIS)) {
        DuckDbSession running = session;
        tell(running == null ? 0 : (long) (running.progress() * slice.bytes()), progress);
      }
      WorkerPool.await(done);
      tell(slice.bytes(), progress);
      return file;
    }

    private void tell(long bytes, LongConsumer progress) {
      progress.accept(Math.max(0, bytes - told));
      told = Math.max(told, bytes);
    }

    private Path write(List<Field<?>> columns) throws IOException {
      try (DuckDbSession own = context.connect(slice)) {
        if (slice.parallel()) {
          own.trackProgress();
          session = own;
        }
        ParquetWriter.write(own, columns, slice.rows(), file, slice.groupRows());
        return file;
      }
    }
  }

  private final ReadContext context;
  private final WorkerPool threads;

  SliceWriter(ReadContext context, WorkerPool threads) {
    this.context = context;
    this.threads = threads;
  }

  /** Returns the file. If it fails, nothing is left running or on the disk. */
  Path write(List<RowSlice> slices, List<Field<?>> columns, LongConsumer progress)
      throws IOException {
    Iterator<RowSlice> waiting = slices.iterator();
    Deque<Task> running = new ArrayDeque<>();
    List<Path> files = new ArrayList<>();
    ParquetSplicer splice = null;
    try {
      while (waiting.hasNext() || !running.isEmpty()) {
        while (waiting.hasNext() && running.size() <= threads.count()) {
          running.add(new Task(waiting.next(), columns));
          files.add(running.getLast().file);
        }
        Path next = running.element().await(progress);
        running.remove();
        if (splice != null) {
          splice.absorb(next);
        } else if (slices.size() > 1) {
          splice = new ParquetSplicer(next);
        }
      }
      if (splice != null) {
        splice.finish();
      }
      return files.remove(0);
    } finally {
      running.forEach(task -> WorkerPool.awaitQuietly(task.done));
      if (splice != null) {
        splice.close();
      }
      for (Path file : files) {
        Files.deleteIfExists(file);
      }
    }
  }
}
