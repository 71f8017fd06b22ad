package dev.annals.internal.use.profile;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ColumnBands;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jooq.QueryPart;

/** Reads many columns in each query. */
final class BatchScanner {
  private static final long CELLS_PER_QUERY = 16_000_000;
  private static final int FEWEST_COLUMNS = 4;
  private static final int MOST_COLUMNS = 250;

  /** Up to here planning, which DuckDB does on the calling thread, is most of a query's work. */
  private static final long FEW_ROWS = 100_000;

  private final DuckDbSession session;
  private final long rows;

  /** For parts that have so many rows together. */
  BatchScanner(DuckDbSession session, long rows) {
    this.session = session;
    this.rows = rows;
  }

  /**
   * Runs a query for each batch of the columns.
   *
   * @param feeds those of a column, all of one type
   * @param query whose result starts with {@code i}, as in the batch's tables
   * @return the rows of the result for each uniname that has any
   */
  <T> Map<String, List<T>> run(
      List<ProfiledColumn> columns,
      Function<ProfiledColumn, List<PartValues>> feeds,
      Function<ColumnBatch, QueryPart> query,
      DuckDbSession.RowReader<T> reader) {
    int size =
        (int) Math.max(FEWEST_COLUMNS, Math.min(MOST_COLUMNS, CELLS_PER_QUERY / Math.max(1, rows)));
    List<List<ProfiledColumn>> batches = ColumnBands.of(columns, size);
    Map<String, List<T>> results = new HashMap<>();
    each(batches, batch -> scan(batch, feeds, query, reader)).stream()
        .flatMap(List::stream)
        .forEach(
            row ->
                results
                    .computeIfAbsent(row.getKey(), uniname -> new ArrayList<>())
                    .add(row.getValue()));
    return results;
  }

  /** Side by side where the parts are small, and else in turn, each on all cores. */
  <T, R> List<R> each(List<T> items, Function<T, R> work) {
    return (rows <= FEW_ROWS ? items.parallelStream() : items.stream()).map(work).toList();
  }

  private <T> List<Map.Entry<String, T>> scan(
      List<ProfiledColumn> batch,
      Function<ProfiledColumn, List<PartValues>> feeds,
      Function<ColumnBatch, QueryPart> query,
      DuckDbSession.RowReader<T> reader) {
    ColumnBatch fed = new ColumnBatch(batch.stream().map(feeds).toList());
    if (fed.isEmpty()) {
      return List.of();
    }
    try (DuckDbSession own = session.another()) {
      return own.list(
          query.apply(fed), row -> Map.entry(batch.get(row.getInt(1)).uniname(), reader.read(row)));
    }
  }
}
