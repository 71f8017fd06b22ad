package dev.annals.internal.use.check;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.use.check.compare.HashSample;
import dev.annals.internal.use.check.compare.ValueFigures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Takes the figures of a portion's columns, in memory that does not grow with its rows. */
final class FigureScanner {
  /** Up to about this many different values are each counted. */
  private static final int MOST_COUNTED = 1000;

  private static final int SAMPLED_VALUES = 1000;
  private static final int FEWEST_IDENTIFIERS = 20;

  /** Values with more rows each, if they are few, are codes and name nobody. */
  private static final int MOST_ROWS_PER_IDENTIFIER = 40;

  private static final int COLUMNS_PER_QUERY = 100;

  /** Up to this many rows, planning a query for each column would take longer than counting. */
  private static final int FEW_ROWS = 30_000;

  /** What a first look shows of a column, in each period and in all. */
  private static final class Outline {
    final Map<String, Long> present = new HashMap<>();
    final Map<String, Long> distinct = new HashMap<>();
    double lowest = Double.MAX_VALUE;
    double highest = -Double.MAX_VALUE;

    long mostDistinct() {
      return Collections.max(distinct.values());
    }
  }

  /** An expression of one column, whose values are to be counted. */
  private record Counted(int column, boolean isSample, Field<?> value) {}

  private final DuckDbSession session;
  private final CheckedTable table;
  private final CheckedTable.Portion portion;

  FigureScanner(DuckDbSession session, CheckedTable table, CheckedTable.Portion portion) {
    this.session = session;
    this.table = table;
    this.portion = portion;
  }

  static ValueFigures.Domain domainOf(StoredType type) {
    return switch (type.family()) {
      case SMALL_INTEGER, BIGINT, FLOAT, DOUBLE, DECIMAL -> ValueFigures.Domain.NUMBER;
      case TEXT, BOOLEAN -> ValueFigures.Domain.TEXT;
      case DATE, TIMESTAMP, TIMESTAMP_NS -> ValueFigures.Domain.DATE;
      default -> ValueFigures.Domain.OTHER;
    };
  }

  /** Returns the figures of each column, by period. A period without rows has none. */
  Map<String, Map<String, ValueFigures>> scan(List<String> names) {
    Map<String, Map<String, ValueFigures>> figures = new HashMap<>();
    for (int first = 0; first < names.size(); first += COLUMNS_PER_QUERY) {
      scanBatch(names.subList(first, Math.min(names.size(), first + COLUMNS_PER_QUERY)), figures);
    }
    return figures;
  }

