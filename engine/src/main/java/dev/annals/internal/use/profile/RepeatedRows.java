package dev.annals.internal.use.profile;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Counts the rows of a part that repeat another. Only rows with equal hashes are compared. */
final class RepeatedRows {
  private static final int COLUMNS_PER_BAND = 250;

  private RepeatedRows() {}

  /** Compares the cells as they are stored, so that two different invalid cells differ. */
  static long of(PeriodSlice slice, List<ProfiledColumn> columns, DuckDbSession session) {
    Part part = slice.rows();
    List<PartColumn> stored =
        columns.stream()
            .flatMap(column -> column.in(slice.whole()).conversions().stream())
            .map(conversion -> conversion.occurrence().column())
            .toList();
    if (stored.size() > COLUMNS_PER_BAND && !part.hidesRowNumber()) {
      try (DuckDbSession own = session.another()) {
        return byBands(part, ColumnBands.of(stored, COLUMNS_PER_BAND), own);
      }
    }
    List<Field<?>> cells = new ArrayList<>();
    stored.forEach(column -> cells.add(SqlFragments.column(column.name())));
    cells.add(period(part));
    Field<?> hash = expr("hash({0})", DSL.list(cells));
    try (DuckDbSession own = session.another()) {
      own.execute(
          "create temporary table met as select {0} as h from {1} group by 1 having count(*) > 1",
          hash, part.file().rows());
      if (own.number("select count(*) from met") == 0) {
        return 0;
      }
      return own.number(
          "select sum(n - 1) from (select count(*) as n from {0} where {1} in (select h from met)"
              + " group by {2})",
          part.file().rows(), hash, DSL.list(cells));
    }
  }

  /**
   * Keeps the rows that are equal so far in kinds, which each band of columns divides further. Most
   * parts have none left after the first.
   */
  private static long byBands(Part part, List<List<PartColumn>> bands, DuckDbSession own) {
    QueryPart rows = part.file().numberedRows();
    own.execute(
        "create temporary table met as select r, 0::bigint as kind from (select file_row_number as"
            + " r, hash({0}) as h from {1}) qualify count(*) over (partition by h) > 1",
        key(part, bands.get(0)), rows);
    long repeated = own.number("select count(*) from met");
    for (int i = 0; i < bands.size() && repeated > 0; i++) {
      own.execute(
          "create or replace temporary table met as select r, min(r) over equal as kind from"
              + " (select file_row_number as r, {0} as cells from {1}) join met using (r) window"
              + " equal as (partition by met.kind, cells) qualify count(*) over equal > 1",
          key(part, bands.get(i)), rows);
      repeated = own.number("select count(*) from met where r <> kind");
    }
    return repeated;
  }

  /** A list for each type, which DuckDB sets up far more quickly than a field for each column. */
  private static Field<?> key(Part part, List<PartColumn> band) {
    List<Field<?>> fields = new ArrayList<>(List.of(period(part)));
    band.stream()
        .collect(groupingBy(PartColumn::type, mapping(one -> one.cell().value(), toList())))
        .values()
        .forEach(alike -> fields.add(SqlFragments.list(alike)));
    return expr("row({0})", DSL.list(fields));
  }

  private static Field<?> period(Part part) {
    return part.hasPeriods()
        ? expr(
            "{0}[list_position({1}, {2})]",
            SqlFragments.list(part.runs().stream().map(run -> inline(run.period())).toList()),
            SqlFragments.list(part.runs().stream().map(run -> inline(run.sourceFile())).toList()),
            part.file().sourceFile())
        : StoredType.VARCHAR.nothing();
  }
}
