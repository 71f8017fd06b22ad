package dev.annals.internal.source.read.rows;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.stream.Collectors.toSet;

import dev.annals.SpecialMissing;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.base.parquet.ParquetWriter;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.source.read.vector.CellMisfit;
import dev.annals.internal.source.read.vector.SliceDecoder;
import dev.annals.internal.source.read.vector.VectorScans;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jooq.Cursor;
import org.jspecify.annotations.Nullable;

/** A file of rows, as slices that are decoded side by side and surveyed on the way. */
final class RowReading implements SourceReading {
  /** Makes a cursor look at every cell, and keeps none. */
  private static final SliceDecoder.ColumnSink NOWHERE =
      new SliceDecoder.ColumnSink() {
        @Override
        public boolean wants(int column) {
          return true;
        }

        @Override
        public void put(int column, CellBatch cells) {}
      };

  private final RowFile file;
  private final FileChannel channel;
  private final ReadContext context;
  private final boolean keepLetters;
  private final int sliceRows;

  /** The survey of each stretch that has been read whole. */
  private final Map<Integer, RowCursor.StretchSurvey> surveys = new ConcurrentHashMap<>();

  /** How each column is stored, and which need another for letters, as far as is known. */
  private final List<ColumnStorage> storages = new ArrayList<>();

  private final BitSet lettered = new BitSet();
  private List<RowFile.Stretch> stretches = List.of();
  private VectorScans.@Nullable Offer offer;
  private boolean settled;

  RowReading(RowFile file, FileChannel channel, ReadSettings settings, ReadContext context) {
    this.file = file;
    this.channel = channel;
    this.context = context;
    keepLetters =
        settings.get(ReadSetting.SPECIAL_MISSING).orElse(SpecialMissing.KEEP)
            != SpecialMissing.DROP;
    file.columns().forEach(column -> storages.add(column.storages().get(0)));
    sliceRows = ParquetWriter.sliceRows(storages.size(), file.bytesPerRow());
  }

  @Override
  public List<SourceColumn> columns() {
    Set<String> names = file.columns().stream().map(column -> fold(column.name())).collect(toSet());
    List<SourceColumn> columns = new ArrayList<>();
    for (int i = 0; i < storages.size(); i++) {
      RowColumn column = file.columns().get(i);
      columns.add(
          SourceColumn.decoded(column.name(), storages.get(i), i)
              .labelled(column.label())
              .coded(column.codes().of(storages.get(i), column.dateEncoding())));
      if (lettered.get(i)) {
        // The file's own column keeps the name, if it has one so called.
        String name = column.name() + "_missing";
        columns.add(
            SourceColumn.ofLetters(
                    names.contains(fold(name)) ? name + "_letter" : name,
                    column.name(),
                    storages.size() + i)
                .coded(column.codes().ofLetters()));
      }
    }
    return columns;
  }

  @Override
  public Optional<SliceDecoder> decoder() throws IOException {
    return Optional.of(new RowDecoder());
  }

  /** A query may read only some rows or columns, so the file is surveyed first. */
  @Override
  public List<RowSlice> slices() throws IOException {
    survey();
    if (offer == null) {
      offer = context.scans().offer(new RowDecoder());
    }
    return RowSlice.of(offer, sliceRows);
  }

  @Override
  public boolean revise(int slice, Set<Integer> columns) {
    RowCursor.StretchSurvey survey = surveys.get(slice);
    boolean changed = false;
    for (int column : columns) {
      if (column >= storages.size()) {
        lettered.set(column - storages.size());
        changed = true;
      } else if (survey != null
          && survey.columns().get(column).needsMoreThan(storages.get(column))) {
        storages.set(column, survey.columns().get(column).storage());
        changed = true;
      }
    }
    return changed;
  }

  @Override
  public OptionalLong rows() {
    return file.rows();
  }

  @Override
  public List<UserNotice> warnings() {
    if (!stretches.isEmpty() && surveys.size() == stretches.size()) {
      settle();
    }
    return file.text().warnings();
  }

  @Override
  public void survey() throws IOException {
    RowDecoder decoder = new RowDecoder();
    for (int from = 0; from < stretches.size(); from += context.threads()) {
      List<Optional<RuntimeException>> faults =
          IntStream.range(from, Math.min(stretches.size(), from + context.threads()))
              .parallel()
              .mapToObj(decoder::survey)
              .toList();
      for (Optional<RuntimeException> fault : faults) {
        if (fault.isPresent()) {
          // Bad text in an earlier stretch is the first fault, and is refused here.
          merged();
          throw fault.get();
        }
      }
    }
    settle();
  }

  @Override
  public void close() throws IOException {
    if (offer != null) {
      offer.close();
    }
    channel.close();
  }

  /** Takes the types from the surveys of all stretches, and warns of what they found. */
  private void settle() {
    if (settled) {
      return;
    }
    List<ColumnSurvey> whole = merged();
    checkRows(surveys.values().stream().mapToLong(RowCursor.StretchSurvey::rows).sum());
    for (int i = 0; i < whole.size(); i++) {
      whole.get(i).warn(file.text());
      storages.set(i, whole.get(i).storage());
      lettered.set(i, keepLetters && whole.get(i).hasLetters());
    }
    settled = true;
  }

  /** Adds up the surveys from the first stretch on, as far as there are any. */
  private List<ColumnSurvey> merged() {
    List<ColumnSurvey> whole = file.columns().stream().map(ColumnSurvey::new).toList();
    long before = 0;
    RowCursor.StretchSurvey next;
    for (int slice = 0; (next = surveys.get(slice)) != null; slice++) {
      for (int i = 0; i < whole.size(); i++) {
        whole.get(i).add(next.columns().get(i), before, file.text());
      }
      before += next.rows();
    }
    return whole;
  }

  /** Decodes the columns as they were to be stored when it was made. */
  private final class RowDecoder implements SliceDecoder {
    private final List<ColumnStorage> planned = new ArrayList<>(storages);

    RowDecoder() throws IOException {
      planned.addAll(Collections.nCopies(keepLetters ? storages.size() : 0, ColumnStorage.TEXT));
      if (stretches.isEmpty()) {
        stretches = file.divider().divide(sliceRows);
      }
    }

    @Override
    public List<ColumnStorage> storages() {
      return planned;
    }

    @Override
    public List<Long> sliceBytes() {
      return stretches.stream().map(RowFile.Stretch::bytes).toList();
    }

    @Override
    public Cursor open(int slice) {
      return new RowCursor(
          file, stretches.get(slice).rows().get(), planned, found -> surveys.put(slice, found));
    }

    /** Reads a stretch that has no survey yet, and returns the fault that it has, if any. */
    Optional<RuntimeException> survey(int slice) {
      try {
        if (!surveys.containsKey(slice)) {
          Cursor cursor = open(slice);
          while (cursor.next(CellBatch.CAPACITY, NOWHERE) > 0) {
            // The cursor hands over its survey at the end.
          }
        }
        return Optional.empty();
      } catch (CellMisfit misfit) {
        boolean hasBadText =
            misfit.columns().stream().anyMatch(i -> planned.get(i) == ColumnStorage.TEXT);
        return hasBadText ? Optional.of(misfit) : Optional.empty();
      } catch (IOException e) {
        return Optional.of(new UncheckedIOException(e));
      } catch (UnreadableSource e) {
        return Optional.of(e);
      }
    }
  }
}
