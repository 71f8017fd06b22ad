package dev.annals.internal.use.check.compare;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares each year and period of a table with its neighbours, in every way that needs no rule.
 */
public final class SliceComparer {
  /** Fewer rows may well be the same twice. */
  private static final int FEWEST_COPIED_ROWS = 30;

  /** The most that a few missing months change the logarithm of a year's rows. */
  private static final double MONTHS_OF_ROWS = 0.5;

  private final CalendarGaps calendar;
  private final SliceLanes lanes;

  public SliceComparer(List<TimeSlice> slices) {
    List<TimeSlice> ordered = slices.stream().sorted(TimeSlice.ORDER).toList();
    calendar = new CalendarGaps(ordered);
    lanes = new SliceLanes(ordered, calendar);
  }

  /** Returns what the counts of rows alone show. */
  public List<SeriesFinding> ofRows() {
    return Stream.concat(calendar.findings().stream(), lanes.findings(this::rowJumps).stream())
        .toList();
  }

  /** Returns all the findings, with these variables. */
  public List<SeriesFinding> ofAll(Map<String, ValueFigures.Domain> variables) {
    List<SeriesFinding> found = new ArrayList<>(lanes.findings(SliceComparer::copies));
    variables.forEach(
        (uniname, domain) -> {
          found.addAll(ofVariable(uniname, PresenceComparison::findings));
          found.addAll(ofVariable(uniname, series -> values(series, domain)));
        });
    found.addAll(ofRows());
    return withoutRepeatedGaps(found);
  }

  private List<SeriesFinding> ofVariable(
      String uniname, Function<VariableSeries, List<SeriesFinding>> comparison) {
    return lanes.findings(
        (lane, acrossSeasons) -> {
          VariableSeries series =
              new VariableSeries(uniname, lane, acrossSeasons).where(slice -> slice.rows() > 0);
          return series.size() < 2 ? List.of() : firstOfEach(comparison.apply(series));
        });
  }

  private static List<SeriesFinding> values(VariableSeries all, ValueFigures.Domain domain) {
    VariableSeries series = all.having(figures -> true);
    return switch (domain) {
      case TEXT ->
          joined(
              List.of(
                  new IdentifierComparison(series, false).findings(),
                  CodeComparison.findings(series, false)));
      case NUMBER -> numbers(series.having(figures -> !figures.tally().isEmpty()));
      case DATE -> DateComparison.findings(series.having(figures -> !figures.tally().isEmpty()));
      case OTHER -> List.of();
    };
  }

  /** Returns the findings of numbers, with those first that would be the cause of the others. */
  private static List<SeriesFinding> numbers(VariableSeries series) {
    IdentifierComparison identifiers = new IdentifierComparison(series, true);
    if (identifiers.namesRows()) {
      return identifiers.findings();
    }
    // A missing code that moves can change the other quantiles, but hardly the median.
    ScaleComparison.Jumps sizes = ScaleComparison.findings(series);
    return joined(
        List.of(
            ofOtherScale(sizes.ofMedian()),
            TopCodeComparison.findings(series),
            ofOtherScale(sizes.others()),
            sizes.ofMedian(),
            sizes.others(),
            identifiers.findings(),
            CodeComparison.findings(series, true)));
  }

  private static List<SeriesFinding> ofOtherScale(List<SeriesFinding> findings) {
    return findings.stream().filter(finding -> finding.kind() == ComparisonKind.SCALE).toList();
  }

  private static List<SeriesFinding> joined(List<List<SeriesFinding>> lists) {
    return lists.stream().flatMap(List::stream).toList();
  }

  /** Keeps one finding for each change: the first, which the later ones would only follow from. */
  private static List<SeriesFinding> firstOfEach(List<SeriesFinding> findings) {
    List<SeriesFinding> kept = new ArrayList<>();
    for (SeriesFinding finding : findings) {
      if (kept.stream().noneMatch(earlier -> earlier.explains(finding))) {
        kept.add(finding);
      }
    }
    return kept;
  }

  /**
   * Keeps one finding for a year's missing months, which its periods' rows, each of its dates and
   * its own rows may all show.
   */
  private static List<SeriesFinding> withoutRepeatedGaps(List<SeriesFinding> found) {
    Set<Integer> told = new HashSet<>();
    found.stream()
        .filter(one -> isOfRows(one) && one.uniname().isEmpty() && one.at().period() != null)
        .forEach(one -> told.add(one.at().year()));
    List<SeriesFinding> ofDates =
        found.stream()
            .filter(one -> isOfRows(one) && !one.uniname().isEmpty() && told.add(one.at().year()))
            .toList();
    Predicate<SeriesFinding> follows =
        rows ->
            rows.size() < MONTHS_OF_ROWS && ofDates.stream().anyMatch(one -> one.explains(rows));
    return Stream.concat(
            ofDates.stream(),
            found.stream()
                .filter(one -> !isOfRows(one) || (one.uniname().isEmpty() && !follows.test(one))))
        .toList();
  }

  private static boolean isOfRows(SeriesFinding finding) {
    return finding.kind() == ComparisonKind.GAP || finding.kind() == ComparisonKind.ROWS;
  }

  private List<SeriesFinding> rowJumps(List<TimeSlice> lane, boolean acrossSeasons) {
    VariableSeries series = new VariableSeries("", lane, acrossSeasons);
    JumpSeries jumps =
        series.jumps(JumpLimits.ROWS, i -> BoundedEstimate.ofCount(lane.get(i).rows(), 1));
    return jumps.episodes().stream()
        .filter(episode -> !hasOtherPeriods(lane.get(episode.at()), lane.get(episode.usual())))
        .map(
            episode ->
                series.finding(
                    episode,
                    ComparisonKind.ROWS,
                    Math.abs(jumps.rise(episode)),
                    FindingText.rows(lane.get(episode.at()).rows()),
                    series.against(
                        episode, new FindingText.RowCount(lane.get(episode.usual()).rows()))))
        .toList();
  }

  /** Whether two years differ only in how many snapshots they have, as four quarterly for one. */
  private boolean hasOtherPeriods(TimeSlice one, TimeSlice other) {
    double periods = (double) calendar.periodsIn(one.year()) / calendar.periodsIn(other.year());
    double rows = (double) one.rows() / other.rows();
    return one.period() == null
        && periods != 1
        && Math.abs(Math.log(rows / periods)) < JumpLimits.ROWS.unknown();
  }

  /** Finds the one year that has the figures of the year before, in a table that always changes. */
  private static List<SeriesFinding> copies(List<TimeSlice> lane, boolean acrossSeasons) {
    List<Integer> same =
        IntStream.range(1, lane.size())
            .filter(i -> lane.get(i).rows() == lane.get(i - 1).rows())
            .filter(i -> lane.get(i).variables().equals(lane.get(i - 1).variables()))
            .boxed()
            .toList();
    if (same.size() != 1 || lane.size() < 4 || lane.get(same.get(0)).rows() < FEWEST_COPIED_ROWS) {
      return List.of();
    }
    TimeSlice copy = lane.get(same.get(0));
    FindingText text =
        FindingText.of(
            "every variable has the same figures as in " + lane.get(same.get(0) - 1).name(),
            ", so one may be a copy of the other");
    return copy.variables().values().stream().anyMatch(f -> f.distinct() >= FEWEST_COPIED_ROWS)
        ? List.of(new SeriesFinding(ComparisonKind.COPY, "", copy, 1, text, null, null))
        : List.of();
  }
}
