package dev.annals.internal.store.convert;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.parquet.ParquetDraft;
import dev.annals.internal.base.parquet.RowGroupEncoder;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.source.read.vector.CellMisfit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes one source's decoded cells as Parquet, without DuckDB. Its slices are encoded side by
 * side, and appended in order.
 *
 * <p>A slice may show that a column needs another type, or that there is one column more. The
 * writing goes on from there with the revised columns. A second round then brings the earlier
 * slices into line: it copies their pages, or decodes them again if a type of theirs has changed.
 */
final class PageWriter {
  /** Gives the source's columns as they are known now, or nothing if any of them needs SQL. */
  @FunctionalInterface
  interface LayoutSource {
    Optional<PageLayout> current() throws IOException;
  }

  private record SliceTask(int slice, PageLayout layout, Future<PagedSlice.GroupStep> first) {}

  private final SourceReading reading;
  private final LayoutSource layouts;
  private final WorkerPool threads;
  private final List<Long> sliceBytes;
  private PageLayout layout;
  private boolean givenUp;

  /** The slices as the last round wrote them. */
  private List<PagedSlice> earlier = List.of();

  PageWriter(SourceReading reading, PageLayout first, LayoutSource layouts, WorkerPool threads) {
    this.reading = reading;
    this.layouts = layouts;
    this.threads = threads;
    layout = first;
    sliceBytes = first.decoder().sliceBytes();
  }

  /**
   * Returns the file, or nothing if the source turns out to need SQL. Unless it returns a file,
   * nothing is left running or on the disk.
   */
  Optional<Path> write(ReadContext context, LongConsumer progress) throws IOException {
    List<ParquetDraft> drafts = new ArrayList<>();
    try {
      do {
        ParquetDraft draft = new ParquetDraft(context.scratchFile());
        drafts.add(draft);
        earlier = round(draft, progress);
        while (drafts.size() > 1) {
          drafts.remove(0).close();
        }
      } while (!givenUp && !isInLine());
      return givenUp
          ? Optional.empty()
          : Optional.of(drafts.get(0).finish(layout.names(), layout.storages()));
    } finally {
      for (ParquetDraft draft : drafts) {
        draft.close();
      }
    }
  }

  private boolean isInLine() {
    return earlier.stream().allMatch(slice -> slice.layouts().stream().allMatch(layout::isLike));
  }

  private List<PagedSlice> round(ParquetDraft draft, LongConsumer progress) throws IOException {
    List<PagedSlice> written = new ArrayList<>();
    Deque<SliceTask> running = new ArrayDeque<>();
    try {
      while (written.size() < sliceBytes.size() && !givenUp) {
        while (running.size() <= threads.count()
            && written.size() + running.size() < sliceBytes.size()) {
          running.add(start(written.size() + running.size()));
        }
        SliceTask task = running.remove();
        int groupsBefore = draft.groupCount();
        Optional<PagedSlice> slice = append(task, draft);
        if (slice.isPresent()) {
          written.add(slice.get());
          progress.accept(sliceBytes.get(task.slice()));
        } else if (!givenUp) {
          draft.keepGroups(groupsBefore);
          running.addFirst(start(task.slice()));
        }
      }
      return written;
    } finally {
      running.forEach(task -> WorkerPool.awaitQuietly(task.first()));
    }
  }

  private SliceTask start(int slice) {
    PageLayout now = layout;
    PagedSlice old = earlier.isEmpty() ? null : earlier.get(slice);
    boolean copies = old != null && old.canBeCopiedTo(now);
    return new SliceTask(
        slice,
        now,
        threads.submit(() -> copies ? requireNonNull(old).copy(0) : PagedSlice.decode(now, slice)));
  }

  /** Appends a slice's row groups. Returns nothing if it must be decoded again. */
  private Optional<PagedSlice> append(SliceTask task, ParquetDraft draft) throws IOException {
    PagedSlice slice = new PagedSlice(draft, draft.groupCount(), new ArrayList<>(), new BitSet());
    Future<PagedSlice.GroupStep> next = task.first();
    while (true) {
      PagedSlice.GroupStep step = await(next, task);
      if (step == null || !takes(step.group(), task)) {
        return Optional.empty();
      }
      if (step.group().rows() > 0) {
        draft.append(step.group().rows(), layout.arrange(step.group()));
        slice.layouts().add(layout);
        step.group().chunks().keySet().forEach(slice.filled()::set);
      }
      if (step.rest() == null) {
        return Optional.of(slice);
      }
      next = threads.submit(step.rest());
    }
  }

  /** Returns null if a cell did not fit. */
  private PagedSlice.@Nullable GroupStep await(Future<PagedSlice.GroupStep> step, SliceTask task)
      throws IOException {
    try {
      return WorkerPool.await(step);
    } catch (CellMisfit misfit) {
      // A task that began before the last revision may have failed on what that has mended.
      if (task.layout().equals(layout)) {
        revise(task.slice(), misfit.columns());
      }
      return null;
    } catch (RuntimeException fault) {
      if (!Thread.currentThread().isInterrupted()) {
        // If the file is at fault, the survey says where.
        reading.survey();
      }
      throw fault;
    }
  }

  /** Whether a row group fits the layout, once that has any column that the group adds. */
  private boolean takes(RowGroupEncoder.EncodedGroup group, SliceTask task) throws IOException {
    Set<Integer> added = new HashSet<>(group.chunks().keySet());
    layout.decoded().forEach(added::remove);
    if (!added.isEmpty()) {
      revise(task.slice(), added);
      if (!givenUp && !layout.decoded().containsAll(added)) {
        throw new IllegalStateException(
            "the decoded columns " + added + " have no place in the file");
      }
    }
    return !givenUp
        && layout.storesAlike(
            task.layout(), group.chunks().keySet().stream().mapToInt(Integer::intValue));
  }

  private void revise(int slice, Set<Integer> columns) throws IOException {
    if (columns.isEmpty() || !reading.revise(slice, columns)) {
      reading.survey();
      givenUp = true;
      return;
    }
    Optional<PageLayout> revised = layouts.current();
    givenUp = revised.isEmpty();
    layout = revised.orElse(layout);
  }
}
