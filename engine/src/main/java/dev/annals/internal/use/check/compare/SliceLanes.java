package dev.annals.internal.use.check.compare;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The ways in which a register's slices are lined up for comparing: the whole years, each season
 * through the years and, while there are too few years to know the seasons, period after period.
 */
final class SliceLanes {
  private static final int YEARS_TO_KNOW_SEASONS = 3;

  /** Compares the slices of one lane. */
  @FunctionalInterface
  interface Comparison {
    List<SeriesFinding> of(List<TimeSlice> lane, boolean acrossSeasons);
  }

  private final List<TimeSlice> periods;
  private final List<TimeSlice> years = new ArrayList<>();
  private final Collection<List<TimeSlice>> seasons;
  private final boolean followsPeriods;

  /** Takes the slices in order. */
  SliceLanes(List<TimeSlice> slices, CalendarGaps calendar) {
    periods = slices.stream().filter(slice -> slice.period() != null).toList();
    slices.stream()
        .collect(groupingBy(TimeSlice::year, TreeMap::new, Collectors.toList()))
        .forEach(
            (year, own) -> {
              if (calendar.isComplete(year)) {
                years.add(
                    own.size() == 1 && periods.isEmpty() ? own.get(0) : TimeSlice.pooled(own));
              }
            });
    // Days and weeks do not fall alike in every year.
    boolean areFine =
        periods.stream().map(p -> p.year() + p.season()).distinct().count() < periods.size();
    seasons =
        areFine ? List.of() : periods.stream().collect(groupingBy(TimeSlice::season)).values();
    followsPeriods =
        areFine || periods.stream().map(TimeSlice::year).distinct().count() < YEARS_TO_KNOW_SEASONS;
  }

  /** Compares every lane, and returns each change once, however many lanes show it. */
  List<SeriesFinding> findings(Comparison comparison) {
    List<SeriesFinding> found =
        new ArrayList<>(followsPeriods ? comparison.of(periods, true) : List.of());
    List<SeriesFinding> ofYears = new ArrayList<>(comparison.of(years, false));
    List<SeriesFinding> ofSeasons = new ArrayList<>();
    seasons.forEach(lane -> ofSeasons.addAll(comparison.of(lane, false)));
    for (SeriesFinding known : found) {
      ofYears.removeIf(other -> Math.abs(other.at().year() - known.at().year()) <= 1);
      ofSeasons.removeIf(other -> Math.abs(other.at().year() - known.at().year()) <= 1);
    }
    ofSeasons.sort(comparing(SeriesFinding::at, TimeSlice.ORDER));
    for (List<SeriesFinding> run : runs(ofSeasons)) {
      SeriesFinding first = run.get(0);
      if (ofYears.stream().noneMatch(whole -> covers(whole, run))) {
        ofYears.removeIf(whole -> whole.at().year() == first.at().year() || reaches(run, whole));
        List<String> others = run.stream().skip(1).map(other -> other.at().name()).toList();
        found.add(others.isEmpty() ? first : first.adding("; likewise ", FindingText.some(others)));
      }
    }
    found.addAll(ofYears);
    return found;
  }

  /** Groups the findings that one change gives as it reaches each season in turn. */
  private List<List<SeriesFinding>> runs(List<SeriesFinding> ordered) {
    List<List<SeriesFinding>> runs = new ArrayList<>();
    for (SeriesFinding finding : ordered) {
      if (runs.isEmpty() || !continues(runs.get(runs.size() - 1), finding)) {
        runs.add(new ArrayList<>());
      }
      runs.get(runs.size() - 1).add(finding);
    }
    return runs;
  }

  private boolean continues(List<SeriesFinding> run, SeriesFinding next) {
    SeriesFinding first = run.get(0);
    TimeSlice last = run.get(run.size() - 1).at();
    boolean isAdjacent = periods.indexOf(next.at()) == periods.indexOf(last) + 1;
    return next.at().time() - first.at().time() < 0.99
        && (isAdjacent || first.end() == null || first.at().year() == next.at().year());
  }

  /** Whether a year's finding says all that a run does: it begins earlier, or spans the year. */
  private boolean covers(SeriesFinding whole, List<SeriesFinding> run) {
    SeriesFinding first = run.get(0);
    int year = first.at().year();
    if (whole.at().year() != year) {
      return whole.at().year() == year - 1 && whole.end() == null && first.end() == null;
    }
    List<TimeSlice> own = periods.stream().filter(period -> period.year() == year).toList();
    return first.at().name().equals(own.get(0).name()) && 2 * run.size() > own.size();
  }

  /** Whether a year's finding is only the rest of a change that began within the year before. */
  private static boolean reaches(List<SeriesFinding> run, SeriesFinding whole) {
    return whole.at().year() == run.get(run.size() - 1).at().year()
        || (run.get(0).end() == null && whole.at().year() == run.get(0).at().year() + 1);
  }
}
