package dev.annals.internal.harmonise.workbook;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Comparator.comparing;

import dev.annals.internal.sql.dictionary.Choices;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Matches earlier variables with the rows of the edited sheet, by the columns that they share. */
final class VariableLineage {
  private final Map<String, NameSheet.Row> earlier = new HashMap<>();
  private final Map<Choices.Place, NameSheet.Row> was = new HashMap<>();
  private final Map<Choices.Place, NameSheet.Row> is = new HashMap<>();

  VariableLineage(List<NameSheet.Row> earlierRows, List<NameSheet.Row> rows) {
    earlierRows.forEach(row -> earlier.put(fold(row.uniname()), row));
    earlierRows.forEach(row -> row.columns().forEach(place -> was.put(place, row)));
    rows.forEach(row -> row.columns().forEach(place -> is.put(place, row)));
  }

  /** Whether one of the earlier variables had this column. */
  boolean had(Choices.Place column) {
    return was.containsKey(column);
  }

  Optional<NameSheet.Row> earlier(String uniname) {
    return Optional.ofNullable(earlier.get(fold(SheetTable.trim(uniname))));
  }

  /** Returns the earlier variable that a row continues, under its old name or a new one. */
  Optional<NameSheet.Row> ancestor(NameSheet.Row row) {
    return row.columns().isEmpty() ? earlier(row.uniname()) : closest(row, was);
  }

  /** The row that an earlier variable's columns went to, unless it was deleted. */
  Optional<NameSheet.Row> heir(NameSheet.Row ancestor) {
    return closest(ancestor, is);
  }

  /** Whether an earlier variable lives on in its heir, and was not merged into it. */
  boolean livesOn(NameSheet.Row ancestor) {
    return heir(ancestor)
        .flatMap(this::ancestor)
        .filter(found -> found.index() == ancestor.index())
        .isPresent();
  }

  /**
   * Of the rows that share a column with a row, returns its namesake or else the one sharing most.
   */
  private static Optional<NameSheet.Row> closest(
      NameSheet.Row row, Map<Choices.Place, NameSheet.Row> others) {
    Map<Integer, Integer> shared = new HashMap<>();
    List<NameSheet.Row> sharing =
        row.columns().stream().map(others::get).filter(Objects::nonNull).toList();
    sharing.forEach(other -> shared.merge(other.index(), 1, Integer::sum));
    return sharing.stream()
        .max(
            comparing((NameSheet.Row other) -> fold(other.uniname()).equals(fold(row.uniname())))
                .thenComparing(other -> shared.getOrDefault(other.index(), 0))
                .thenComparing(other -> -other.index()));
  }
}
