package dev.annals.internal.source.read.typing;

import static dev.annals.internal.base.message.Phrases.count;
import static java.util.Comparator.comparing;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What some matchers found in one column.
 *
 * @param groups its cells that are not missing, by how they fared
 * @param dates the cells that the source typed as dates
 */
record MatchResults(List<CellMatcher> matchers, List<Group> groups, long missing, long dates) {

  /**
   * Cells that fared alike, and the first of them.
   *
   * @param mask two bits for each matcher: whether it takes them, and whether they have a value
   * @param row from 1, or 0 if rows were not numbered
   */
  record Group(long mask, long count, long row, String cell) {}

  /** Returns the results of matchers that each take all of a number of cells. */
  static MatchResults passing(List<CellMatcher> matchers, long cells) {
    return new MatchResults(matchers, List.of(new Group(Long.MAX_VALUE, cells, 0, "")), 0, 0);
  }

  long present() {
    return groups.stream().mapToLong(Group::count).sum();
  }

  /** The matchers that take every cell. */
  List<CellMatcher> passed() {
    return matchers.stream().filter(matcher -> taken(matcher) == present()).toList();
  }

  long taken(CellMatcher matcher) {
    return count(group -> takes(matcher, group));
  }

  /** Counts the cells that this matcher takes and no earlier matcher does. */
  long takenFirstBy(CellMatcher matcher) {
    return count(
        group ->
            matchers.stream()
                .filter(one -> takes(one, group))
                .findFirst()
                .equals(Optional.of(matcher)));
  }

  /** Counts the cells that have no value in the matcher's class. */
  long misfits(CellMatcher matcher) {
    return count(group -> !fits(matcher, group));
  }

  Optional<Group> firstNotTaken(CellMatcher matcher) {
    return first(group -> !takes(matcher, group));
  }

  Optional<Group> firstMisfit(CellMatcher matcher) {
    return first(group -> !fits(matcher, group));
  }

  private boolean takes(CellMatcher matcher, Group group) {
    return (group.mask() >> (2 * matchers.indexOf(matcher)) & 1) != 0;
  }

  private boolean fits(CellMatcher matcher, Group group) {
    return (group.mask() >> (2 * matchers.indexOf(matcher)) & 2) != 0;
  }

  private long count(Predicate<Group> which) {
    return groups.stream().filter(which).mapToLong(Group::count).sum();
  }

  private Optional<Group> first(Predicate<Group> which) {
    return groups.stream().filter(which).min(comparing(Group::row));
  }
}
