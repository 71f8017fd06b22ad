package dev.annals.internal.harmonise.suggest;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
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
record ValueSample(
    @Nullable Integer year, long cells, Map<String, Long> codes, String shape, double median) {
  private static final int MOST_CODES = 40;
  private static final long SAMPLE_CELLS = 2_000_000;
  private static final int STRETCHES = 8;
  private static final int MIN_STRETCH = 250;
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]+(\\.[0-9]+)?");

  /** The values of each variable, oldest part first. A large part is sampled at even intervals. */
  static Map<String, List<ValueSample>> of(RegisterDictionary dictionary, DuckDbSession session) {
    Map<String, List<ValueSample>> byUniname = new HashMap<>();
    Map<String, List<ColumnConversion>> byPart =
        dictionary.conversions().stream()
            .filter(c -> c.rivals().isEmpty())
            .collect(groupingBy(c -> c.occurrence().part().id()));
    for (Map<String, ValueSample> ofPart :
        dictionary.parts().parallelStream()
            .filter(part -> byPart.containsKey(part.id()))
            .map(part -> of(part, requireNonNull(byPart.get(part.id())), session))
            .toList()) {
      ofPart.forEach(
          (uniname, values) ->
              byUniname.computeIfAbsent(uniname, u -> new ArrayList<>()).add(values));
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
  double likeness(ValueSample other) {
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

  /** Counted here, since DuckDB takes far longer to unpivot thousands of columns. */
  private static Map<String, ValueSample> of(
      Part part, List<ColumnConversion> columns, DuckDbSession session) {
    List<Map<String, Long>> counts =
        Stream.<Map<String, Long>>generate(HashMap::new).limit(columns.size()).toList();
    try (DuckDbSession own = session.another()) {
      own.list(
          DSL.sql(
              "select {0} from {1}",
              DSL.list(columns.stream().map(ValueSample::shown).toList()),
              sample(part, columns.size())),
          row -> {
            for (int i = 0; i < counts.size(); i++) {
              String value = row.getString(i + 1);
              if (value != null && !value.isBlank()) {
                counts.get(i).merge(value, 1L, Long::sum);
              }
            }
            return true;
          });
    }
    return IntStream.range(0, counts.size())
        .filter(i -> !counts.get(i).isEmpty())
        .boxed()
        .collect(
            Collectors.toMap(
                i -> columns.get(i).variable().uniname(), i -> summarise(part, counts.get(i))));
  }

  /** As the register shows it, or as it is stored where it is invalid. */
  private static Field<?> shown(ColumnConversion conversion) {
    StoredCell stored = conversion.occurrence().cell();
    Uniclass uniclass = conversion.variable().uniclass();
    StoredCell cell =
        stored.alwaysFits(uniclass) ? stored : new StoredCell(conversion.value(), uniclass.type());
    if (conversion.misfits() > 0) {
      return expr(
          "coalesce({0}, {1})", cell.as(PlainClass.CHARACTER), stored.as(PlainClass.CHARACTER));
    }
    return cell.type().uniclass() == PlainClass.INTEGER
        ? cell.value()
        : cell.as(PlainClass.CHARACTER);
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
        SqlFragments.unionAll(
            LongStream.range(0, STRETCHES)
                .map(i -> part.rows() / STRETCHES * i)
                .mapToObj(
                    first ->
                        DSL.sql(
                            "from {0} where file_row_number between {1} and {2}",
                            part.file().numberedRows(), inline(first), inline(first + stretch - 1)))
                .toList()));
  }

  private static ValueSample summarise(Part part, Map<String, Long> counts) {
    String commonest =
        Collections.max(
                counts.entrySet(),
                Map.Entry.<String, Long>comparingByValue()
                    .thenComparing(Map.Entry.comparingByKey()))
            .getKey();
    String shape =
        commonest
            .chars()
            .limit(MOST_CODES)
            .mapToObj(
                c ->
                    Character.isDigit(c)
                        ? "9"
                        : Character.isLetter(c) ? "A" : Character.toString(c))
            .collect(joining());
    double[] numbers =
        counts.keySet().stream()
            .filter(NUMBER.asMatchPredicate())
            .mapToDouble(Double::parseDouble)
            .sorted()
            .toArray();
    long cells = counts.values().stream().mapToLong(Long::longValue).sum();
    return new ValueSample(
        part.year(),
        cells,
        counts.size() <= MOST_CODES ? Map.copyOf(counts) : Map.of(),
        shape,
        numbers.length == 0 ? Double.NaN : numbers[numbers.length / 2]);
  }
}
