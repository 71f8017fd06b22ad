package dev.annals.internal.harmonise.suggest;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Joins groups that are each other's best match, round after round, until no such pair is left. */
final class SimilarGroupJoiner {
  /** With more groups than this, each is compared only with those that share a rare word. */
  private static final int ALL_PAIRS = 150;

  private static final int MOST_CANDIDATES = 12;
  private static final int COMMON_KEY = 300;
  private static final int MOST_ROUNDS = 12;

  /** How much better than its rivals a link by values alone must be. */
  private static final double MARGIN = 0.08;

  private final JoinRules rules;
  private final LinkMeasurer measurer;
  private final int parts;
  private final Set<ColumnGroup> groups;
  private final Map<ColumnGroup, List<GroupLink>> links = new LinkedHashMap<>();

  SimilarGroupJoiner(
      List<ColumnGroup> groups, RegisterColumns register, NamesakeJudge judge, JoinRules rules) {
    this.groups = new LinkedHashSet<>(groups);
    this.rules = rules;
    this.measurer = new LinkMeasurer(register, judge, groups);
    this.parts = register.parts().size();
  }

  List<ColumnGroup> join() {
    List<ColumnGroup> fresh = List.copyOf(groups);
    for (int round = 0; round < MOST_ROUNDS && !fresh.isEmpty(); round++) {
      link(fresh);
      fresh = joinBestPairs();
    }
    return List.copyOf(groups);
  }

  private void link(List<ColumnGroup> fresh) {
    List<ColumnGroup> open = groups.stream().filter(group -> group.partCount() < parts).toList();
    Function<ColumnGroup, Stream<ColumnGroup>> candidates =
        open.size() <= ALL_PAIRS ? group -> open.stream() : indexed(open);
    Set<Set<ColumnGroup>> seen = new HashSet<>();
    for (ColumnGroup group : fresh) {
      if (group.partCount() < parts) {
        candidates
            .apply(group)
            .filter(other -> rules.allow(group, other) && seen.add(Set.of(group, other)))
            .map(other -> measurer.measure(group, other))
            .filter(link -> link.isStrong() || link.isWeak() || link.values() >= 0.7)
            .forEach(this::add);
      }
    }
  }

  private void add(GroupLink link) {
    links.computeIfAbsent(link.one(), group -> new ArrayList<>()).add(link);
    links.computeIfAbsent(link.other(), group -> new ArrayList<>()).add(link);
  }

  /**
   * Takes the links from the best down. A group whose best partner was just taken waits a round.
   */
  private List<ColumnGroup> joinBestPairs() {
    List<GroupLink> usable =
        links.values().stream()
            .flatMap(List::stream)
            .distinct()
            .filter(link -> link.isStrong() || (link.isWeak() && !hasRival(link)))
            .sorted(comparingDouble(GroupLink::score).reversed())
            .toList();
    Set<ColumnGroup> reached = new HashSet<>();
    List<ColumnGroup> joined = new ArrayList<>();
    for (GroupLink link : usable) {
      boolean isBestOfOne = reached.add(link.one());
      if (reached.add(link.other()) && isBestOfOne) {
        groups.remove(link.one());
        groups.remove(link.other());
        joined.add(link.one().join(link.other(), link.reasons()));
      }
    }
    groups.addAll(joined);
    links.keySet().retainAll(groups);
    links.forEach((group, own) -> own.removeIf(link -> !groups.contains(link.partnerOf(group))));
    return joined;
  }

  private boolean hasRival(GroupLink link) {
    return Stream.of(link.one(), link.other())
        .anyMatch(
            group ->
                links.getOrDefault(group, List.of()).stream()
                    .filter(rival -> !rival.equals(link) && rival.score() > link.score() - MARGIN)
                    .anyMatch(r -> r.partnerOf(group).sharesPartWith(link.partnerOf(group))));
  }

  /**
   * Finds a group's candidates by the rare keys that they share, and by their place in the file.
   */
  private Function<ColumnGroup, Stream<ColumnGroup>> indexed(List<ColumnGroup> open) {
    Map<Object, List<ColumnGroup>> byKey = new HashMap<>();
    Map<MatchedColumn, ColumnGroup> groupOf = new HashMap<>();
    for (ColumnGroup group : open) {
      keys(group).forEach(key -> byKey.computeIfAbsent(key, k -> new ArrayList<>()).add(group));
      group.columns().forEach(column -> groupOf.put(column, group));
    }
    return group -> {
      Map<ColumnGroup, Double> shared = new LinkedHashMap<>();
      for (Object key : keys(group)) {
        List<ColumnGroup> having = requireNonNull(byKey.get(key));
        if (having.size() <= COMMON_KEY) {
          having.stream()
              .filter(other -> !group.sharesPartWith(other))
              .forEach(other -> shared.merge(other, 1.0 / having.size(), Double::sum));
        }
      }
      List<MatchedColumn> columns = group.columns();
      return Stream.concat(
          shared.entrySet().stream()
              .sorted(Map.Entry.<ColumnGroup, Double>comparingByValue().reversed())
              .limit(MOST_CANDIDATES)
              .map(Map.Entry::getKey),
          Stream.of(columns.get(0), columns.get(columns.size() - 1))
              .flatMap(measurer::inPlaceOf)
              .map(groupOf::get)
              .filter(Objects::nonNull));
    };
  }

  /** Words and pairs of words of the labels, pieces of the names, and the value labels. */
  private static Set<Object> keys(ColumnGroup group) {
    Set<Object> keys = new LinkedHashSet<>();
    for (MatchedColumn column : group.labelled()) {
      String previous = "";
      for (String word : column.label().words()) {
        String start = word.substring(0, Math.min(5, word.length()));
        keys.add(start);
        keys.add(previous + " " + start);
        previous = start;
      }
    }
    for (MatchedColumn column : group.named()) {
      String name = "^" + column.name().key() + "$";
      if (column.label().isEmpty() || !column.part().isNumbered(column)) {
        IntStream.rangeClosed(4, name.length())
            .forEach(i -> keys.add("#" + name.substring(i - 4, i)));
      }
      if (column.part().hasOwnAnswers(column)) {
        keys.add(Set.copyOf(column.answers().values()));
      }
    }
    return keys;
  }
}
