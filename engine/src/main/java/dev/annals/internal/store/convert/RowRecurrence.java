package dev.annals.internal.store.convert;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.Objects.requireNonNull;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ColumnRange;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * Finds out whether nearly all rows of one file recur in a later one, and hardly any leave.
 *
 * <p>Most people's rows also recur in next year's population, but some people leave, and about as
 * many as arrive. So a row has <i>left</i> if the later file lacks its value in the column that
 * tells rows apart best, and it was only corrected if that value is still there.
 *
 * <p>Each step costs more than the last, and sound data seldom passes the first: the footers, then
 * one column for the first rows, then whole rows for a sample of both files.
 */
final class RowRecurrence {
  private static final int FIRST_ROWS = 2048;
  private static final int SAMPLED_ROWS = 50_000;
  private static final int MOST_COLUMNS = 200;
  private static final double LEAST_RECURRING = 0.9;
  private static final double MOST_LEAVING = 0.008;
  private static final int ARRIVALS_FOR_EACH_LEAVER = 20;

  /** In few columns of few codes every row recurs by chance, but then it does so many times. */
  private static final double MOST_MATCHES_OF_A_ROW = 1.5;

  private final SourceRows earlier;
  private final SourceRows later;
  private final Map<String, StoredType> common = new LinkedHashMap<>();

  RowRecurrence(SourceRows earlier, SourceRows later) {
    this.earlier = earlier;
    this.later = later;
    List<String> names =
        earlier.types().keySet().stream().filter(later.types()::containsKey).toList();
    for (int i = 0; i < names.size(); i += names.size() / MOST_COLUMNS + 1) {
      String name = names.get(i);
      common.put(
          name,
          commonType(
              requireNonNull(earlier.types().get(name)), requireNonNull(later.types().get(name))));
    }
  }

  /** Whether the footers allow it: the later file is as long, and its columns reach as far. */
  boolean isPossible() throws IOException {
    long shared = earlier.types().keySet().stream().filter(later.types()::containsKey).count();
    if (shared == 0 || shared * 2 <= earlier.types().size() || later.count() < earlier.count()) {
      return false;
    }
    boolean grows = later.count() > earlier.count();
    if (!stamps().isEmpty() && !(grows && movesOnInTime())) {
      return false;
    }
    List<String> names = withRanges();
    int uncovered = 0;
    for (String name : names) {
      if (!range(later, name).overlaps(range(earlier, name))) {
        return false;
      }
      uncovered += range(later, name).covers(range(earlier, name)) ? 0 : 1;
    }
    // A correction may remove a column's extreme value.
    return uncovered <= Math.max(2, names.size() / 8);
  }

  /**
   * Whether a column of dates or years goes on into the later file, as events do and codes do not.
   */
  boolean movesOnInTime() throws IOException {
    for (String name : withRanges()) {
      StoredType type = requireNonNull(common.get(name));
      boolean isTime =
          type.uniclass() == PlainClass.DATE
              || type.uniclass() == PlainClass.DATETIME
              || YearColumnHint.mayBeYears(name);
      if (isTime && range(later, name).endsAfter(range(earlier, name))) {
        return true;
      }
    }
    return false;
  }

  /**
   * The share of the earlier file's rows that recur, or nothing if too few do or too many leave.
   */
  Optional<Double> measure(ReadContext context) throws IOException {
    Map<String, StoredType> compared = new LinkedHashMap<>(common);
    compared.keySet().removeAll(stamps());
    try (DuckDbSession session = context.connect(later.count() * Long.BYTES)) {
      session.execute(
          "create temporary table head as from {0} limit {1}",
          earlier.select(compared), inline(FIRST_ROWS));
      Field<?> id = mostDistinct(session, compared);
      long head = Math.min(FIRST_ROWS, earlier.count());
      long left =
          session.number(
              "select count({0}) from head where {0} not in (select {0} from {1} where {0} in"
                  + " (select {0} from head))",
              id, later.select(compared));
      // The first rows are no fair sample, so they only rule out what is far beyond the limit.
      return left > 2 + 3 * mostLeaving() * head
          ? Optional.empty()
          : measureSample(session, id, compared);
    }
  }

