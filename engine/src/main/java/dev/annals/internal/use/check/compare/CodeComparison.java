package dev.annals.internal.use.check.compare;

import static dev.annals.internal.base.message.MarkedText.quoted;
import static dev.annals.internal.base.message.MarkedText.value;
import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;

import dev.annals.internal.base.io.NaturalOrder;
import dev.annals.internal.base.message.Phrases;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds codes that come or go, and codes whose share changes sharply. */
final class CodeComparison {
  /** Values are codes if each has this many rows, on average. */
  static final int ROWS_PER_CODE = 5;

  /** A code is missed where its share elsewhere would give it this many rows. */
  private static final int EXPECTED_ROWS = 25;

  /** Rarer codes come and go in any large register. */
  private static final double LEAST_SHARE = 0.0005;

  /** Shares are not compared where this much of the rows changes its code in most years. */
  private static final double RESTLESS = 0.25;

  private final VariableSeries series;
  private final boolean areNumbers;

  private CodeComparison(VariableSeries series, boolean areNumbers) {
    this.series = series;
    this.areNumbers = areNumbers;
  }

  static List<SeriesFinding> findings(VariableSeries all, boolean areNumbers) {
    VariableSeries series = all.having(ValueFigures::isExact);
    CodeComparison codes = new CodeComparison(series, areNumbers);
    if (!series.mostly(codes::holdsCodes)) {
      return List.of();
    }
    if (series.mostly(point -> 2 * codes.namingTheYear(point).count() > codes.total(point))) {
      return series.shareFindings(
          ComparisonKind.CODES, "of the values name their own year", codes::namingTheYear);
    }
    return Stream.concat(codes.turnover(), codes.shares()).toList();
  }

  private boolean holdsCodes(int point) {
    ValueFigures figures = series.figures(point);
    return (long) figures.tally().size() * ROWS_PER_CODE <= figures.present()
        && (!areNumbers || new NumberTally(figures).isWhole());
  }

  private FindingText.RowShare namingTheYear(int point) {
    String year = Integer.toString(series.slices().get(point).year());
    return share(
        series.figures(point).tally().keySet().stream().filter(c -> c.contains(year)).toList(),
        point);
  }

  private Stream<SeriesFinding> turnover() {
    DistanceSeries distances =
        DistanceSeries.of(series.size(), (a, b) -> Math.max(lost(a, b), lost(b, a)));
    // Codes that come and go unremarked in other years show how restless the variable is.
    DistanceSeries any = DistanceSeries.of(series.size(), this::unshared);
    return distances.episodes().stream()
        .filter(episode -> any.changesAt(Math.max(1, episode.at())))
        .map(this::turnoverFinding)
        .filter(finding -> !series.acrossSeasons() || finding.size() > 0.5);
  }

  private SeriesFinding turnoverFinding(ChangeEpisode episode) {
    int at = episode.at();
    int usual = episode.usual();
    List<String> come = onlyIn(at, usual);
    List<String> gone = onlyIn(usual, at);
    String other = series.slices().get(usual).name();
    return series.finding(
        episode,
        ComparisonKind.CODES,
        Math.max(lost(at, usual), lost(usual, at)),
        come.isEmpty()
            ? ""
            : FindingText.of(
                at < usual ? "only here: " : "new: ",
                listed(come),
                ", with ",
                share(come, at),
                " of the values"),
        come.isEmpty() || gone.isEmpty() ? "" : "; ",
        gone.isEmpty()
            ? ""
            : FindingText.of(
                at < usual ? "lacking: " : "gone: ",
                listed(gone),
                ", with ",
                share(gone, usual),
                " in " + other));
  }

  /** Returns the share of a point's rows whose codes another lacks, beyond chance. */
  private double lost(int own, int other) {
    return (double) share(onlyIn(own, other), own).count() / total(own);
  }

  private double unshared(int one, int other) {
    return Math.max(lacking(one, other), lacking(other, one));
  }

  private double lacking(int own, int other) {
    Set<String> codes = new HashSet<>(series.figures(own).tally().keySet());
    codes.removeAll(series.figures(other).tally().keySet());
    return (double) share(codes, own).count() / total(own);
  }

