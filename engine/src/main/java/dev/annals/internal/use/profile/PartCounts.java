package dev.annals.internal.use.profile;

import static java.util.stream.Collectors.groupingBy;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.store.files.LongCells;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jooq.Name;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * The count of each value of each column in each part, taken in one reading. In a small part it
 * costs more to open a column than to count it, so all the figures are made from these counts.
 *
 * <p>Each type has a table, with a part's place {@code p}, a column's place {@code i} among those
 * of the type, a value {@code v} and its count {@code n}.
 */
final class PartCounts {
  private static final long FEW_ROWS = 10_000;
  private static final int COLUMNS_PER_SCAN = 250;

  /** A tally of more columns and parts at once would hold much that DuckDB cannot spill. */
  private static final int TALLIES_PER_QUERY = 4_000;

  private record TypeTable(Name name, StoredType type, List<ProfiledColumn> columns) {}

  private record Place(TypeTable table, int column) {}

  private final DuckDbSession session;
  private final List<Part> parts;
  private final List<TypeTable> tables = new ArrayList<>();
  private final Map<String, Place> places = new HashMap<>();

  PartCounts(DuckDbSession session, List<Part> parts, List<ProfiledColumn> columns) {
    this.session = session;
    this.parts = parts;
    columns.stream()
        .collect(groupingBy(ProfiledColumn::type))
        .forEach(
            (type, alike) ->
                tables.add(new TypeTable(DSL.name("counts/" + tables.size()), type, alike)));
    tables.forEach(this::fill);
  }

  static boolean suits(List<Part> parts) {
    return !parts.isEmpty()
        && parts.stream().allMatch(part -> part.rows() <= FEW_ROWS && !LongCells.areIn(part));
  }

  /** The tally of all parts, by uniname. */
  Map<String, ValueTally> whole() {
    String counts =
        "(select i, v, sum(n)::bigint as n from {0} where i between {1} and {2} group by i, v)";
    return tallies(counts, 1).get(0);
  }

  /** The tallies of each part, by uniname. */
  List<Map<String, ValueTally>> byPart() {
    String counts =
        "(select own.i * {3} + p as i, v, n from {0} as own where own.i between {1} and {2})";
    return tallies(counts, parts.size());
  }

  /** See {@link RegisterProfiler#counted}. */
  Optional<QueryPart> of(Part part, StoredType type, List<String> uninames) {
    List<Place> asked = uninames.stream().map(places::get).toList();
    if (asked.stream().anyMatch(place -> place == null || !place.table().type().equals(type))) {
      return Optional.empty();
    }
    return Optional.of(
        DSL.sql(
            "(select place as i, v, n from {0} join (select unnest({1}::integer[]) as i,"
                + " unnest(range({2})) as place) using (i) where p = {3})",
            asked.get(0).table().name(),
            inline(asked.stream().map(Place::column).toList().toString()),
            inline(asked.size()),
            inline(parts.stream().map(Part::id).toList().indexOf(part.id()))));
  }

  private void fill(TypeTable table) {
    session.execute(
        "create table {0} as select 0 as p, 0 as i, {1} as v, 0::bigint as n limit 0",
        table.name(), table.type().nothing());
    int first = 0;
    for (List<ProfiledColumn> band : ColumnBands.of(table.columns(), COLUMNS_PER_SCAN)) {
      int offset = first;
      IntStream.range(0, parts.size()).parallel().forEach(p -> count(table, band, offset, p));
      for (ProfiledColumn column : band) {
        places.put(column.uniname(), new Place(table, first++));
      }
    }
  }

  private void count(TypeTable table, List<ProfiledColumn> band, int offset, int p) {
    ColumnBatch batch =
        new ColumnBatch(band.stream().map(column -> column.in(parts.get(p)).values()).toList());
    if (!batch.isEmpty()) {
      try (DuckDbSession own = session.another()) {
        own.execute(
            "insert into {0} select {1}, i + {2}, v, count(*) from {3} group by i, v",
            table.name(), inline(p), inline(offset), batch.cells());
      }
    }
  }

  /** Takes the template of counts in which each column has so many consecutive numbers. */
  private List<Map<String, ValueTally>> tallies(String counts, int each) {
    List<Map<String, ValueTally>> found =
        Stream.<Map<String, ValueTally>>generate(HashMap::new).limit(each).toList();
    Map<String, String> shared = new HashMap<>();
    int step = Math.max(1, TALLIES_PER_QUERY / parts.size());
    for (TypeTable table : tables) {
      for (int first = 0; first < table.columns().size(); first += step) {
        QueryPart band =
            DSL.sql(counts, table.name(), inline(first), inline(first + step - 1), inline(each));
        session.list(
            ValueTally.query(band, table.type()),
            row -> {
              String uniname = table.columns().get(row.getInt(1) / each).uniname();
              return found.get(row.getInt(1) % each).put(uniname, ValueTally.read(row, shared));
            });
      }
    }
    return found;
  }
}
