package dev.annals.internal.use.check.compare;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * One variable through the years or periods that are compared with each other.
 *
 * @param acrossSeasons whether they follow each other within years, so that seasons may differ
 */
record VariableSeries(String uniname, List<TimeSlice> slices, boolean acrossSeasons) {
  VariableSeries where(Predicate<TimeSlice> keeps) {
    return new VariableSeries(uniname, slices.stream().filter(keeps).toList(), acrossSeasons);
  }

  VariableSeries having(Predicate<ValueFigures> keeps) {
    return where(slice -> slice.present(uniname) > 0 && keeps.test(slice.figures(uniname)));
  }

  int size() {
    return slices.size();
  }

  ValueFigures figures(int point) {
    return slices.get(point).figures(uniname);
  }

  <T> List<T> each(IntFunction<T> ofPoint) {
    return IntStream.range(0, size()).mapToObj(ofPoint).toList();
  }

  /** Whether more than half of the points meet a condition. */
  boolean mostly(IntPredicate holds) {
    return 2 * IntStream.range(0, size()).filter(holds).count() > size();
  }

  JumpSeries jumps(JumpLimits limits, IntFunction<BoundedEstimate> figure) {
    return new JumpSeries(slices, each(figure), acrossSeasons ? limits.acrossSeasons() : limits);
  }

  JumpSeries shareJumps(IntFunction<FindingText.RowShare> share) {
    return jumps(
        JumpLimits.SHARE,
        point -> BoundedEstimate.ofShare(share.apply(point).count(), share.apply(point).total()));
  }

  /** Returns a finding for each jump in the share of rows of which something can be said. */
  List<SeriesFinding> shareFindings(
      ComparisonKind kind, String said, IntFunction<FindingText.RowShare> share) {
    JumpSeries jumps = shareJumps(share);
    return jumps.episodes().stream()
        .map(
            episode ->
                finding(
                    episode,
                    kind,
                    jumps.rise(episode),
                    share.apply(episode.at()),
                    " " + said,
                    against(episode, share.apply(episode.usual()))))
        .toList();
  }

  SeriesFinding finding(ChangeEpisode episode, ComparisonKind kind, double size, Object... text) {
    return episode.finding(kind, uniname, slices, size, text);
  }

  /** Returns a phrase such as ", against 3% in 2013". */
  FindingText against(ChangeEpisode episode, Object usual) {
    return FindingText.of(", against ", usual, " in " + slices.get(episode.usual()).name());
  }
}
