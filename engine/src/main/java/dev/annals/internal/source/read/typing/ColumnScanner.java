package dev.annals.internal.source.read.typing;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.source.read.CellOrigin;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.CellSpelling;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Runs each column's matchers on its cells, hundreds of columns in one scan. */
final class ColumnScanner {
  private static final long MISSING = -1;
  private static final int SHOWN = 200;

  private final SourceReading source;
  private final ReadContext context;
  private final Function<Field<?>, Condition> isMissing;

  private record ColumnGroup(int column, MatchResults.Group group) {
    static ColumnGroup of(ResultSet row, long rowsBefore) throws SQLException {
      String cell = requireNonNullElse(row.getString(5), "");
      return new ColumnGroup(
          row.getInt(1),
          new MatchResults.Group(
              row.getLong(2), row.getLong(3), rowsBefore + row.getLong(4), cell));
    }
  }

  /** Groups the cells of some columns by how they fare with each column's matchers. */
  @FunctionalInterface
  private interface BandQuery {
    List<ColumnGroup> groups(Map<Integer, List<CellMatcher>> matchers) throws IOException;
  }

  ColumnScanner(
      SourceReading source, ReadContext context, Function<Field<?>, Condition> isMissing) {
    this.source = source;
    this.context = context;
    this.isMissing = isMissing;
  }

  /**
   * Tries the matchers on the first {@code rows} rows of the columns.
   *
   * @param numbered whether to find the first cell of each group, which takes one core
   */
  Map<TypedColumn, MatchResults> scan(
      List<TypedColumn> columns,
      Function<TypedColumn, List<CellMatcher>> matchersOf,
      long rows,
      boolean numbered)
      throws IOException {
    return scan(columns, matchersOf, rows, matchers -> groups(matchers, rows, numbered));
  }

  /** Tries the matchers on the columns' cells in one slice of a decoder. */
  Map<TypedColumn, MatchResults> scan(
      List<TypedColumn> columns,
      Function<TypedColumn, List<CellMatcher>> matchersOf,
      RowSlice slice)
      throws IOException {
    return scan(
        columns,
        matchersOf,
        Long.MAX_VALUE,
        matchers -> {
          try (DuckDbSession session = context.connect(slice)) {
            return session.list(
                groupsQuery(matchers, slice.rows(), Long.MAX_VALUE, false),
                row -> ColumnGroup.of(row, 0));
          }
        });
  }

  private Map<TypedColumn, MatchResults> scan(
      List<TypedColumn> columns,
      Function<TypedColumn, List<CellMatcher>> matchersOf,
      long rows,
      BandQuery query)
      throws IOException {
    Map<TypedColumn, MatchResults> results = new LinkedHashMap<>();
    for (List<TypedColumn> band : ColumnBands.of(columns)) {
      Map<Integer, List<CellMatcher>> matchers = new TreeMap<>();
      band.forEach(column -> matchers.put(column.index, matchersOf.apply(column)));
      Map<Integer, List<MatchResults.Group>> groups =
          query.groups(matchers).stream()
              .collect(groupingBy(ColumnGroup::column, mapping(ColumnGroup::group, toList())));
      for (TypedColumn column : band) {
        List<MatchResults.Group> own =
            new ArrayList<>(groups.getOrDefault(column.index, List.of()));
        long missing =
            own.stream()
                .filter(group -> group.mask() == MISSING)
                .mapToLong(MatchResults.Group::count)
                .sum();
        own.removeIf(group -> group.mask() == MISSING);
        long dates = source.origin().dates(column.index, rows);
        results.put(
            column,
            new MatchResults(requireNonNull(matchers.get(column.index)), own, missing, dates));
      }
    }
    return results;
  }