  private void scanBatch(List<String> names, Map<String, Map<String, ValueFigures>> figures) {
    QueryPart rows = portion.rows(names);
    List<Outline> outlines = outlines(names, rows);
    List<Counted> counted = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      if (!outlines.get(i).present.isEmpty()) {
        counted.addAll(toCount(i, table.typeOf(names.get(i)), outlines.get(i)));
      }
    }
    List<Map<String, Map<String, Long>>> tallies = tallies(counted, rows);
    for (int i = 0; i < names.size(); i++) {
      int column = i;
      Map<Boolean, Map<String, Map<String, Long>>> own = new HashMap<>();
      IntStream.range(0, counted.size())
          .filter(one -> counted.get(one).column() == column)
          .forEach(one -> own.put(counted.get(one).isSample(), tallies.get(one)));
      figures.put(names.get(i), figures(table.typeOf(names.get(i)), outlines.get(i), own));
    }
  }

  /** Puts a column's figures together from its tally, under false, and its sample, under true. */
  private static Map<String, ValueFigures> figures(
      StoredType type, Outline outline, Map<Boolean, Map<String, Map<String, Long>>> counts) {
    Map<String, ValueFigures> byPeriod = new TreeMap<>();
    outline.present.forEach(
        (period, present) -> {
          Map<String, Long> tally =
              counts.getOrDefault(false, Map.of()).getOrDefault(period, Map.of());
          Map<String, Map<String, Long>> hashes = counts.get(true);
          HashSample sample =
              hashes == null
                  ? null
                  : new HashSample(
                      ceiling(outline),
                      hashes.getOrDefault(period, Map.of()).keySet().stream()
                          .map(Integer::valueOf)
                          .sorted()
                          .toList());
          boolean isExact = isExact(type, outline);
          long guess =
              sample == null ? outline.distinct.getOrDefault(period, 0L) : sample.distinct();
          byPeriod.put(
              period,
              new ValueFigures(present, isExact ? tally.size() : guess, tally, isExact, sample));
        });
    return byPeriod;
  }

  private List<Outline> outlines(List<String> names, QueryPart rows) {
    List<Field<?>> structs = new ArrayList<>();
    for (String name : names) {
      StoredType type = table.typeOf(name);
      Field<?> cell = CheckedTable.asked(structs.size());
      Field<?> number = type.isNumber() ? finite(cell, type) : expr("null::double");
      boolean needsDistinct = type.isNumber() || domainOf(type) == ValueFigures.Domain.TEXT;
      structs.add(
          expr(
              "[count({0})::double, {1}::double, min({2})::double, max({2})::double]",
              present(cell, type),
              needsDistinct ? expr("approx_count_distinct({0})", cell) : inline(0),
              number));
    }
    List<Outline> outlines = Stream.generate(Outline::new).limit(names.size()).toList();
    session.list(
        DSL.sql(
            "select period, i, f[1]::bigint, f[2]::bigint, f[3], f[4] from (select period,"
                + " unnest(range({0})) as i, unnest({1}) as f from ({2}) group by period)",
            inline(names.size()), SqlFragments.list(structs), rows),
        row -> {
          Outline outline = outlines.get(row.getInt(2));
          outline.present.put(row.getString(1), row.getLong(3));
          outline.distinct.put(row.getString(1), row.getLong(4));
          if (row.getObject(5) != null) {
            outline.lowest = Math.min(outline.lowest, row.getDouble(5));
            outline.highest = Math.max(outline.highest, row.getDouble(6));
          }
          return outline;
        });
    return outlines;
  }

  private static List<Counted> toCount(int index, StoredType type, Outline outline) {
    Field<?> cell = present(CheckedTable.asked(index), type);
    List<Counted> counted = new ArrayList<>();
    if (domainOf(type) == ValueFigures.Domain.DATE) {
      counted.add(new Counted(index, false, expr("12 * year({0}) + month({0}) - 1", cell)));
    } else if (isExact(type, outline)) {
      counted.add(new Counted(index, false, finite(cell, type)));
    } else if (type.isNumber()) {
      counted.add(new Counted(index, false, rounded(finite(cell, type), outline)));
    }
    if (mayIdentify(type, outline)) {
      Field<?> hash = expr("(hash({0}) >> 33)::integer", CheckedTable.asked(index));
      counted.add(
          new Counted(
              index,
              true,
              expr(
                  "case when {0} <= {1} and {2} is not null then {0} end",
                  hash, inline(ceiling(outline)), cell)));
    }
    return counted;
  }

  /** Rounds to one of 128 steps for each factor of e, but keeps the ends, where codes lie. */
  private static Field<?> rounded(Field<?> number, Outline outline) {
    return expr(
        "case when {0}::double = 0 or {0}::double = {1} or {0}::double = {2} then {0}::double else"
            + " least({4}, greatest({3}, sign({0}) * exp(round(128 * ln(abs({0}::double))) / 128)))"
            + " + 0 * {0} end",
        number,
        inline(outline.lowest),
        inline(outline.highest),
        inline(Math.nextUp(outline.lowest)),
        inline(Math.nextDown(outline.highest)));
  }

  private static boolean isExact(StoredType type, Outline outline) {
    return (type.isNumber() || domainOf(type) == ValueFigures.Domain.TEXT)
        && outline.mostDistinct() <= MOST_COUNTED;
  }

  private static boolean mayIdentify(StoredType type, Outline outline) {
    long distinct = outline.mostDistinct();
    boolean isWhole =
        type.isNumber()
            && outline.lowest == Math.rint(outline.lowest)
            && outline.highest == Math.rint(outline.highest);
    return (isWhole || type.equals(StoredType.VARCHAR))
        && distinct >= FEWEST_IDENTIFIERS
        && (distinct > MOST_COUNTED
            || distinct * MOST_ROWS_PER_IDENTIFIER > Collections.max(outline.present.values()));
  }

  private static int ceiling(Outline outline) {
    return (int)
        (Integer.MAX_VALUE * Math.min(1, (double) SAMPLED_VALUES / outline.mostDistinct()));
  }

  private static Field<?> present(Field<?> cell, StoredType type) {
    return type.equals(StoredType.VARCHAR) ? expr("nullif({0}, '')", cell) : cell;
  }

  private static Field<?> finite(Field<?> cell, StoredType type) {
    return type.uniclass() == PlainClass.NUMERIC
        ? expr("(case when isfinite({0}) then {0} end)", cell)
        : cell;
  }

  /** Counts the values of each expression, by period. */
  private List<Map<String, Map<String, Long>>> tallies(List<Counted> counted, QueryPart rows) {
    List<Map<String, Map<String, Long>>> tallies = new ArrayList<>();
    counted.forEach(one -> tallies.add(new HashMap<>()));
    List<QueryPart> queries =
        portion.rowCount() <= FEW_ROWS && !counted.isEmpty()
            ? List.of(together(counted, rows))
            : IntStream.range(0, counted.size())
                .mapToObj(i -> alone(i, counted.get(i), rows))
                .toList();
    for (QueryPart query : queries) {
      session.list(
          query,
          row ->
              tallies
                  .get(row.getInt(2))
                  .computeIfAbsent(row.getString(1), period -> new HashMap<>())
                  .merge(row.getString(3), row.getLong(4), Long::sum));
    }
    return tallies;
  }

  private static QueryPart alone(int index, Counted counted, QueryPart rows) {
    return DSL.sql(
        "select period, {0}, v::varchar, n from (select period, v, count(*) as n from (select"
            + " period, {1} as v from ({2})) {3} group by all) where v is not null",
        inline(index),
        counted.value(),
        rows,
        DSL.raw(counted.isSample() ? "where v is not null" : ""));
  }

  private static QueryPart together(List<Counted> counted, QueryPart rows) {
    List<Field<Object>> histograms =
        counted.stream()
            .map(
                one ->
                    expr(
                        "map_entries(histogram({0}))::struct(key varchar, value bigint)[]",
                        one.value()))
            .toList();
    return DSL.sql(
        "select period, i, unnest(entries, recursive := true) from (select period,"
            + " unnest(range({0})) as i, unnest({1}) as entries from ({2}) group by period)",
        inline(counted.size()), SqlFragments.list(histograms), rows);
  }
}
