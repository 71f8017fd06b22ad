package dev.annals.internal.use.check.compare;

import static dev.annals.internal.base.message.MarkedText.value;
import static java.util.Comparator.comparingDouble;

import dev.annals.internal.base.message.MarkedText;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Finds dates that jump, and months in which a date of events has too few or too many rows. */
final class DateComparison {
  private static final int MONTHS = 12;
  private static final int FEWEST_DATES = 10;

  private final VariableSeries series;
  private final List<NumberTally> months;

  private DateComparison(VariableSeries series) {
    this.series = series;
    this.months = series.each(point -> new NumberTally(series.figures(point)));
  }

  static List<SeriesFinding> findings(VariableSeries all) {
    DateComparison dates = new DateComparison(all.having(f -> f.present() >= FEWEST_DATES));
    if (!dates.series.mostly(dates::isOfItsYear)) {
      return dates.medians();
    }
    List<SeriesFinding> found =
        new ArrayList<>(
            dates.series.shareFindings(
                ComparisonKind.LEVEL, "of the dates lie in their own year", dates::inItsYear));
    VariableSeries years =
        dates.series.where(
            slice ->
                slice.period() == null && dates.isOfItsYear(dates.series.slices().indexOf(slice)));
    found.addAll(new DateComparison(years).unevenMonths());
    return found;
  }

  private List<SeriesFinding> medians() {
    JumpSeries jumps =
        series.jumps(JumpLimits.DATE, i -> months.get(i).estimate(0.5, 1, month -> month));
    return jumps.episodes().stream()
        .filter(
            episode ->
                Math.abs(jumps.rise(episode))
                    > 2 * MONTHS * Math.abs(year(episode.at()) - year(episode.usual())))
        .map(
            episode ->
                series.finding(
                    episode,
                    ComparisonKind.LEVEL,
                    Math.abs(jumps.rise(episode)) / MONTHS,
                    "the median date is in ",
                    medianYear(episode.at()),
                    series.against(episode, medianYear(episode.usual()))))
        .toList();
  }

  private MarkedText medianYear(int point) {
    return value(Math.floorDiv((long) months.get(point).quantile(0.5), MONTHS));
  }

  /** Looks at each three months in a row, which shows more in few rows, and then at each month. */
  private List<SeriesFinding> unevenMonths() {
    List<SeriesFinding> found = new ArrayList<>();
    for (int length : new int[] {3, 1}) {
      for (int first = 0; first + length <= MONTHS; first++) {
        found.addAll(uneven(first, length));
      }
    }
    found.sort(comparingDouble(SeriesFinding::size).reversed());
    return found;
  }

  private List<SeriesFinding> uneven(int first, int length) {
    IntToLongFunction count = point -> count(point, first, length);
    JumpSeries jumps =
        series.jumps(
            JumpLimits.MONTHS,
            point -> BoundedEstimate.ofCount(count.applyAsLong(point), usualMonth(point)));
    List<SeriesFinding> found = new ArrayList<>();
    for (ChangeEpisode episode : jumps.episodes()) {
      long own = count.applyAsLong(episode.at());
      long usual = count.applyAsLong(episode.usual());
      // Where half a year is gone, the other months only seem to have too many.
      if (Math.abs(Math.log((own + 1.0) / (usual + 1.0))) > JumpLimits.MONTHS.least()) {
        found.add(
            series.finding(
                episode,
                own < usual ? ComparisonKind.GAP : ComparisonKind.ROWS,
                Math.abs(jumps.rise(episode)),
                FindingText.rows(own),
                " dated "
                    + monthName(first)
                    + (length > 1 ? " to " + monthName(first + length - 1) : ""),
                series.against(episode, new FindingText.RowCount(usual))));
      }
    }
    return found;
  }

  private static String monthName(int month) {
    return Month.of(month + 1).getDisplayName(TextStyle.FULL, Locale.ENGLISH);
  }

  /** Returns the rows of a year's middling month, among those that have any. */
  private double usualMonth(int point) {
    return JumpSeries.median(
        IntStream.range(0, MONTHS).mapToDouble(m -> count(point, m, 1)).filter(rows -> rows > 0));
  }

  private long count(int point, int first, int length) {
    double start = (double) MONTHS * year(point) + first;
    return months.get(point).between(start, start + length);
  }

  private FindingText.RowShare inItsYear(int point) {
    return new FindingText.RowShare(count(point, 0, MONTHS), months.get(point).total());
  }

  private boolean isOfItsYear(int point) {
    return inItsYear(point).count() > 0.7 * months.get(point).total();
  }

  private int year(int point) {
    return series.slices().get(point).year();
  }
}
