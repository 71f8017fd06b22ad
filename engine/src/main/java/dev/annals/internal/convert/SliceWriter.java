package dev.annals.internal.convert;

import dev.annals.internal.duckdb.Session;
import dev.annals.internal.parquet.ParquetWriter;
import dev.annals.internal.parquet.Splice;
import dev.annals.internal.read.Slice;
import dev.annals.internal.read.Workbench;
import dev.annals.internal.sql.Sql;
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
import org.jooq.impl.DSL;

/** Writes a source's slices side by side, and splices them in order as they finish. */
final class SliceWriter {
  private record Written(Path file, long sourceBytes) {}

  private final Workbench bench;
  private final Threads threads;

  SliceWriter(Workbench bench, Threads threads) {
    this.bench = bench;
    this.threads = threads;
  }

  /** Returns the file. If it fails, nothing is left running or on the disk. */
  Path write(List<Slice> slices, List<Field<?>> columns, LongConsumer progress) throws IOException {
    Iterator<Slice> waiting = slices.iterator();
    Deque<Future<Written>> running = new ArrayDeque<>();
    List<Path> files = new ArrayList<>();
    Splice splice = null;
    try {
      while (waiting.hasNext() || !running.isEmpty()) {
        while (waiting.hasNext() && running.size() <= threads.count()) {
          Slice slice = waiting.next();
          Path file = bench.scratchFile();
          files.add(file);
          running.add(threads.submit(() -> write(slice, columns, file)));
        }
        Written next = Threads.await(running.remove());
        if (splice != null) {
          splice.absorb(next.file());
        } else if (slices.size() > 1) {
          splice = new Splice(next.file());
        }
        progress.accept(next.sourceBytes());
      }
      if (splice != null) {
        splice.finish();
      }
      return files.remove(0);
    } finally {
      running.forEach(Threads::awaitQuietly);
      if (splice != null) {
        splice.close();
      }
      for (Path file : files) {
        Files.deleteIfExists(file);
      }
    }
  }

  private Written write(Slice slice, List<Field<?>> columns, Path file) {
    try (Session session = bench.connect(slice)) {
      ParquetWriter.write(
          session,
          DSL.sql("select {0} from {1}", Sql.selectList(columns), slice.rows()),
          file,
          slice.groupRows());
    }
    return new Written(file, slice.bytes());
  }
}
