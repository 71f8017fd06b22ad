package dev.annals.internal.source.read.typing;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Runs each column's tests on its cells, hundreds of columns in one scan. */
final class ColumnScanner {
  private static final long MISSING = -1;
  private static final int SHOWN = 200;

  private final SourceReading source;
  private final ReadContext bench;
  private final Function<Field<?>, Condition> isMissing;

  private record Found(int column, TestResults.Group group) {}

  ColumnScanner(SourceReading source, ReadContext bench, Function<Field<?>, Condition> isMissing) {
    this.source = source;
    this.bench = bench;
    this.isMissing = isMissing;
  }

  /**
   * Tallies so many first rows of the columns that have a list of tests.
   *
   * @param numbered whether to find the first cell of each kind, which takes one core
   */
  Map<Integer, TestResults> take(Map<Integer, List<TypingTest>> tests, long rows, boolean numbered)
      throws IOException {
    Map<Integer, TestResults> tallies = new HashMap<>();
    for (List<Integer> band : ColumnBands.of(List.copyOf(tests.keySet()))) {
      tallies.putAll(
          takeBand(
              band.stream().collect(Collectors.toMap(column -> column, tests::get)),
              rows,
              numbered));
    }
    return tallies;
  }

  private Map<Integer, TestResults> takeBand(
      Map<Integer, List<TypingTest>> tests, long rows, boolean numbered) throws IOException {
    Map<Integer, List<TestResults.Group>> groups = new HashMap<>();
    long seen = 0;
    for (int slice = 0;
        !tests.isEmpty() && seen < rows && slice < source.slices().size();
        slice++) {
      long before = seen;
      long limit = rows - seen;
      List<Found> found =
          query(
              slice,
              table -> tallies(tests, table, limit, numbered),
              row ->
                  new Found(
                      row.getInt(1),
                      new TestResults.Group(
                          row.getLong(2),
                          row.getLong(3),
                          before + row.getLong(4),
                          requireNonNullElse(row.getString(5), ""))));
      found.forEach(
          one ->
              groups.computeIfAbsent(one.column(), column -> new ArrayList<>()).add(one.group()));
      seen += found.stream().mapToLong(one -> one.group().count()).sum() / tests.size();
    }
    Map<Integer, TestResults> tallies = new HashMap<>();
    tests.forEach(
        (column, own) -> {
          List<TestResults.Group> all = groups.getOrDefault(column, List.of());
          tallies.put(
              column,
              new TestResults(
                  own,
                  all.stream().filter(group -> group.mask() != MISSING).toList(),
                  all.stream()
                      .filter(group -> group.mask() == MISSING)
                      .mapToLong(TestResults.Group::count)
                      .sum(),
                  source.origin().dates(column, rows)));
        });
    return tallies;
  }

  /** Those of the columns that have at most so many distinct values. */
  Set<Integer> havingAtMost(int values, Collection<Integer> columns) throws IOException {
    Map<Integer, Set<Long>> few = new TreeMap<>();
    columns.forEach(column -> few.put(column, new HashSet<>()));
    for (int slice = 0; !few.isEmpty() && slice < source.slices().size(); slice++) {
      query(
          slice,
          table ->
              DSL.sql(
                  "select i, unnest(hashes) from (select i, min(h, {0}) as hashes from (select"
                      + " distinct i, cast(hash(cell) >> 1 as bigint) as h from {1} where cell is"
                      + " not null) group by i)",
                  inline(values + 1), cells(few.keySet(), table, Long.MAX_VALUE, false)),
          row -> requireNonNull(few.get(row.getInt(1))).add(row.getLong(2)));
      few.values().removeIf(hashes -> hashes.size() > values);
    }
    return few.keySet();
  }

  /** A column's cell as text. */
  static Field<?> text(SourceColumn column) {
    return new StoredCell(column.value(), column.type()).as(PlainClass.CHARACTER);
  }

  private <T> List<T> query(
      int slice, Function<Table<?>, QueryPart> query, DuckDbSession.RowReader<T> reader)
      throws IOException {
    try {
      return run(source.slices().get(slice), query, reader);
    } catch (DatabaseException refusal) {
      source.survey();
      return run(source.slices().get(slice), query, reader);
    }
  }

  private <T> List<T> run(
      RowSlice slice, Function<Table<?>, QueryPart> query, DuckDbSession.RowReader<T> reader) {
    try (DuckDbSession session = bench.connect(slice)) {
      return session.list(query.apply(slice.rows()), reader);
    }
  }

  private QueryPart tallies(
      Map<Integer, List<TypingTest>> tests, Table<?> table, long limit, boolean numbered) {
    Field<Object> cell = SqlFragments.column("cell");
    List<QueryPart> cases = new ArrayList<>();
    tests.keySet().stream()
        .collect(groupingBy(column -> requireNonNull(tests.get(column))))
        .forEach(
            (own, columns) ->
                cases.add(
                    DSL.sql(
                        "when i in ({0}) then {1}",
                        DSL.list(columns.stream().map(DSL::inline).toList()), mask(own, cell))));
    return DSL.sql(
        "select i, mask, count(*), min(n), {0} from (select *, case when {1} then {2} {3} end as"
            + " mask from {4}) group by i, mask",
        numbered ? expr("arg_min(left(cell, {0}), n)", inline(SHOWN)) : inline(""),
        isMissing.apply(cell),
        inline(MISSING),
        SqlFragments.sequence(cases),
        cells(tests.keySet(), table, limit, numbered));
  }

  private static Field<?> mask(List<TypingTest> tests, Field<?> cell) {
    Field<?> sum = StoredType.BIGINT.cast(inline(0));
    for (int i = 0; i < tests.size(); i++) {
      TypingTest test = tests.get(i);
      sum =
          expr(
              "{0} + case when {5} then {4} when {1} then case when {2} is null then {3} else {4}"
                  + " end else 0 end",
              sum,
              test.takes().apply(cell),
              test.value().apply(cell),
              inline(1L << (2 * i)),
              inline(3L << (2 * i)),
              test.quick().apply(cell));
    }
    return sum;
  }

  /** A row for each cell: its column {@code i}, its text, and its row {@code n}. */
  private QueryPart cells(Set<Integer> columns, Table<?> table, long limit, boolean numbered) {
    List<SourceColumn> all = source.columns();
    return DSL.sql(
        "(select unnest({0}) as i, unnest(cells) as cell, n from (select {1} as cells, {2} as n"
            + " from {3}{4}))",
        SqlFragments.list(columns.stream().map(DSL::inline).toList()),
        SqlFragments.list(columns.stream().map(i -> text(all.get(i))).toList()),
        numbered ? expr("row_number() over ()") : inline(0),
        table,
        limit > Integer.MAX_VALUE ? DSL.sql("") : DSL.sql(" limit {0}", inline(limit)));
  }
}
