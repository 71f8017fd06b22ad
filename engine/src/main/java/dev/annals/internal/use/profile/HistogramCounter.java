package dev.annals.internal.use.profile;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.Objects.requireNonNull;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.dictionary.Part;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Lays out the bins from each column's range, and counts the cells in them. */
final class HistogramCounter {
  private static final int MOST_BINS = 24;

  /** {@code count} bins of one width, the lowest of which starts at {@code first * width}. */
  private record Bins(HistogramScale scale, BigDecimal width, BigDecimal first, int count) {
    static Optional<Bins> of(ProfiledColumn column, ValueTally tally) {
      double span = tally.high() - tally.low();
      if (tally.distinct() <= MOST_BINS || !Double.isFinite(span) || span < Double.MIN_NORMAL) {
        return Optional.empty();
      }
      return HistogramScale.of(column.type())
          .flatMap(
              scale ->
                  scale
                      .widths(span)
                      .map(width -> spanning(scale, width, tally))
                      .filter(bins -> bins.count() <= MOST_BINS)
                      .findFirst());
    }

    private static Bins spanning(HistogramScale scale, BigDecimal width, ValueTally tally) {
      BigDecimal first = BigDecimal.valueOf(tally.low()).divide(width, 0, RoundingMode.FLOOR);
      BigDecimal last = BigDecimal.valueOf(tally.high()).divide(width, 0, RoundingMode.FLOOR);
      return new Bins(scale, width, first, last.subtract(first).intValue() + 1);
    }

    BigDecimal edge(int bin) {
      return first.add(BigDecimal.valueOf(bin)).multiply(width);
    }

    /**
     * Replaces each value by its bin. Adding a billionth keeps 0.3 out of the bin that ends at 0.3.
     */
    PartValues binned(PartValues values) {
      Field<?> bin =
          expr(
              "cast(floor(({0} - cast({1} as double)) / cast({2} as double) + 1e-9) as integer)",
              scale.position(values.value()), inline(edge(0).toString()), inline(width.toString()));
      return new PartValues(values.part(), values.view(), bin);
    }
  }

  private record Count(@Nullable Integer year, int bin, long cells) {}

  private HistogramCounter() {}

  static Map<String, ValueHistogram> of(
      List<ProfiledColumn> columns,
      Map<String, ValueTally> tallies,
      List<Part> parts,
      BatchScanner scanner) {
    Map<String, Bins> bins = new HashMap<>();
    for (ProfiledColumn column : columns) {
      Bins.of(column, tallies.getOrDefault(column.uniname(), ValueTally.NONE))
          .ifPresent(found -> bins.put(column.uniname(), found));
    }
    Map<String, ValueHistogram> histograms = new HashMap<>();
    scanner
        .run(
            columns.stream().filter(column -> bins.containsKey(column.uniname())).toList(),
            column ->
                column.values().stream()
                    .map(requireNonNull(bins.get(column.uniname()))::binned)
                    .toList(),
            batch -> DSL.sql("select i, y, v, count(*) from {0} group by all", batch.cells()),
            row -> new Count((Integer) row.getObject(2), row.getInt(3), row.getLong(4)))
        .forEach(
            (uniname, counts) ->
                histograms.put(
                    uniname, histogram(requireNonNull(bins.get(uniname)), counts, parts)));
    return histograms;
  }

  private static ValueHistogram histogram(Bins bins, List<Count> counts, List<Part> parts) {
    List<@Nullable Integer> years = parts.stream().<@Nullable Integer>map(Part::year).toList();
    long[][] cells = new long[parts.size()][bins.count()];
    for (Count count : counts) {
      cells[years.indexOf(count.year())][Math.max(0, Math.min(bins.count() - 1, count.bin()))] +=
          count.cells();
    }
    return new ValueHistogram(
        IntStream.rangeClosed(0, bins.count())
            .mapToObj(bin -> bins.scale().label(bins.edge(bin), bins.width()))
            .toList(),
        Stream.of(cells).map(year -> LongStream.of(year).boxed().toList()).toList());
  }
}