  /** Returns the codes of a point that another should have and does not, the commonest first. */
  private List<String> onlyIn(int own, int other) {
    ValueFigures here = series.figures(own);
    double fewer = Math.min(total(own), total(other));
    return here.tally().keySet().stream()
        .filter(code -> series.figures(other).count(code) == 0)
        .filter(code -> here.count(code) >= LEAST_SHARE * total(own))
        .filter(code -> here.count(code) * fewer >= (double) EXPECTED_ROWS * total(own))
        .filter(code -> !movesWithTime(code, own, other))
        .sorted(comparing(here::count).reversed().thenComparing(NaturalOrder.NAMES))
        .toList();
  }

  /** Whether a number only lengthens a long run of them, as ages and years of birth do. */
  private boolean movesWithTime(String code, int own, int other) {
    if (!areNumbers || series.figures(other).tally().size() < 15) {
      return false;
    }
    NumberTally there = new NumberTally(series.figures(other));
    double number = Double.parseDouble(code);
    double years = Math.abs(series.slices().get(own).time() - series.slices().get(other).time());
    double outside = Math.max(number - there.quantile(1), there.quantile(0) - number);
    return outside > 0
        && outside <= Math.ceil(years)
        && (outside == number - there.quantile(1)) == own > other;
  }

  private Stream<SeriesFinding> shares() {
    DistanceSeries moved = DistanceSeries.of(series.size(), this::variation);
    Map<Integer, List<ShareJump>> byPoint = new TreeMap<>();
    for (String code : commonCodes()) {
      JumpSeries jumps = series.shareJumps(point -> share(List.of(code), point));
      for (ChangeEpisode episode : jumps.episodes()) {
        boolean isInBoth =
            !(series.figures(episode.at()).count(code) == 0
                    && movesWithTime(code, episode.usual(), episode.at()))
                && !(series.figures(episode.usual()).count(code) == 0
                    && movesWithTime(code, episode.at(), episode.usual()));
        if (isInBoth && moved.usualAround(Math.max(1, episode.at())) < RESTLESS) {
          byPoint
              .computeIfAbsent(episode.at(), point -> new ArrayList<>())
              .add(new ShareJump(code, episode, Math.abs(jumps.rise(episode))));
        }
      }
    }
    return byPoint.values().stream().map(this::sharesFinding);
  }

  private record ShareJump(String code, ChangeEpisode episode, double size) {}

  private SeriesFinding sharesFinding(List<ShareJump> jumps) {
    jumps.sort(comparingDouble(ShareJump::size).reversed());
    ChangeEpisode episode = jumps.get(0).episode();
    List<FindingText> lines = new ArrayList<>();
    for (ShareJump jump : jumps) {
      List<String> code = List.of(jump.code());
      lines.add(
          FindingText.of(
              listed(code),
              " has ",
              share(code, episode.at()),
              " (",
              share(code, episode.usual()),
              ")"));
    }
    return series.finding(
        episode,
        ComparisonKind.SHARES,
        jumps.get(0).size(),
        "shares change, with those of "
            + series.slices().get(episode.usual()).name()
            + " in brackets: ",
        FindingText.some(lines));
  }

  /** Returns the codes that have 1% of the rows somewhere. No other can change sharply. */
  private Set<String> commonCodes() {
    Set<String> codes = new TreeSet<>();
    for (int point = 0; point < series.size(); point++) {
      ValueFigures figures = series.figures(point);
      figures.tally().keySet().stream()
          .filter(code -> 100 * figures.count(code) >= figures.present())
          .forEach(codes::add);
    }
    return codes;
  }

  /** Returns the share of the rows that would need another code to make two points alike. */
  private double variation(int one, int other) {
    ValueFigures here = series.figures(one);
    ValueFigures there = series.figures(other);
    return here.tally().keySet().stream()
        .mapToDouble(
            c -> (double) here.count(c) / total(one) - (double) there.count(c) / total(other))
        .filter(excess -> excess > 0)
        .sum();
  }

  private FindingText listed(List<String> codes) {
    return FindingText.some(
        codes.stream()
            .map(
                code ->
                    areNumbers
                        ? value(code.replaceFirst("\\.0+$", ""))
                        : quoted(Phrases.cut(code, 40)))
            .toList());
  }

  private FindingText.RowShare share(Collection<String> codes, int point) {
    return new FindingText.RowShare(
        codes.stream().mapToLong(series.figures(point)::count).sum(), total(point));
  }

  private long total(int point) {
    return series.figures(point).present();
  }
}
