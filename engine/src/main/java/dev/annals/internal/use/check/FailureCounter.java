package dev.annals.internal.use.check;

import static dev.annals.internal.sql.SqlFragments.column;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.dictionary.RowRule;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Counts the rows that fail a key, a link or a rule. */
final class FailureCounter {
  /** The values that one pass holds in memory. More are split by their hash into several passes. */
  private static final long ROWS_PER_PASS = 3_000_000;

  /** Beyond this many passes, it is quicker to let DuckDB spill to the disk, where it may. */
  private static final long MOST_PASSES = 8;

  private final DuckDbSession session;
  private final boolean maySpill;
  private final long rowsPerPass;

  FailureCounter(DuckDbSession session, boolean maySpill) {
    this(session, maySpill, ROWS_PER_PASS);
  }

  FailureCounter(DuckDbSession session, boolean maySpill, long rowsPerPass) {
    this.rowsPerPass = rowsPerPass;
    this.session = session;
    this.maySpill = maySpill;
  }

  Map<String, KeptFigures.FailedRows> ofKey(
      CheckedTable table, CheckedTable.Portion portion, List<String> names) {
    List<Field<Object>> key =
        IntStream.range(0, names.size()).mapToObj(CheckedTable::asked).toList();
    Map<String, KeptFigures.FailedRows> counts = new TreeMap<>();
    for (Condition pass : passes(portion.rowCount(), DSL.list(key))) {
      session.list(
          DSL.sql(
              "select period, sum(n) filter (whole), count(*) filter (whole), sum(n) filter (not"
                  + " whole) from (select period, {0} as whole, count(*) as n from ({1}) where {2}"
                  + " group by period, {3}) where n > 1 or not whole group by period",
              FailingRows.isWhole(table, names, key), portion.rows(names), pass, DSL.list(key)),
          row -> add(counts, row));
    }
    return counts;
  }

  /** Counts for several portions at once, so that the target is read once. */
  List<Map<String, KeptFigures.FailedRows>> ofLink(
      List<CheckedTable.Portion> portions, String name, LinkSides link) {
    List<Map<String, KeptFigures.FailedRows>> counts = new ArrayList<>();
    List<QueryPart> selects = new ArrayList<>();
    Field<?> cell = CheckedTable.asked(0);
    for (CheckedTable.Portion portion : portions) {
      selects.add(
          DSL.sql(
              "select {0} as portion, period, {1} as cell, {2} as v from ({3})",
              inline(counts.size()), cell, link.comparable(cell), portion.rows(List.of(name))));
      counts.add(new TreeMap<>());
    }
    long targetRows =
        link.target().portions().stream().mapToLong(CheckedTable.Portion::rowCount).sum();
    for (Condition pass :
        portions.isEmpty() ? List.<Condition>of() : passes(targetRows, column("v"))) {
      session.list(
          DSL.sql(
              "select period, count(*), count(distinct cell), 0, portion from (select * from ({0})"
                  + " where {1}) anti join (select * from ({2}) where {1}) using (v) where {3}"
                  + " group by portion, period",
              SqlFragments.unionAll(selects),
              pass,
              link.targetValues(),
              new StoredCell(column("cell"), link.type()).isPresent()),
          row -> add(counts.get(row.getInt(5)), row));
    }
    return counts;
  }

  Map<String, KeptFigures.FailedRows> ofRule(CheckedTable.Portion portion, RowRule rule) {
    Map<String, KeptFigures.FailedRows> counts = new TreeMap<>();
    session.list(
        DSL.sql(
            "select period, count(*), 0, 0 from ({0}) where not {1} group by period",
            portion.rows(List.of(rule.assignment().name())), CheckedTable.asked(0)),
        row -> add(counts, row));
    return counts;
  }

  private List<Condition> passes(long rows, QueryPart values) {
    long needed = 1 + rows / rowsPerPass;
    long passes = maySpill ? Math.min(needed, MOST_PASSES) : needed;
    // DuckDB's own tables use the low and the high bits of a hash, so these are from the middle.
    return passes == 1
        ? List.of(DSL.trueCondition())
        : LongStream.range(0, passes)
            .mapToObj(
                i ->
                    DSL.condition(
                        "(hash({0}) >> 28) % {1} = {2}", values, inline(passes), inline(i)))
            .toList();
  }

  private static KeptFigures.FailedRows add(
      Map<String, KeptFigures.FailedRows> counts, ResultSet row) throws SQLException {
    KeptFigures.FailedRows had =
        counts.getOrDefault(row.getString(1), new KeptFigures.FailedRows(0, 0, 0));
    KeptFigures.FailedRows sum =
        new KeptFigures.FailedRows(
            had.rows() + row.getLong(2),
            had.values() + row.getLong(3),
            had.missing() + row.getLong(4));
    counts.put(row.getString(1), sum);
    return sum;
  }
}
