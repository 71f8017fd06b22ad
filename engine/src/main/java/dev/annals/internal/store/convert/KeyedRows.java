package dev.annals.internal.store.convert;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.sql.NameComparison.fold;
import static dev.annals.internal.sql.SqlFragments.onlyIf;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.store.files.PartKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jooq.Field;
import org.jooq.Name;
import org.jooq.impl.DSL;

/** Matches the rows of deliveries by the register's key, in the common classes. */
final class KeyedRows {
  private final DuckDbSession session;
  private final JoinedColumns columns;
  private final PartKey part;
  private final List<Integer> positions = new ArrayList<>();
  private final Map<String, Name> tables = new HashMap<>();

  /** Refuses if the register has no key, or the part lacks a column of it. */
  KeyedRows(DuckDbSession session, JoinedColumns columns, JoinPolicy policy) {
    this.session = session;
    this.columns = columns;
    this.part = policy.key();
    if (policy.rowKey().isEmpty()) {
      throw new NoticeException(
          failure(
              "no-key",
              part.register()
                  + " has no key by which to match the rows of its deliveries. Declare one with"
                  + " annals dictionary key STORE "
                  + part.register()
                  + " VARIABLE. If the store does not have the register yet, first build it without"
                  + " --duplicates corrections"));
    }
    List<String> names = columns.columns().stream().map(column -> fold(column.name())).toList();
    for (List<String> candidates : policy.rowKey()) {
      positions.add(
          candidates.stream()
              .map(name -> names.indexOf(fold(name)))
              .filter(index -> index >= 0)
              .findFirst()
              .orElseThrow(
                  () ->
                      new NoticeException(
                          failure(
                              "key-missing",
                              "no delivery of "
                                  + part
                                  + " has the column "
                                  + candidates.get(0)
                                  + " of the key"))));
    }
  }

  /** The key's columns, as the part names them. */
  List<String> names() {
    return positions.stream().map(index -> columns.columns().get(index).name()).toList();
  }

  /** A row stays unless one of the later deliveries has its key. */
  DuplicateRows.Verdict notIn(List<SourcePiece> later, SourcePiece piece) {
    Name flags = DSL.name("uncorrected_" + piece.origin().id());
    session.execute(
        "create temporary table {0} as select later.digest is null as keep from {1} as own left"
            + " join (select distinct digest from ({2})) as later using (digest) order by"
            + " own.rowid",
        flags,
        keys(piece),
        SqlFragments.unionAll(later.stream().map(one -> DSL.sql("from {0}", keys(one))).toList()));
    return new DuplicateRows.Verdict(
        flags, session.number("select count(*) from {0} where keep", flags));
  }

  /** A digest of a row's key, which is NULL if any of its cells is. */
  private Field<?> digest(SourcePiece piece) {
    List<Field<?>> values = columns.comparedValues(piece);
    List<Field<?>> key = positions.stream().<Field<?>>map(values::get).toList();
    return onlyIf(
        DSL.and(
            key.stream().map(value -> DSL.condition("cast({0} as varchar) <> ''", value)).toList()),
        DuplicateRows.digest(key));
  }

  /** Returns a table of each row's key, in order. Refuses a key that is missing or repeats. */
  Name keys(SourcePiece piece) {
    return tables.computeIfAbsent(
        piece.origin().id(),
        id -> {
          Name table = DSL.name("keys_" + id);
          session.execute(
              "create temporary table {0} as select {1} as digest from {2}",
              table, digest(piece), piece.rows());
          long missing = session.number("select count(*) - count(digest) from {0}", table);
          long repeats =
              session.number("select count(digest) - count(distinct digest) from {0}", table);
          if (missing > 0 || repeats > 0) {
            throw new NoticeException(
                failure(
                    missing > 0 ? "key-missing" : "key-repeats",
                    "the key "
                        + String.join(", ", names())
                        + (missing > 0
                            ? " is missing in " + Phrases.count(missing, "row")
                            : " repeats in " + Phrases.count(repeats, "row"))
                        + " of "
                        + piece.origin().path()
                        + ", so its rows in "
                        + part
                        + " cannot be matched with another delivery's. Declare a key that tells all"
                        + " rows apart, or mend the file"));
          }
          return table;
        });
  }
}
