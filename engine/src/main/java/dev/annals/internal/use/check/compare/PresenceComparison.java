package dev.annals.internal.use.check.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds where a variable is absent, or much more often missing. A new variable is no finding. */
final class PresenceComparison {
  /** An empty column is a finding where its neighbour's share would give it this many values. */
  private static final int EXPECTED_VALUES = 20;

  private final VariableSeries series;
  private final String uniname;

  private PresenceComparison(VariableSeries series) {
    this.series = series;
    this.uniname = series.uniname();
  }

  static List<SeriesFinding> findings(VariableSeries series) {
    PresenceComparison comparison = new PresenceComparison(series);
    return Stream.concat(comparison.absences().stream(), comparison.missing()).toList();
  }

  private List<SeriesFinding> absences() {
    List<SeriesFinding> found = new ArrayList<>();
    int size = series.size();
    if (size > 3 && isAbsent(0, 1) && IntStream.range(1, size).allMatch(this::hasValues)) {
      found.add(absence(new ChangeEpisode(0, 1, -1)));
    }
    for (int point = 1; point < size; point++) {
      // A variable that is asked only now and then is not missed in between.
      boolean wasRegular = point == 1 ? !alternates() : hasValues(point - 2);
      if (hasValues(point - 1) && wasRegular && isAbsent(point, point - 1)) {
        int back = IntStream.range(point, size).filter(this::hasValues).findFirst().orElse(-1);
        found.add(absence(new ChangeEpisode(point, point - 1, back)));
      }
    }
    return found;
  }

  private boolean alternates() {
    return IntStream.range(0, series.size()).filter(this::hasValues).count() > 2
        && IntStream.range(1, series.size()).noneMatch(i -> hasValues(i - 1) && hasValues(i));
  }

  private boolean hasValues(int point) {
    return slice(point).present(uniname) > 0;
  }

  private boolean isAbsent(int point, int usual) {
    double share = (double) slice(usual).present(uniname) / slice(usual).rows();
    return !hasValues(point)
        && (!hasColumn(point)
            || share * Math.min(slice(point).rows(), slice(usual).rows()) >= EXPECTED_VALUES);
  }

  private boolean hasColumn(int point) {
    return slice(point).variables().containsKey(uniname);
  }

  private SeriesFinding absence(ChangeEpisode episode) {
    TimeSlice usual = slice(episode.usual());
    return series.finding(
        episode,
        ComparisonKind.ABSENT,
        (double) usual.present(uniname) / usual.rows(),
        hasColumn(episode.at()) ? "every cell is missing" : "no source has it",
        ", though it has a value in ",
        new FindingText.RowShare(usual.present(uniname), usual.rows()),
        " of the rows of " + usual.name());
  }

  private Stream<SeriesFinding> missing() {
    VariableSeries filled = series.having(figures -> true);
    return filled
        .shareFindings(
            ComparisonKind.MISSING,
            "of the cells are missing",
            point -> {
              long rows = filled.slices().get(point).rows();
              return new FindingText.RowShare(rows - filled.figures(point).present(), rows);
            })
        .stream()
        .filter(finding -> finding.size() > 0);
  }

  private TimeSlice slice(int point) {
    return series.slices().get(point);
  }
}
