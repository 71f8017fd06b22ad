package dev.annals.internal.use.profile;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ColumnBands;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jooq.QueryPart;

/** Profiles columns in batches, each read by one query. */
final class BatchScanner {
  private static final long CELLS_PER_QUERY = 16_000_000;
  private static final int FEWEST_COLUMNS = 4;
  private static final int MOST_COLUMNS = 250;

  /** DuckDB holds buffers for each column of each part that a query reads. */
  private static final int MOST_INPUTS = 500;

  /** Up to this many rows, most of a query's work is planning, which DuckDB does on one thread. */
  private static final long FEW_ROWS = 100_000;

  private final DuckDbSession session;
  private final long rows;

  /** Sizes the batches for a scan of this many rows. */
  BatchScanner(DuckDbSession session, long rows) {
    this.session = session;
    this.rows = rows;
  }

  /**
   * Runs a query for each batch of the columns.
   *
   * @param inputs gives a column's values in each part, all of one type
   * @param query whose result starts with {@code i}, as in the batch's tables
   * @return the rows of the result for each uniname that has any
   */
  <T> Map<String, List<T>> run(
      List<ProfiledColumn> columns,
      Function<ProfiledColumn, List<PartValues>> inputs,
      Function<ColumnBatch, QueryPart> query,
      DuckDbSession.RowReader<T> reader) {
    int size =
        (int) Math.max(FEWEST_COLUMNS, Math.min(MOST_COLUMNS, CELLS_PER_QUERY / Math.max(1, rows)));
    int parts = columns.isEmpty() ? 1 : Math.max(1, columns.get(0).parts().size());
    List<List<ProfiledColumn>> batches =
        ColumnBands.of(columns, Math.min(size, Math.max(FEWEST_COLUMNS, MOST_INPUTS / parts)));
    Map<String, List<T>> results = new HashMap<>();
    for (var batchRows : each(batches, batch -> scan(batch, inputs, query, reader))) {
      for (Map.Entry<String, T> row : batchRows) {
        results.computeIfAbsent(row.getKey(), uniname -> new ArrayList<>()).add(row.getValue());
      }
    }
    return results;
  }

  /**
   * Maps the items: in parallel if the parts are small, else in turn, as each query then uses all
   * cores.
   */
  <T, R> List<R> each(List<T> items, Function<T, R> work) {
    return (rows <= FEW_ROWS ? items.parallelStream() : items.stream()).map(work).toList();
  }

  private <T> List<Map.Entry<String, T>> scan(
      List<ProfiledColumn> batch,
      Function<ProfiledColumn, List<PartValues>> inputs,
      Function<ColumnBatch, QueryPart> query,
      DuckDbSession.RowReader<T> reader) {
    ColumnBatch columnBatch = new ColumnBatch(batch.stream().map(inputs).toList());
    if (columnBatch.isEmpty()) {
      return List.of();
    }
    try (DuckDbSession own = session.another()) {
      return own.list(
          query.apply(columnBatch),
          row -> Map.entry(batch.get(row.getInt(1)).uniname(), reader.read(row)));
    }
  }
}