  /**
   * Both files are sampled by a hash of the same column, so a row is in both samples or in neither.
   */
  private Optional<Double> measureSample(
      DuckDbSession session, Field<?> id, Map<String, StoredType> compared) {
    QueryPart row =
        DSL.list(
            IntStream.range(0, compared.size())
                .mapToObj(index -> SqlFragments.column("c" + index))
                .toList());
    for (String table : List.of("a", "b")) {
      session.execute(
          "create temporary table {0} as select {1} as id, hash({2}) as digest, count(*) as n from"
              + " {3} where {1} is not null and hash({1}) % {4} = 0 group by all",
          DSL.name(table),
          id,
          row,
          (table.equals("a") ? earlier : later).select(compared),
          inline(earlier.count() / SAMPLED_ROWS + 1));
    }
    double rows = (double) session.number("select coalesce(sum(n), 0) from a");
    long distinct = session.number("select count(*) from a join b using (id, digest)");
    long matches = session.number("select coalesce(sum(b.n), 0) from a join b using (id, digest)");
    long recurring =
        session.number("select coalesce(sum(least(a.n, b.n)), 0) from a join b using (id, digest)");
    long left = session.number("select coalesce(sum(n), 0) from a anti join b using (id)");
    boolean recurs =
        rows > 0
            && recurring >= LEAST_RECURRING * rows
            && left <= mostLeaving() * rows
            && matches <= MOST_MATCHES_OF_A_ROW * distinct;
    return recurs ? Optional.of(recurring / rows) : Optional.empty();
  }

  private double mostLeaving() {
    double growth = (double) (later.count() - earlier.count()) / earlier.count();
    return Math.min(MOST_LEAVING, growth / ARRIVALS_FOR_EACH_LEAVER);
  }

  /**
   * The first column that has nearly as many values as any: an identifier comes before an amount.
   */
  private Field<?> mostDistinct(DuckDbSession session, Map<String, StoredType> compared) {
    List<Field<Object>> counts =
        IntStream.range(0, compared.size())
            .mapToObj(index -> expr("count(distinct {0})", SqlFragments.column("c" + index)))
            .toList();
    List<Long> distinct =
        session.list(
            DSL.sql("select unnest({0}) from head", SqlFragments.list(counts)),
            row -> row.getLong(1));
    long most = Collections.max(distinct);
    return SqlFragments.column(
        "c"
            + IntStream.range(0, distinct.size())
                .filter(index -> distinct.get(index) >= 0.9 * most)
                .findFirst()
                .orElseThrow());
  }

  /**
   * The columns that have one value in each file and another in the next, as the date of an extract
   * has. A column of the year is none: it says that the rows are new.
   */
  List<String> stamps() throws IOException {
    List<String> stamps = new ArrayList<>();
    for (String name : allWithRanges()) {
      ColumnRange before = range(earlier, name);
      ColumnRange after = range(later, name);
      if (before.least().equals(before.greatest())
          && after.least().equals(after.greatest())
          && !before.equals(after)
          && !YearColumnHint.mayBeYears(name)) {
        stamps.add(name);
      }
    }
    return stamps;
  }

  private List<String> withRanges() throws IOException {
    List<String> names = new ArrayList<>(allWithRanges());
    names.removeAll(stamps());
    return names;
  }

  private List<String> allWithRanges() throws IOException {
    Set<String> before = earlier.ranges().keySet();
    Set<String> after = later.ranges().keySet();
    return common.keySet().stream()
        .filter(
            name ->
                before.contains(name)
                    && after.contains(name)
                    && Objects.equals(earlier.types().get(name), later.types().get(name)))
        .toList();
  }

  private static ColumnRange range(SourceRows rows, String name) throws IOException {
    return requireNonNull(rows.ranges().get(name));
  }

  /** A code may be {@code "05"} in one file and 5 in the next. */
  private static StoredType commonType(StoredType one, StoredType other) {
    if (one.equals(other)) {
      return one;
    }
    return one.isNumber() || other.isNumber() ? StoredType.DOUBLE : StoredType.VARCHAR;
  }
}
