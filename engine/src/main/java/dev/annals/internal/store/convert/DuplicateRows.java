package dev.annals.internal.store.convert;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.sql.SqlFragments;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jooq.Field;
import org.jooq.Name;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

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

  /** The digests of rows that were seen, and are copied to {@link #seen} only if that is needed. */
  private final List<Name> unentered = new ArrayList<>();

  private @Nullable Name seen;
  private int tables;

  DuplicateRows(DuckDbSession session, JoinedColumns columns) {
    this.session = session;
    this.columns = columns;
  }

  /** A row stays as often as it occurs beyond the most that any earlier piece has it. */
  Verdict beyond(List<SourcePiece> earlier, SourcePiece piece) {
    List<QueryPart> counts =
        earlier.stream()
            .<QueryPart>map(
                before ->
                    DSL.sql(
                        "select digest, count(*) as n from {0} group by digest", digests(before)))
            .toList();
    return flag(
        DSL.sql(
            "select digest, max(n) as n from ({0}) group by digest", SqlFragments.unionAll(counts)),
        piece,
        expr(
            "seen.n is null or row_number() over (partition by digest order by own.rowid) >"
                + " seen.n"));
  }

  /** A row stays only where it is seen for the first time. The piece's rows then count as seen. */
  Verdict firstOfEach(SourcePiece piece) {
    Verdict verdict =
        flag(
            DSL.sql(
                "select distinct digest, 1 as n from {0} semi join {1} using (digest)",
                seen(), digests(piece)),
            piece,
            expr(
                "seen.n is null and row_number() over (partition by digest order by own.rowid) ="
                    + " 1"));
    see(piece);
    return verdict;
  }

  /** Has the piece's rows count as seen by {@link #firstOfEach}. */
  void see(SourcePiece piece) {
    unentered.add(digests(piece));
  }

  /** Likewise for the first rows of a file that has the common columns. */
  void seeStored(Path file, long rows) {
    unentered.add(
        digestsInBands(
            columns.columns().stream()
                .<Field<?>>map(column -> SqlFragments.column(column.name()))
                .toList(),
            DSL.sql("(from {0} limit {1})", SqlFragments.parquet(file.toString()), inline(rows))));
  }

  /** Returns the table of all rows that were seen. */
  private Name seen() {
    Name all = seen == null ? table(DSL.sql("select null::uhugeint as digest where false")) : seen;
    unentered.forEach(digests -> session.execute("insert into {0} from {1}", all, digests));
    unentered.clear();
    seen = all;
    return all;
  }

  /** Marks the rows to keep, given a query of how often each earlier digest counts. */
  private Verdict flag(QueryPart counts, SourcePiece piece, Field<?> keep) {
    Name flags =
        table(
            DSL.sql(
                "select {0} as keep from {1} as own left join ({2}) as seen using (digest) order by"
                    + " own.rowid",
                keep, digests(piece), counts));
    return new Verdict(flags, session.number("select count(*) from {0} where keep", flags));
  }

  /** A sort key spells a row's values without ambiguity, and quicker than text would. */
  private Name digests(SourcePiece piece) {
    return digests.computeIfAbsent(
        piece.origin().id(), id -> digestsInBands(columns.comparedValues(piece), piece.rows()));
  }

  private Name digestsInBands(List<Field<?>> values, QueryPart rows) {
    return ColumnBands.of(values).stream()
        .map(band -> digests(band, rows))
        .reduce(this::combined)
        .orElseThrow();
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
