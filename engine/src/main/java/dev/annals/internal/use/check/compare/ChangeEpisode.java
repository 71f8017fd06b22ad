package dev.annals.internal.use.check.compare;

import java.util.ArrayList;
import java.util.List;

/**
 * A stretch of a series that differs from what came before it. All are indexes into the series.
 *
 * @param usual the neighbour to compare with: the one before, or the one after an odd first year
 * @param back the first that is as before, or -1 if the change lasts
 */
record ChangeEpisode(int at, int usual, int back) {
  /** Tells where a series changes. */
  interface Changes {
    /** Whether a point differs from the one before it by more than is usual. */
    boolean changesAt(int point);

    /** Whether the step to a later point takes back the step to an earlier one. */
    boolean undoes(int earlier, int later);
  }

  /** Finds each change once: the step back from it is no second change. */
  static List<ChangeEpisode> find(int points, Changes series) {
    List<ChangeEpisode> found = new ArrayList<>();
    int free = 1;
    for (int point = 1; point < points; point++) {
      if (point >= free && series.changesAt(point)) {
        ChangeEpisode episode = around(point, point > free, points, series);
        found.add(episode);
        free = Math.max(point, episode.back) + 1;
      }
    }
    return found;
  }

  private static ChangeEpisode around(int point, boolean mayEnd, int points, Changes series) {
    int next = point + 1;
    while (next < points && !series.changesAt(next)) {
      next++;
    }
    if (point + 1 < points && series.undoes(point, point + 1)) {
      return new ChangeEpisode(point, point - 1, point + 1);
    }
    // The step into a blip may fall just short of a change, where the step out of it does not.
    if (mayEnd && series.undoes(point - 1, point)) {
      return new ChangeEpisode(point - 1, point - 2, point);
    }
    if (next < points && series.undoes(point, next)) {
      return new ChangeEpisode(point, point - 1, next);
    }
    // A first year that at least two agreeing years contradict is the odd one.
    return point == 1 && next > 2
        ? new ChangeEpisode(0, 1, -1)
        : new ChangeEpisode(point, point - 1, -1);
  }

  /** Returns the finding, with how long it lasts after its text. */
  SeriesFinding finding(
      ComparisonKind kind, String uniname, List<TimeSlice> slices, double size, Object... text) {
    String span = "";
    if (back >= 0) {
      span = "; as before from " + slices.get(back).name();
    } else if (at > 0 && at < slices.size() - 1) {
      span = "; it lasts";
    }
    return new SeriesFinding(
        kind,
        uniname,
        slices.get(at),
        size,
        FindingText.of(FindingText.of(text), span),
        back < 0 ? null : slices.get(back),
        at == 0 ? slices.get(usual) : null);
  }
}
