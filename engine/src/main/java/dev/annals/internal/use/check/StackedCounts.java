package dev.annals.internal.use.check;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * The count of each value of many columns of one type, as rows of one table. DuckDB then sets up
 * each aggregate once, and not once for each column, which is most of the work in a small portion.
 *
 * @param rows a table of {@code period}, a column's place {@code i}, {@code v} and {@code n}
 */
record StackedCounts(StoredType type, int columns, QueryPart rows) {
  private static final int COLUMNS_PER_SCAN = 250;
  private static final Field<Object> VALUE = expr("v");
  private static final ColumnOutline.Bounds JOINED =
      new ColumnOutline.Bounds(expr("lowest"), expr("highest"), expr("top_hash"));

  /** Counts the columns, unless that is done. The counts last until the session's next ones. */
  static StackedCounts of(
      DuckDbSession session, CheckedTable.Portion portion, StoredType type, List<String> names) {
    Set<String> periods = portion.periods().keySet();
    Optional<QueryPart> known = periods.size() == 1 ? portion.counted(names) : Optional.empty();
    if (known.isPresent()) {
      return new StackedCounts(
          type,
          names.size(),
          DSL.sql(
              "(select {0} as period, * from {1})",
              inline(periods.iterator().next()), known.get()));
    }
    int first = 0;
    for (List<String> band : ColumnBands.of(names, COLUMNS_PER_SCAN)) {
      session.execute(
          "{0} select period, i, v, count(*) as n from (select period, unnest(range({1}, {2})) as"
              + " i, unnest({3}) as v from ({4})) where v is not null group by all",
          DSL.raw(
              first == 0 ? "create or replace temporary table stacked as" : "insert into stacked"),
          inline(first),
          inline(first + band.size()),
          SqlFragments.list(IntStream.range(0, band.size()).mapToObj(CheckedTable::asked).toList()),
          portion.rows(band));
      first += band.size();
    }
    return new StackedCounts(type, names.size(), DSL.name("stacked"));
  }

  List<ColumnOutline> outlines(DuckDbSession session) {
    List<ColumnOutline> outlines =
        new ArrayList<>(Collections.nCopies(columns, new ColumnOutline(type, 0, 0, 0, 0)));
    session.list(
        DSL.sql(
            "select i, present, f[2]::bigint, f[3], f[4] from (select i, sum(n)::bigint as present,"
                + " {0} as f from {1} group by i)",
            ColumnOutline.aggregate(VALUE, type), rows),
        row ->
            outlines.set(
                row.getInt(1),
                new ColumnOutline(
                    type, row.getLong(2), row.getLong(3), row.getDouble(4), row.getDouble(5))));
    return outlines;
  }

  /**
   * Returns the queries whose rows are a period, a column's place, what {@link
   * ColumnOutline#tallied} makes of a value, its count, and the count of all the values.
   */
  List<QueryPart> tallies(List<ColumnOutline> outlines) {
    List<QueryPart> queries = new ArrayList<>();
    for (boolean exact : List.of(true, false)) {
      query(outlines, i -> outlines.get(i).isExact() == exact, one -> one.tallied(VALUE, JOINED))
          .ifPresent(queries::add);
    }
    return queries;
  }

  /** Likewise for {@link ColumnOutline#sampled}. */
  Optional<QueryPart> samples(List<ColumnOutline> outlines) {
    return query(outlines, i -> outlines.get(i).isSampled(), one -> one.sampled(VALUE, JOINED));
  }

  /** The chosen columns must share their expression, apart from its bounds. */
  private Optional<QueryPart> query(
      List<ColumnOutline> all,
      IntPredicate isChosen,
      Function<ColumnOutline, Optional<Field<?>>> expression) {
    List<Integer> places = IntStream.range(0, columns).filter(isChosen).boxed().toList();
    List<ColumnOutline> chosen = places.stream().map(all::get).toList();
    Function<Function<ColumnOutline, Number>, QueryPart> each =
        figure -> inline(chosen.stream().map(figure).toList().toString());
    return chosen.stream()
        .findFirst()
        .flatMap(expression)
        .map(
            key ->
                DSL.sql(
                    "select period, i, key::varchar, cells, sum(cells) over (partition by period,"
                        + " i)::bigint from (select period, i, {0} as key, sum(n)::bigint as cells"
                        + " from {1} join (select unnest({2}::integer[]) as i,"
                        + " unnest({3}::double[]) as lowest, unnest({4}::double[]) as highest,"
                        + " unnest({5}::integer[]) as top_hash) using (i) group by period, i, key)"
                        + " where key is not null",
                    key,
                    rows,
                    inline(places.toString()),
                    each.apply(ColumnOutline::lowest),
                    each.apply(ColumnOutline::highest),
                    each.apply(ColumnOutline::ceiling)));
  }
}
