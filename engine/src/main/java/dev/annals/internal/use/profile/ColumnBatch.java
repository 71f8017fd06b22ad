package dev.annals.internal.use.profile;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jooq.Field;
import org.jooq.Name;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * Columns of one type that one query reads. In its tables {@code i} is a column's place in the
 * batch, and {@code v} a value that is not NULL.
 */
final class ColumnBatch {
  /** Grouping sets are several times as quick by the row, but slow to set up for many columns. */
  private static final int MOST_GROUPING_SETS = 32;

  private record ColumnInput(int column, PartValues values) {}

  private final int size;
  private final Map<List<Object>, List<ColumnInput>> byTable = new LinkedHashMap<>();

  /** Takes each column's values, part by part. */
  ColumnBatch(List<List<PartValues>> columns) {
    size = columns.size();
    for (int i = 0; i < size; i++) {
      for (PartValues values : columns.get(i)) {
        byTable
            .computeIfAbsent(values.table(), table -> new ArrayList<>())
            .add(new ColumnInput(i, values));
      }
    }
  }

  boolean isEmpty() {
    return byTable.isEmpty();
  }

  /** One row for each cell: {@code i}, {@code v} and the year {@code y}. */
  QueryPart cells() {
    return DSL.sql("(from ({0}) where v is not null)", union(ColumnBatch::stacked));
  }

  /**
   * One row for each value: {@code i}, {@code v} and its count {@code n}. Two inputs of a column
   * must not both have a value in one row.
   */
  QueryPart counts(StoredType type) {
    if (size > MOST_GROUPING_SETS) {
      return DSL.sql("(select i, v, count(*) as n from {0} group by i, v)", cells());
    }
    List<QueryPart> places =
        IntStream.range(0, size)
            .<QueryPart>mapToObj(i -> DSL.sql("when {0} is not null then {1}", name(i), inline(i)))
            .toList();
    QueryPart names = DSL.list(IntStream.range(0, size).mapToObj(ColumnBatch::name).toList());
    return DSL.sql(
        "(from (select case {0} end as i, coalesce({1}) as v, count(*) as n from ({2}) group by"
            + " grouping sets ({1})) where v is not null)",
        SqlFragments.sequence(places), names, union(inputs -> sideBySide(inputs, type)));
  }

  /**
   * As {@link #counts}, for one column of long texts. DuckDB cannot spill those in time, so only
   * the cells whose hash recurs are grouped, and the others pass through.
   */
  QueryPart countsOfLong(StoredType type) {
    return DSL.sql(
        "(with cells as not materialized (select c0 as v from ({0}) where c0 is not null), met as"
            + " materialized (select hash(v) as h from cells group by h having count(*) > 1) select"
            + " 0 as i, v, 1::bigint as n from cells anti join met on hash(v) = h union all select"
            + " 0, v, count(*) from cells semi join met on hash(v) = h group by v)",
        union(inputs -> sideBySide(inputs, type)));
  }

  private QueryPart union(Function<List<ColumnInput>, QueryPart> select) {
    return SqlFragments.unionAll(byTable.values().stream().map(select).toList());
  }

  private static QueryPart stacked(List<ColumnInput> inputs) {
    PartValues first = inputs.get(0).values();
    return DSL.sql(
        "select unnest({0}) as i, cast({1} as integer) as y, unnest({2}) as v from {3}",
        SqlFragments.list(inputs.stream().map(one -> inline(one.column())).toList()),
        inline(first.part().year()),
        SqlFragments.list(inputs.stream().map(one -> one.values().value()).toList()),
        first.rows());
  }

  /** The values get their names outside, where no column of the source can be taken for one. */
  private QueryPart sideBySide(List<ColumnInput> inputs, StoredType type) {
    List<Field<?>> values = new ArrayList<>(Collections.nCopies(size, type.nothing()));
    inputs.stream()
        .collect(
            Collectors.groupingBy(
                ColumnInput::column,
                Collectors.mapping(one -> one.values().value(), Collectors.toList())))
        .forEach(
            (i, merged) ->
                values.set(
                    i,
                    merged.size() == 1 ? merged.get(0) : expr("coalesce({0})", DSL.list(merged))));
    return DSL.sql(
        "from (select {0} from {1}) as placed({2})",
        DSL.list(values),
        inputs.get(0).values().rows(),
        DSL.list(IntStream.range(0, size).mapToObj(ColumnBatch::name).toList()));
  }

  private static Name name(int column) {
    return DSL.name("c" + column);
  }
}
