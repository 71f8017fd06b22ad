package dev.annals.internal.use.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.use.check.compare.HashSample;
import dev.annals.internal.use.check.compare.ValueFigures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * Takes the figures of a portion's columns. The first rows show how each is to be counted, so that
 * most columns are read once.
 */
final class FigureScanner {
  private static final int COLUMNS_PER_QUERY = 100;

  /** Up to this many rows, planning a query for each column would take longer than counting. */
  private static final int FEW_ROWS = 30_000;

  /** The most cells of a small portion whose counts are held at once. */
  private static final int STACKED_CELLS = 2_000_000;

  /** The most values of one expression and period that are fetched. Rounding gives fewer. */
  private static final int MOST_FETCHED = 20_000;

  /** How many rows of a period have a value of an expression, and how many have each. */
  private static final class Counts {
    final Map<String, Long> byValue = new HashMap<>();
    long present;
  }

  /** An expression whose values are counted, and their counts by period. */
  private record Counted(Field<?> value, int limit, Map<String, Counts> periods) {
    Counted(Field<?> value, int limit) {
      this(value, limit, new HashMap<>());
    }
  }

  private record ColumnCounts(
      ColumnOutline outline, Optional<Counted> tally, Optional<Counted> sample) {
    static ColumnCounts of(ColumnOutline outline, Field<?> cell) {
      int few = 2 * ColumnOutline.MOST_COUNTED;
      return new ColumnCounts(
          outline,
          outline
              .tallied(cell, outline.bounds())
              .map(value -> new Counted(value, outline.isExact() ? few : MOST_FETCHED)),
          outline.sampled(cell, outline.bounds()).map(value -> new Counted(value, few)));
    }

    Stream<Counted> all() {
      return Stream.concat(tally.stream(), sample.stream());
    }

    /** Whether the column has far more values than its first rows showed. */
    boolean overflows() {
      return outline.isExact()
          && tally.stream()
              .anyMatch(
                  t -> t.periods.values().stream().anyMatch(c -> c.byValue.size() >= t.limit));
    }

    Map<String, ValueFigures> figures() {
      Map<String, ValueFigures> figures = new TreeMap<>();
      all()
          .findFirst()
          .orElseThrow()
          .periods
          .forEach((period, counts) -> figures.put(period, figures(period, counts.present)));
      return figures;
    }

    private ValueFigures figures(String period, long present) {
      Map<String, Long> values =
          tally.map(t -> t.periods.get(period)).map(c -> outline.tally(c.byValue)).orElse(Map.of());
      HashSample hashes =
          sample
              .map(s -> s.periods.get(period))
              .map(c -> outline.sample(c.byValue.keySet()))
              .orElse(null);
      long guess = hashes == null ? outline.distinct() : hashes.distinct();
      return new ValueFigures(
          present, outline.isExact() ? values.size() : guess, values, outline.isExact(), hashes);
    }
  }

  private final DuckDbSession session;
  private final CheckedTable table;
  private final CheckedTable.Portion portion;
  private final Map<String, Map<String, ValueFigures>> figures = new HashMap<>();

  /** Makes equal values one object, since many columns have the same codes. */
  private final Map<String, String> texts = new HashMap<>();

  FigureScanner(DuckDbSession session, CheckedTable table, CheckedTable.Portion portion) {
    this.session = session;
    this.table = table;
    this.portion = portion;
  }

  /** Returns the figures of each column, by period. A period without values has none. */
  Map<String, Map<String, ValueFigures>> scan(List<String> names) {
    return portion.rowCount() > FEW_ROWS || portion.hasLongCells()
        ? scanEach(names)
        : scanStacked(names);
  }

  private Map<String, Map<String, ValueFigures>> scanStacked(List<String> names) {
    int most = (int) (STACKED_CELLS / Math.max(1, portion.rowCount()));
    names.stream()
        .collect(groupingBy(table::typeOf))
        .forEach((type, alike) -> ColumnBands.of(alike, most).forEach(some -> stack(type, some)));
    return figures;
  }

