package dev.annals.internal.source.read.typing;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.annals.Inspection;
import dev.annals.internal.source.read.CellOrigin;
import dev.annals.internal.sql.classes.CellType;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.Uniclass;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Says of each column which cells it has, and which of them stood in the way of a class. */
record TypingExplainer(TypingRules rules, CellOrigin origin) {

  /** A matcher, and the first cell that it does not take. */
  private record Hurdle(CellMatcher matcher, MatchResults.Group first) {
    Inspection.Obstacle at(Map<Long, Long> lines) {
      return new FoundObstacle(
          matcher.uniclass().text(), first.cell(), lines.getOrDefault(first.row(), 0L));
    }
  }

  private record Explained(Map<String, Long> cells, Optional<Inspection.Obstacle> obstacle)
      implements Inspection.Explanation {}

  private record FoundObstacle(String className, String cell, long line)
      implements Inspection.Obstacle {}

  List<Inspection.Explanation> explain(List<TypedColumn> columns) throws IOException {
    List<Optional<Hurdle>> hurdles = columns.stream().map(this::hurdle).toList();
    Map<Long, Long> lines =
        origin.lines(
            hurdles.stream()
                .flatMap(Optional::stream)
                .map(hurdle -> hurdle.first().row())
                .collect(toSet()));
    List<Inspection.Explanation> explained = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      explained.add(
          new Explained(cells(columns.get(i)), hurdles.get(i).map(hurdle -> hurdle.at(lines))));
    }
    return explained;
  }

  private Map<String, Long> cells(TypedColumn column) {
    MatchResults results = requireNonNull(column.allRows);
    Map<String, Long> cells = new LinkedHashMap<>();
    if (column.inferred && rules instanceof PredominantRules predominant) {
      cells.putAll(new TreeMap<>(predominant.cells(results)));
    } else {
      results
          .matchers()
          .forEach(
              matcher ->
                  cells.merge(name(matcher.uniclass()), results.takenFirstBy(matcher), Long::sum));
      long others = results.present() - cells.values().stream().mapToLong(Long::longValue).sum();
      cells.merge(
          name(results.matchers().isEmpty() ? column.raw.uniclass() : PlainClass.CHARACTER),
          others,
          Long::sum);
    }
    cells.put("missing", results.missing());
    cells.values().removeIf(count -> count == 0);
    return cells;
  }

  /**
   * The first cell that does not fit the class, or else the one that ruled out the narrower class
   * that held longest.
   */
  private Optional<Hurdle> hurdle(TypedColumn column) {
    MatchResults results = requireNonNull(column.allRows);
    CellMatcher chosen = column.matcher();
    if (chosen != null && column.misfits() > 0) {
      return results.firstMisfit(chosen).map(first -> new Hurdle(chosen, first));
    }
    return results.matchers().stream()
        .takeWhile(matcher -> !matcher.equals(chosen))
        .filter(
            matcher ->
                matcher.uniclass() != (chosen == null ? PlainClass.CHARACTER : chosen.uniclass()))
        .flatMap(
            matcher ->
                results.firstNotTaken(matcher).map(first -> new Hurdle(matcher, first)).stream())
        .max(
            comparing((Hurdle hurdle) -> hurdle.first().row())
                .thenComparing(hurdle -> results.taken(hurdle.matcher())));
  }

  private static String name(Uniclass uniclass) {
    return uniclass == PlainClass.CHARACTER ? CellType.TEXT.text() : uniclass.text();
  }
}
