package dev.annals.internal.profile;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.duckdb.Session;
import dev.annals.internal.sql.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Reads many columns in one query, as one long table of cells. */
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
   * @param query takes a table of the cells that are not NULL: {@code i}, the column's place in its
   *     batch; {@code y}, the year; {@code v}, the value. Its result has {@code i} first.
   * @return the rows of the result for each uniname that has any
   */
  <T> Map<String, List<T>> run(
      List<Column> columns,
      Function<Column, List<Feed>> feeds,
      UnaryOperator<QueryPart> query,
      Session.RowReader<T> reader) {
    int size =
        (int) Math.max(FEWEST_COLUMNS, Math.min(MOST_COLUMNS, CELLS_PER_QUERY / Math.max(1, rows)));
    List<List<Column>> batches = new ArrayList<>();
    for (int from = 0; from < columns.size(); from += size) {
      batches.add(columns.subList(from, Math.min(columns.size(), from + size)));
    }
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
      UnaryOperator<QueryPart> query,
      Session.RowReader<T> reader) {
    Map<List<Object>, List<Map.Entry<Integer, Feed>>> byTable = new LinkedHashMap<>();
    for (int i = 0; i < batch.size(); i++) {
      for (Feed feed : feeds.apply(batch.get(i))) {
        byTable.computeIfAbsent(feed.table(), table -> new ArrayList<>()).add(Map.entry(i, feed));
      }
    }
    if (byTable.isEmpty()) {
      return List.of();
    }
    QueryPart cells =
        DSL.sql(
            "(from ({0}) where v is not null)",
            Sql.unionAll(byTable.values().stream().map(Scans::cells).toList()));
    try (Session own = session.another()) {
      return own.list(
          query.apply(cells),
          row -> Map.entry(batch.get(row.getInt(1)).uniname(), reader.read(row)));
    }
  }

  private static QueryPart cells(List<Map.Entry<Integer, Feed>> feeds) {
    Feed first = feeds.get(0).getValue();
    return DSL.sql(
        "select unnest({0}) as i, cast({1} as integer) as y, unnest({2}) as v from {3}",
        Sql.list(feeds.stream().map(feed -> inline(feed.getKey())).toList()),
        inline(first.part().year()),
        Sql.list(feeds.stream().map(feed -> feed.getValue().value()).toList()),
        first.rows());
  }
}
