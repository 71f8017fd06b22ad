package dev.annals.internal.use.profile;

import dev.annals.internal.base.duckdb.Session;
import dev.annals.internal.base.parquet.Bands;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jooq.QueryPart;

/** Reads many columns in each query. */
final class Scans {
  private static final long CELLS_PER_QUERY = 16_000_000;
  private static final int FEWEST_COLUMNS = 4;
  private static final int MOST_COLUMNS = 250;

  /** Up to here planning, which DuckDB does on the calling thread, is most of a query's work. */
  private static final long FEW_ROWS = 100_000;

  private final Session session;
  private final long rows;

  /** For parts that have so many rows together. */
  Scans(Session session, long rows) {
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
      List<Column> columns,
      Function<Column, List<Feed>> feeds,
      Function<Batch, QueryPart> query,
      Session.RowReader<T> reader) {
    int size =
        (int) Math.max(FEWEST_COLUMNS, Math.min(MOST_COLUMNS, CELLS_PER_QUERY / Math.max(1, rows)));
    List<List<Column>> batches = Bands.of(columns, size);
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
      List<Column> batch,
      Function<Column, List<Feed>> feeds,
      Function<Batch, QueryPart> query,
      Session.RowReader<T> reader) {
    Batch fed = new Batch(batch.stream().map(feeds).toList());
    if (fed.isEmpty()) {
      return List.of();
    }
    try (Session own = session.another()) {
      return own.list(
          query.apply(fed), row -> Map.entry(batch.get(row.getInt(1)).uniname(), reader.read(row)));
    }
  }
}