  /**
   * Visits the cells in the first {@code rows} rows, for a source that needs a query to give them.
   */
  void visitFirstCells(List<TypedColumn> columns, int rows, CellOrigin.CellVisitor visitor)
      throws IOException {
    if (columns.isEmpty()) {
      return;
    }
    record Cell(int column, String text, long row) {}
    for (List<TypedColumn> band : ColumnBands.of(columns)) {
      List<Integer> indexes = band.stream().map(column -> column.index).toList();
      query(
              0,
              table ->
                  DSL.sql(
                      "select i, cell, n from {0} where cell <> '' order by n",
                      cells(indexes, table, rows, true)),
              row -> new Cell(row.getInt(1), row.getString(2), row.getLong(3)))
          .forEach(cell -> visitor.visit(cell.column(), cell.text(), cell.row()));
    }
  }

  private List<ColumnGroup> groups(
      Map<Integer, List<CellMatcher>> matchers, long rows, boolean numbered) throws IOException {
    List<ColumnGroup> groups = new ArrayList<>();
    long seen = 0;
    for (int slice = 0;
        !matchers.isEmpty() && seen < rows && slice < source.slices().size();
        slice++) {
      long before = seen;
      List<ColumnGroup> found =
          query(
              slice,
              table -> groupsQuery(matchers, table, rows - before, numbered),
              row -> ColumnGroup.of(row, before));
      groups.addAll(found);

      seen += found.stream().mapToLong(one -> one.group().count()).sum() / matchers.size();
    }
    return groups;
  }

  /** Returns the indexes of the columns that have at most {@code values} distinct values. */
  Set<Integer> havingAtMost(int values, List<TypedColumn> columns) throws IOException {
    Map<Integer, Set<Long>> few = new TreeMap<>();
    columns.forEach(column -> few.put(column.index, new HashSet<>()));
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
    for (boolean retried = false; ; retried = true) {
      RowSlice rows = source.slices().get(slice);
      try (DuckDbSession session = context.connect(rows)) {
        return session.list(query.apply(rows.rows()), reader);
      } catch (DatabaseException refusal) {
        source.recover(refusal);
        if (retried) {
          throw refusal;
        }
      }
    }
  }

  private QueryPart groupsQuery(
      Map<Integer, List<CellMatcher>> matchers, Table<?> table, long limit, boolean numbered) {
    Field<Object> cell = SqlFragments.column("cell");
    List<QueryPart> cases = new ArrayList<>();
    matchers.keySet().stream()
        .collect(groupingBy(column -> requireNonNull(matchers.get(column))))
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
        cells(matchers.keySet(), table, limit, numbered));
  }

  /** The cell's {@link MatchResults.Group#mask}. Plain integers and ISO dates take a short cut. */
  private static Field<?> mask(List<CellMatcher> matchers, Field<?> cell) {
    Field<?> sum = StoredType.BIGINT.cast(inline(0));
    for (int i = 0; i < matchers.size(); i++) {
      sum =
          expr(
              "{0} + {1} * {2}",
              sum, matchers.get(i).outcome(cell), StoredType.BIGINT.cast(inline(1L << (2 * i))));
    }
    if (matchers.isEmpty() || matchers.stream().anyMatch(matcher -> matcher.spelling() == null)) {
      return sum;
    }
    return expr(
        "case when {0} then {1} when {2} then {3} else {4} end",
        CellSpelling.isShortInteger(cell),
        maskOf(matchers, CellSpelling.OF_SHORT_INTEGERS),
        CellSpelling.ISO_DATE.isPlainly(cell).orElseThrow(),
        maskOf(matchers, CellSpelling.OF_ISO_DATES),
        sum);
  }

  private static Field<Long> maskOf(List<CellMatcher> matchers, Set<CellSpelling> spellings) {
    return inline(
        IntStream.range(0, matchers.size())
            .filter(i -> spellings.contains(matchers.get(i).spelling()))
            .mapToLong(i -> 3L << (2 * i))
            .sum());
  }

  /** A row for each cell: its column {@code i}, its text, and its row {@code n}. */
  private QueryPart cells(
      Collection<Integer> columns, Table<?> table, long limit, boolean numbered) {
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
