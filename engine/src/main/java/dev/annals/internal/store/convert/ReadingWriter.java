package dev.annals.internal.store.convert;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.sql.classes.StoredType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Writes an open source as a Parquet file: as Annals' own pages where it needs no SQL, and
 * otherwise through DuckDB.
 */
public final class ReadingWriter {
  /**
   * The columns of the file.
   *
   * @param constants the texts of those that follow the source's own, and are the same in each row
   */
  public record FileColumns(List<String> names, List<@Nullable String> constants) {}

  private final ReadContext context;
  private final WorkerPool threads;

  public ReadingWriter(ReadContext context, WorkerPool threads) {
    this.context = context;
    this.threads = threads;
  }

  /** Returns a scratch file. {@code naming} is asked again whenever the source's columns change. */
  public Path write(
      SourceReading reading,
      Function<List<SourceColumn>, FileColumns> naming,
      LongConsumer progress)
      throws IOException {
    Optional<PageLayout> layout = layout(reading, naming);
    if (layout.isPresent()) {
      Optional<Path> paged =
          new PageWriter(reading, layout.get(), () -> layout(reading, naming), threads)
              .write(context, progress);
      if (paged.isPresent()) {
        return paged.get();
      }
    }
    try {
      return writeBySql(reading, naming, progress);
    } catch (DatabaseException misfit) {
      if (misfit.isLack()) {
        throw misfit;
      }
      // A cell did not fit the guess, or the file is at fault. The survey tells which, and where.
      reading.survey();
      return writeBySql(reading, naming, progress);
    }
  }

  /** Has DuckDB write the file. It fails on a cell that does not fit the source's types so far. */
  public Path writeBySql(
      SourceReading reading,
      Function<List<SourceColumn>, FileColumns> naming,
      LongConsumer progress)
      throws IOException {
    List<RowSlice> slices = reading.slices();
    List<SourceColumn> columns = reading.columns();
    FileColumns file = naming.apply(columns);
    List<Field<?>> select = new ArrayList<>();
    columns.forEach(column -> select.add(column.value()));
    file.constants().forEach(text -> select.add(StoredType.VARCHAR.cast(inline(text))));
    Iterator<String> names = file.names().iterator();
    select.replaceAll(value -> value.as(DSL.name(names.next())));
    return new SliceWriter(context, threads).write(slices, select, progress);
  }

  private static Optional<PageLayout> layout(
      SourceReading reading, Function<List<SourceColumn>, FileColumns> naming) throws IOException {
    List<SourceColumn> columns = reading.columns();
    if (columns.stream().anyMatch(column -> column.decodedAt() == SourceColumn.COMPUTED)) {
      return Optional.empty();
    }
    FileColumns file = naming.apply(columns);
    List<Integer> decoded = columns.stream().map(SourceColumn::decodedAt).toList();
    return reading
        .decoder()
        .map(decoder -> new PageLayout(decoder, decoded, file.constants(), file.names()));
  }
}
