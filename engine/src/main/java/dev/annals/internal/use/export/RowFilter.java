package dev.annals.internal.use.export;

import dev.annals.internal.sql.SqlFragments;
import java.util.List;
import org.jooq.Condition;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * What a table's rows must meet, applied so that they stay in their order.
 *
 * @param table the name by which the conditions know the table
 * @param direct the conditions that look at a row alone
 * @param joining the conditions with a subquery. DuckDB makes them joins, which lose the order.
 * @param described each condition in the words of a codebook
 */
public record RowFilter(
    String table, List<Condition> direct, List<Condition> joining, List<String> described) {
  static final RowFilter NONE = new RowFilter("", List.of(), List.of(), List.of());

  private static final QueryPart POSITION = SqlFragments.column("annals row position");

  boolean isEmpty() {
    return direct.isEmpty() && joining.isEmpty();
  }

  /**
   * Returns what follows {@code from} in a query of the rows that meet the filter.
   *
   * @param where what else the rows must meet, without a subquery
   */
  public QueryPart rowsOf(QueryPart from, Condition where) {
    QueryPart rows = DSL.sql("{0} where {1}", from, where.and(DSL.and(direct)));
    if (joining.isEmpty()) {
      return rows;
    }
    // Below a join, DuckDB reads the parts of a union in turn only if a window stands above it too.
    return DSL.sql(
        "(select * from (select *, row_number() over () as {0} from {1}) as {2} where {3}"
            + " order by {0}, row_number() over ()) as {2}",
        POSITION, rows, DSL.name(table), DSL.and(joining));
  }
}
