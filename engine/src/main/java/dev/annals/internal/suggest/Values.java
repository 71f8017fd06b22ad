package dev.annals.internal.suggest;

import static dev.annals.internal.sql.Sql.expr;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.duckdb.Session;
import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.classes.Cell;
import dev.annals.internal.sql.classes.Plain;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.Conversion;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Part;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * What a variable's cells look like in one part, or in a sample of it.
 *
 * @param cells how many have a value
 * @param codes the count of each value, where there are few
 * @param shape the commonest form of a value, with 9 for a digit and A for a letter
 * @param median of the values that are numbers, or NaN
 */
record Values(
    @Nullable Integer year, long cells, Map<String, Long> codes, String shape, double median) {
  private static final int MOST_CODES = 40;
  private static final long SAMPLE_CELLS = 4_000_000;
  private static final int STRETCHES = 8;
  private static final int MIN_STRETCH = 250;
  private static final String SEPARATOR = "\u001f";

  /** The values of each variable, oldest part first. A large part is sampled at even intervals. */
  static Map<String, List<Values>> of(Dictionary dictionary, Session session) {
    Map<String, List<Values>> byUniname = new HashMap<>();
    Map<String, List<Conversion>> byPart =
        dictionary.conversions().stream()
            .filter(c -> c.rivals().isEmpty())
            .collect(groupingBy(c -> c.occurrence().part().id()));
    for (Part part : dictionary.parts()) {
      List<Conversion> columns = byPart.get(part.id());
      if (columns != null) {
        session
            .list(
                query(part, columns),
                row ->
                    Map.entry(columns.get(row.getInt(1) - 1).variable().uniname(), read(part, row)))
            .forEach(
                one ->
                    byUniname
                        .computeIfAbsent(one.getKey(), u -> new ArrayList<>())
                        .add(one.getValue()));
      }
    }
    return byUniname;
  }

  boolean isCoded() {
    return !codes.isEmpty();
  }

  double share(String code) {
    return (double) codes.getOrDefault(code, 0L) / cells;
  }

  /** From 0 for nothing in common to 1. */
  double likeness(Values other) {
    double overlap =
        codes.keySet().stream().mapToDouble(code -> Math.min(share(code), other.share(code))).sum();
    if (isRepetitive() && other.isRepetitive()) {
      return overlap;
    }
    double size =
        Double.isNaN(median) && Double.isNaN(other.median)
            ? 1
            : median * other.median > 0
                ? Math.min(median / other.median, other.median / median)
                : 0;
    return Math.max(overlap, (shape.equals(other.shape) ? 0.4 : 0) + 0.4 * size);
  }

  /** Whether its values recur, as codes do and measurements do not. */
  boolean isRepetitive() {
    return isCoded() && cells >= 2L * codes.size();
  }

  private static QueryPart query(Part part, List<Conversion> columns) {
    Field<?> cells = Sql.list(columns.stream().map(Values::text).toList());
    return DSL.sql(
        """
        select i, sum(n),
          case when count(*) <= {0} then string_agg(n || ':' || v, {1}) end,
          regexp_replace(regexp_replace(arg_max(left(v, 40), (n, v)), '[0-9]', '9', 'g'), '\\pL', 'A', 'g'),
          median(try_cast(v as double))
        from (select i, v, count(*) as n
              from (select unnest(range(1, {2})) as i, unnest({3}) as v from {4}) where trim(v) <> '' group by i, v)
        group by i order by i
        """,
        inline(MOST_CODES),
        inline(SEPARATOR),
        inline(columns.size() + 1),
        cells,
        sample(part, columns.size()));
  }

  /** As the register shows it, or as it is stored where it is invalid. */
  private static Field<?> text(Conversion conversion) {
    Field<?> stored = conversion.occurrence().cell().as(Plain.CHARACTER);
    Uniclass uniclass = conversion.variable().uniclass();
    return conversion.occurrence().cell().alwaysFits(uniclass)
        ? stored
        : expr(
            "coalesce({0}, {1})",
            new Cell(conversion.value(), uniclass.type()).as(Plain.CHARACTER), stored);
  }

  private static QueryPart sample(Part part, int columns) {
    long stretch = Math.max(MIN_STRETCH, SAMPLE_CELLS / columns / STRETCHES);
    if (part.rows() <= stretch * STRETCHES) {
      return part.file().rows();
    }
    if (part.hidesRowNumber()) {
      return DSL.sql("(from {0} limit {1})", part.file().rows(), inline(stretch * STRETCHES));
    }
    return DSL.sql(
        "({0})",
        Sql.unionAll(
            LongStream.range(0, STRETCHES)
                .map(i -> part.rows() / STRETCHES * i)
                .mapToObj(
                    first ->
                        DSL.sql(
                            "from {0} where file_row_number between {1} and {2}",
                            part.file().numberedRows(), inline(first), inline(first + stretch - 1)))
                .toList()));
  }

  private static Values read(Part part, ResultSet row) throws SQLException {
    Map<String, Long> codes = new HashMap<>();
    for (String entry : requireNonNullElse(row.getString(3), "").split(SEPARATOR)) {
      int colon = entry.indexOf(':');
      if (colon > 0
          && colon < 19
          && entry.chars().limit(colon).allMatch(c -> c >= '0' && c <= '9')) {
        codes.put(entry.substring(colon + 1), Long.valueOf(entry.substring(0, colon)));
      }
    }
    return new Values(
        part.year(),
        row.getLong(2),
        codes,
        row.getString(4),
        row.getObject(5) == null ? Double.NaN : row.getDouble(5));
  }
}
