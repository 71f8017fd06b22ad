package dev.annals.internal.store.convert;

import static dev.annals.internal.sql.SqlFragments.expr;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.sql.SqlFragments;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jooq.Field;
import org.jooq.Name;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * Finds the rows that repeat others, by a 128-bit digest of each row in the common classes. The
 * digests lie in temporary tables, which spill to the store and end with the session.
 */
final class DuplicateRows {
  /**
   * Which rows of a piece are not repeats.
   *
   * @param flags a table with a column {@code keep}, and a row for each of the piece's, in order
   */
  record Verdict(Name flags, long kept) {}

  private final DuckDbSession session;
  private final JoinedColumns columns;
  private final Map<String, Name> digests = new HashMap<>();
  private int tables;

  DuplicateRows(DuckDbSession session, JoinedColumns columns) {
    this.session = session;
    this.columns = columns;
  }

  /** A row stays as often as it occurs beyond the most that any earlier piece has it. */
  Verdict beyond(List<SourcePiece> earlier, SourcePiece piece) {
    return flag(
        earlier,
        piece,
        expr(
            "seen.n is null or row_number() over (partition by digest order by own.rowid) >"
                + " seen.n"));
  }

  /** A row stays only where it occurs for the first time. */
  Verdict firstOfEach(List<SourcePiece> earlier, SourcePiece piece) {
    return flag(
        earlier,
        piece,
        expr("seen.n is null and row_number() over (partition by digest order by own.rowid) = 1"));
  }

  private Verdict flag(List<SourcePiece> earlier, SourcePiece piece, Field<?> keep) {
    List<QueryPart> counts =
        new ArrayList<>(List.of(DSL.sql("select null::uhugeint as digest, 0 as n where false")));
    earlier.forEach(
        before ->
            counts.add(
                DSL.sql("select digest, count(*) as n from {0} group by digest", digests(before))));
    Name flags =
        table(
            DSL.sql(
                "select {0} as keep from {1} as own left join (select digest, max(n) as n from"
                    + " ({2}) group by digest) as seen using (digest) order by own.rowid",
                keep, digests(piece), SqlFragments.unionAll(counts)));
    return new Verdict(flags, session.number("select count(*) from {0} where keep", flags));
  }

  /** A sort key spells a row's values without ambiguity, and quicker than text would. */
  private Name digests(SourcePiece piece) {
    return digests.computeIfAbsent(
        piece.origin().id(),
        id ->
            ColumnBands.of(columns.comparedValues(piece)).stream()
                .map(band -> digests(band, piece.rows()))
                .reduce(this::combined)
                .orElseThrow());
  }

  private Name digests(List<Field<?>> values, QueryPart rows) {
    return table(DSL.sql("select {0} as digest from {1}", digest(values), rows));
  }

  static Field<?> digest(List<Field<?>> values) {
    List<QueryPart> key =
        values.stream().<QueryPart>map(value -> DSL.sql("{0}, 'asc nulls last'", value)).toList();
    return expr("md5_number(create_sort_key({0}))", DSL.list(key));
  }

  private Name combined(Name one, Name other) {
    return digests(
        List.of(expr("a.digest"), expr("b.digest")),
        DSL.sql("{0} as a positional join {1} as b", one, other));
  }

  private Name table(QueryPart rows) {
    Name name = DSL.name("repeats_" + ++tables);
    session.execute("create temporary table {0} as {1}", name, rows);
    return name;
  }
}
