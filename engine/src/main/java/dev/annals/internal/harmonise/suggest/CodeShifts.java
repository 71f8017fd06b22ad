package dev.annals.internal.harmonise.suggest;

import dev.annals.internal.base.io.NaturalOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Finds the years in which a coded variable gains a code that it never had, or loses one for good.
 */
final class CodeShifts {
  private static final int FEW = 3;

  private CodeShifts() {}

  /** Such as "2008: new 6, 7 and gone 9", for each year that differs from the one before. */
  static List<String> of(List<ValueSample> years) {
    List<String> shifts = new ArrayList<>();
    // A value that is the same all year, and another the next, is the year itself or a version.
    boolean varies = years.stream().anyMatch(values -> values.codes().size() > 1);
    for (int i = 1; varies && i < years.size(); i++) {
      ValueSample before = years.get(i - 1);
      ValueSample now = years.get(i);
      if (before.isRepetitive() && now.isRepetitive() && now.year() != null) {
        shift(years.subList(0, i), years.subList(i, years.size()))
            .ifPresent(shift -> shifts.add(now.year() + ": " + shift));
      }
    }
    return shifts;
  }

  private static Optional<String> shift(List<ValueSample> earlier, List<ValueSample> later) {
    ValueSample before = earlier.get(earlier.size() - 1);
    ValueSample now = later.get(0);
    boolean replaced =
        Collections.disjoint(before.codes().keySet(), now.codes().keySet())
            && Math.max(before.codes().size(), now.codes().size()) <= FEW;
    List<String> parts = new ArrayList<>();
    lacking(
            now,
            replaced ? List.of(before) : earlier,
            replaced ? 0 : ValueSample.EXPECTED_CELLS,
            before)
        .ifPresent(codes -> parts.add("new " + codes));
    lacking(before, replaced ? List.of(now) : later, replaced ? 0 : ValueSample.EXPECTED_CELLS, now)
        .ifPresent(codes -> parts.add("gone " + codes));
    return parts.isEmpty() ? Optional.empty() : Optional.of(String.join(" and ", parts));
  }

  private static Optional<String> lacking(
      ValueSample having, List<ValueSample> others, double expected, ValueSample neighbour) {
    List<String> codes =
        having.codes().keySet().stream()
            .filter(
                code ->
                    having.share(code) * Math.min(neighbour.cells(), having.cells()) >= expected)
            .filter(code -> others.stream().noneMatch(other -> other.codes().containsKey(code)))
            .sorted(NaturalOrder.NAMES)
            .toList();
    return codes.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", codes));
  }
}
