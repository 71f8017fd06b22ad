package dev.annals.internal.source.read.typing;

import static dev.annals.internal.base.message.Phrases.count;
import static java.util.Comparator.comparing;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What some tests found in one column.
 *
 * @param groups its cells that are not missing, by how they fared
 * @param dates the cells that the source typed as dates
 */
record TestResults(List<TypingTest> tests, List<Group> groups, long missing, long dates) {

  /**
   * Cells that fared alike, and the first of them.
   *
   * @param mask two bits for each test: whether it takes them, and whether they have a value
   * @param row from 1, or 0 if rows were not numbered
   */
  record Group(long mask, long count, long row, String cell) {}

  /** The results of tests that take all of so many cells. */
  static TestResults passing(List<TypingTest> tests, long cells) {
    return new TestResults(tests, List.of(new Group(Long.MAX_VALUE, cells, 0, "")), 0, 0);
  }

  long present() {
    return groups.stream().mapToLong(Group::count).sum();
  }

  /** The tests that take every cell. */
  List<TypingTest> passed() {
    return tests.stream().filter(test -> taken(test) == present()).toList();
  }

  long taken(TypingTest test) {
    return count(group -> takes(test, group));
  }

  /** Counts the cells that this test takes and no earlier test does. */
  long takenFirstBy(TypingTest test) {
    return count(
        group ->
            tests.stream().filter(one -> takes(one, group)).findFirst().equals(Optional.of(test)));
  }

  /** Counts the cells that have no value in the test's class. */
  long misfits(TypingTest test) {
    return count(group -> !fits(test, group));
  }

  Optional<Group> firstNotTaken(TypingTest test) {
    return first(group -> !takes(test, group));
  }

  Optional<Group> firstMisfit(TypingTest test) {
    return first(group -> !fits(test, group));
  }

  private boolean takes(TypingTest test, Group group) {
    return (group.mask() >> (2 * tests.indexOf(test)) & 1) != 0;
  }

  private boolean fits(TypingTest test, Group group) {
    return (group.mask() >> (2 * tests.indexOf(test)) & 2) != 0;
  }

  private long count(Predicate<Group> which) {
    return groups.stream().filter(which).mapToLong(Group::count).sum();
  }

  private Optional<Group> first(Predicate<Group> which) {
    return groups.stream().filter(which).min(comparing(Group::row));
  }
}