  private void stack(StoredType type, List<String> names) {
    StackedCounts stacked = StackedCounts.of(session, portion, type, names);
    List<ColumnOutline> outlines = stacked.outlines(session);
    Field<?> cell = CheckedTable.asked(0);
    List<ColumnCounts> columns = outlines.stream().map(one -> ColumnCounts.of(one, cell)).toList();
    stacked.tallies(outlines).forEach(all -> fetch(all, i -> columns.get(i).tally().orElseThrow()));
    stacked
        .samples(outlines)
        .ifPresent(all -> fetch(all, i -> columns.get(i).sample().orElseThrow()));
    IntStream.range(0, names.size())
        .forEach(i -> figures.put(names.get(i), columns.get(i).figures()));
  }

  /** As {@link #scan}, with a query for each column. */
  Map<String, Map<String, ValueFigures>> scanEach(List<String> names) {
    for (int first = 0; first < names.size(); first += COLUMNS_PER_QUERY) {
      List<String> batch = names.subList(first, Math.min(names.size(), first + COLUMNS_PER_QUERY));
      Map<String, ColumnOutline> outlines = outlines(batch, FEW_ROWS);
      if (portion.rowCount() > FEW_ROWS) {
        outlines.putAll(
            outlines(
                batch.stream().filter(n -> requireNonNull(outlines.get(n)).isRounded()).toList(),
                Long.MAX_VALUE));
      }
      count(outlines(count(outlines), Long.MAX_VALUE));
    }
    return figures;
  }

  /** Takes the figures of these columns, and returns those whose outline proved wrong. */
  private List<String> count(Map<String, ColumnOutline> outlines) {
    List<String> names = List.copyOf(outlines.keySet());
    List<ColumnCounts> columns = new ArrayList<>();
    outlines
        .values()
        .forEach(one -> columns.add(ColumnCounts.of(one, CheckedTable.asked(columns.size()))));
    columns.stream()
        .flatMap(ColumnCounts::all)
        .forEach(one -> fetch(alone(one, portion.rows(names)), i -> one));
    IntStream.range(0, names.size())
        .forEach(i -> figures.put(names.get(i), columns.get(i).figures()));
    return IntStream.range(0, names.size())
        .filter(i -> columns.get(i).overflows())
        .mapToObj(names::get)
        .toList();
  }

  private Map<String, ColumnOutline> outlines(List<String> names, long rows) {
    Map<String, ColumnOutline> outlines = new LinkedHashMap<>();
    List<Field<?>> aggregates = new ArrayList<>();
    names.forEach(
        n ->
            aggregates.add(
                ColumnOutline.aggregate(CheckedTable.asked(aggregates.size()), table.typeOf(n))));
    if (!names.isEmpty()) {
      session.list(
          DSL.sql(
              "select f[1]::bigint, f[2]::bigint, f[3], f[4] from (select unnest({0}) as f from"
                  + " (from ({1}) {2}))",
              SqlFragments.list(aggregates),
              portion.rows(names),
              DSL.raw(rows < portion.rowCount() ? "limit " + rows : "")),
          row -> {
            String name = names.get(outlines.size());
            return outlines.put(
                name,
                new ColumnOutline(
                    table.typeOf(name),
                    row.getLong(1),
                    row.getLong(2),
                    row.getDouble(3),
                    row.getDouble(4)));
          });
    }
    return outlines;
  }

  /**
   * Reads rows of a period, an expression's index, a value, its count, and all the values' count.
   */
  private void fetch(QueryPart query, IntFunction<Counted> counted) {
    session.list(
        query,
        row -> {
          Counts counts =
              counted
                  .apply(row.getInt(2))
                  .periods
                  .computeIfAbsent(row.getString(1), p -> new Counts());
          counts.present = row.getLong(5);
          String value = texts.computeIfAbsent(row.getString(3), text -> text);
          return counts.byValue.merge(value, row.getLong(4), Long::sum);
        });
  }

  private QueryPart alone(Counted counted, QueryPart rows) {
    // Grouping by the one period that all rows have would double the time.
    Set<String> periods = portion.periods().keySet();
    return DSL.sql(
        "select p, 0, v::varchar, n, sum(n) over (partition by p)::bigint from (select {0} as p,"
            + " {1} as v, count(*) as n from ({2}) group by {4}) where v is not null qualify"
            + " row_number() over (partition by p order by v) <= {3}",
        periods.size() == 1 ? inline(periods.iterator().next()) : CheckedTable.PERIOD,
        counted.value(),
        rows,
        inline(counted.limit()),
        DSL.raw(periods.size() == 1 ? "v" : "p, v"));
  }
}
