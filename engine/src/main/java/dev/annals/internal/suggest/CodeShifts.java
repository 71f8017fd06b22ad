package dev.annals.internal.suggest;

import dev.annals.internal.discover.NaturalOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Finds the years in which a coded variable gains or loses codes by more than chance. */
final class CodeShifts {
  /** A code counts as absent only where its share next door would have given this many cells. */
  private static final double EXPECTED_CELLS = 5;

  private static final int FEW = 3;

  private CodeShifts() {}

  /** Such as "2008: new 6, gone 9", for each year that differs from the one before. */
  static List<String> of(List<Values> years) {
    List<String> shifts = new ArrayList<>();
    // A value that is the same all year, and another the next, is the year itself or a version.
    boolean varies = years.stream().anyMatch(values -> values.codes().size() > 1);
    for (int i = 1; varies && i < years.size(); i++) {
      Values before = years.get(i - 1);
      Values now = years.get(i);
      if (before.isRepetitive() && now.isRepetitive() && now.year() != null) {
        shift(before, now).ifPresent(shift -> shifts.add(now.year() + ": " + shift));
      }
    }
    return shifts;
  }

  private static Optional<String> shift(Values before, Values now) {
    boolean replaced =
        Collections.disjoint(before.codes().keySet(), now.codes().keySet())
            && Math.max(before.codes().size(), now.codes().size()) <= FEW;
    List<String> parts = new ArrayList<>();
    lacking(now, before, replaced).ifPresent(codes -> parts.add("new " + codes));
    lacking(before, now, replaced).ifPresent(codes -> parts.add("gone " + codes));
    return parts.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", parts));
  }

  private static Optional<String> lacking(Values having, Values other, boolean all) {
    List<String> codes =
        having.codes().keySet().stream()
            .filter(
                code ->
                    !other.codes().containsKey(code)
                        && (all
                            || having.share(code) * Math.min(other.cells(), having.cells())
                                >= EXPECTED_CELLS))
            .sorted(NaturalOrder.NAMES)
            .toList();
    return codes.isEmpty() ? Optional.empty() : Optional.of(String.join(" ", codes));
  }
}
