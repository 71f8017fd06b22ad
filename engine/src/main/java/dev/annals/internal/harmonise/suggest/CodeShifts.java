package dev.annals.internal.harmonise.suggest;

import static java.util.Comparator.comparingDouble;

import dev.annals.internal.base.io.NaturalOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the years in which a coded variable gains a code that it never had, loses one for good, or
 * gives one a very different share of its cells.
 */
public final class CodeShifts {
  private static final int FEW = 3;
  private static final int MOST_NAMED = 5;

  /** A year with fewer cells says little about a code's share. */
  private static final int CELLS_FOR_A_SHARE = 20;

  /** Codes are restless if one leaves, and later returns, in a year out of so many. */
  private static final int RESTLESS_ONE_IN = 4;

  /**
   * What happens in one year.
   *
   * @param text such as "2008: new 6, 7 and gone 9"
   * @param codes those that the text names
   */
  public record YearShift(String text, List<String> codes) {}

  private final List<CodeCounts> years;

  private CodeShifts(List<CodeCounts> years) {
    this.years = years;
  }

  /** Takes the years that have values, oldest first. */
  public static List<YearShift> of(List<CodeCounts> years) {
    CodeShifts variable = new CodeShifts(years);
    // A value that is the same all year, and another the next, is the year itself or a version.
    if (years.stream().allMatch(year -> year.codes().size() <= 1) || variable.isRestless()) {
      return List.of();
    }
    List<ShareStep> steps = variable.steps();
    return variable
        .comparable()
        .mapToObj(place -> variable.at(place, steps))
        .filter(shift -> !shift.codes().isEmpty())
        .toList();
  }

  /** The places of the years that can be compared with the one before. */
  private IntStream comparable() {
    return IntStream.range(1, years.size())
        .filter(
            i ->
                years.get(i).year() != null
                    && years.get(i).isCoded()
                    && years.get(i - 1).isCoded());
  }

  /**
   * Where common codes keep leaving and returning, as in a clustered sample, absence is no news.
   */
  private boolean isRestless() {
    long returns =
        comparable()
            .filter(
                i ->
                    missed(years.get(i - 1), years.get(i))
                        .anyMatch(code -> !allLack(from(i), code)))
            .count();
    return returns >= FEW && returns * RESTLESS_ONE_IN >= comparable().count();
  }

  private List<ShareStep> steps() {
    List<CodeCounts> large =
        years.stream()
            .filter(
                year -> year.year() != null && year.isCoded() && year.cells() >= CELLS_FOR_A_SHARE)
            .toList();
    return large.stream()
        .flatMap(year -> year.codes().keySet().stream())
        .distinct()
        .sorted(NaturalOrder.NAMES)
        .flatMap(code -> ShareStep.of(code, large).stream())
        .toList();
  }

  private YearShift at(int place, List<ShareStep> steps) {
    CodeCounts before = years.get(place - 1);
    CodeCounts now = years.get(place);
    List<String> come = onlyIn(now, before, years.subList(0, place));
    List<String> gone = onlyIn(before, now, from(place));
    List<String> named = new ArrayList<>();
    List<String> phrases = new ArrayList<>();
    name("new ", come, named, phrases);
    name("gone ", gone, named, phrases);
    for (ShareStep step : steps) {
      if (step.first().equals(now) && !come.contains(step.code()) && !gone.contains(step.code())) {
        named.add(step.code());
        phrases.add(step.text());
      }
    }
    return new YearShift(now.year() + ": " + String.join(" and ", phrases), named);
  }

  private static void name(
      String verb, List<String> codes, List<String> named, List<String> phrases) {
    List<String> some = codes.stream().limit(MOST_NAMED).sorted(NaturalOrder.NAMES).toList();
    if (!some.isEmpty()) {
      int more = codes.size() - some.size();
      phrases.add(verb + String.join(", ", some) + (more > 0 ? " (" + more + " more)" : ""));
      named.addAll(some);
    }
  }

  /** A year's codes that the years on one side of it all lack, the commonest first. */
  private static List<String> onlyIn(
      CodeCounts having, CodeCounts neighbour, List<CodeCounts> side) {
    Set<String> codes = having.codes().keySet();
    // Where a few codes all give way to a few others, as M and K to 1 and 2, a small count will do.
    boolean replaced =
        Math.max(codes.size(), neighbour.codes().size()) <= FEW
            && codes.stream().allMatch(code -> allLack(side, code));
    return (replaced ? codes.stream() : missed(having, neighbour))
        .filter(code -> allLack(side, code))
        .sorted(comparingDouble(having::share).reversed().thenComparing(NaturalOrder.NAMES))
        .toList();
  }

  /** The codes that the neighbour lacks, though their share would have given it several cells. */
  private static Stream<String> missed(CodeCounts having, CodeCounts neighbour) {
    long cells = Math.min(having.cells(), neighbour.cells());
    return having.codes().keySet().stream()
        .filter(
            code ->
                neighbour.lacks(code) && having.share(code) * cells >= ValueSample.EXPECTED_CELLS);
  }

  private static boolean allLack(List<CodeCounts> years, String code) {
    return years.stream().allMatch(year -> year.lacks(code));
  }

  private List<CodeCounts> from(int place) {
    return years.subList(place, years.size());
  }
}
