package dev.annals.internal.use.profile;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.Part;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** Counts the rows of a part that repeat another. Only rows with equal hashes are compared. */
final class RepeatedRows {
  private RepeatedRows() {}

  /** Compares the cells as they are stored, so that two different invalid cells differ. */
  static long of(PeriodSlice slice, List<ProfiledColumn> columns, DuckDbSession session) {
    Part part = slice.rows();
    List<Field<?>> cells = new ArrayList<>();
    columns.forEach(
        column ->
            column
                .in(slice.whole())
                .conversions()
                .forEach(c -> cells.add(SqlFragments.column(c.occurrence().column().name()))));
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
