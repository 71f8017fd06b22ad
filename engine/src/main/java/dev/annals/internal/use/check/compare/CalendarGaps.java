package dev.annals.internal.use.check.compare;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the years, quarters and months that a register lacks between its first and its last. */
final class CalendarGaps {
  private final List<TimeSlice> slices;
  private final List<Integer> years;

  /** Takes the slices in order. */
  CalendarGaps(List<TimeSlice> slices) {
    this.slices = slices;
    this.years = slices.stream().map(TimeSlice::year).distinct().toList();
  }

  List<SeriesFinding> findings() {
    List<SeriesFinding> found = new ArrayList<>(missingYears());
    for (int year : years) {
      List<String> lacking =
          lacking(year).stream()
              .filter(season -> isWithin(year + TimeSlice.monthOf(season) / 12.0))
              .map(season -> year + season)
              .toList();
      if (!lacking.isEmpty()) {
        TimeSlice first = new TimeSlice(year, lacking.get(0), 0, Map.of());
        found.add(gap(first, lacking.size() / 12.0, String.join(", ", lacking)));
      }
    }
    return found;
  }

  /** Whether a year has all the periods that its neighbours lead one to expect. */
  boolean isComplete(int year) {
    return lacking(year).isEmpty()
        && (years.indexOf(year) != 0
            || years.size() == 1
            || seasons(0).size() >= seasons(1).size());
  }

  int periodsIn(int year) {
    return seasons(years.indexOf(year)).size();
  }

  /** A register may come every second or fifth year. A step that is some of its usual is a gap. */
  private List<SeriesFinding> missingYears() {
    List<Integer> steps =
        IntStream.range(1, years.size()).mapToObj(i -> years.get(i) - years.get(i - 1)).toList();
    int usual = usualStep(steps);
    List<SeriesFinding> found = new ArrayList<>();
    for (int i = 0; i < steps.size(); i++) {
      int step = steps.get(i);
      if (usual > 0 && step > usual && step % usual == 0 && !isOtherRhythm(steps, i)) {
        int first = years.get(i) + usual;
        int last = years.get(i + 1) - usual;
        String name = first == last ? Integer.toString(first) : first + " to " + last;
        found.add(gap(new TimeSlice(first, null, 0, Map.of()), step - usual, name));
      }
    }
    return found;
  }

  /** Returns the shortest step that half of the steps have, or 0 if they are irregular. */
  private static int usualStep(List<Integer> steps) {
    return steps.stream()
        .filter(step -> 2 * Collections.frequency(steps, step) >= steps.size())
        .min(Comparator.naturalOrder())
        .orElse(0);
  }

  /** Whether the register begins or ends with several steps of this length. */
  private static boolean isOtherRhythm(List<Integer> steps, int index) {
    int size = steps.size();
    return Stream.of(
            steps.subList(0, Math.max(2, index + 1)),
            steps.subList(Math.min(size - 2, index), size))
        .anyMatch(run -> Set.copyOf(run).size() == 1);
  }

  /**
   * Returns the seasons that the year before has, or near the start the year after, and it lacks.
   */
  private Set<String> lacking(int year) {
    int index = years.indexOf(year);
    Set<String> own = seasons(index);
    Set<String> expected = new TreeSet<>(years.size() == 1 ? grid(own) : seasons(index - 1));
    if (index <= 1 && 2 * own.size() >= seasons(index + 1).size()) {
      expected.addAll(seasons(index + 1));
    }
    boolean hasQuarters = own.stream().anyMatch(season -> season.startsWith("Q"));
    expected.removeIf(
        season -> season.startsWith("Q") != hasQuarters || !season.matches("Q?\\d\\d?"));
    expected.removeAll(own);
    // A year with as many periods as the one before has only moved them.
    boolean hasMoved = index > 1 && own.size() >= seasons(index - 1).size();
    return own.contains("") || hasMoved ? Set.of() : expected;
  }

  /** Returns the seasons that a lone year should have, going by the usual step between its own. */
  private static Set<String> grid(Set<String> own) {
    List<Integer> months = own.stream().map(TimeSlice::monthOf).sorted().toList();
    int step =
        usualStep(
            IntStream.range(1, months.size())
                .mapToObj(i -> months.get(i) - months.get(i - 1))
                .toList());
    boolean areQuarters = own.iterator().next().startsWith("Q");
    return step == 0
        ? Set.of()
        : IntStream.iterate(months.get(0), month -> month < 12, month -> month + step)
            .mapToObj(
                m -> areQuarters ? "Q" + (m / 3 + 1) : String.format(Locale.ROOT, "%02d", m + 1))
            .collect(toSet());
  }

  private Set<String> seasons(int index) {
    return index < 0 || index >= years.size()
        ? Set.of()
        : slices.stream()
            .filter(slice -> slice.year() == years.get(index))
            .map(slice -> isWave(slice) ? "" : slice.season())
            .collect(toSet());
  }

  /**
   * A month's period begins with its year. The wave 10 stands for a whole year, and not for
   * October.
   */
  private static boolean isWave(TimeSlice slice) {
    return slice.season().equals(slice.period());
  }

  private boolean isWithin(double time) {
    return time > slices.get(0).time() && time < slices.get(slices.size() - 1).time();
  }

  private static SeriesFinding gap(TimeSlice at, double size, String names) {
    return new SeriesFinding(
        ComparisonKind.GAP,
        "",
        at,
        size,
        FindingText.of("there is no source for " + names),
        null,
        null);
  }
}
