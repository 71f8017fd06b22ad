package dev.annals.internal.harmonise.workbook;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import dev.annals.internal.sql.dictionary.Choices;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Tells which rows of the edited sheet some earlier variables became, by the columns that they
 * share.
 */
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

  /** The earlier variable that a row is, renamed or not. */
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
   * Of the rows that share a column with it: the one of the same name, or else that sharing most.
   */
  private static Optional<NameSheet.Row> closest(
      NameSheet.Row row, Map<Choices.Place, NameSheet.Row> others) {
    Collection<List<NameSheet.Row>> sharing =
        row.columns().stream()
            .map(others::get)
            .filter(Objects::nonNull)
            .collect(groupingBy(NameSheet.Row::index, TreeMap::new, Collectors.toList()))
            .values();
    return sharing.stream()
        .max(
            comparing(
                    (List<NameSheet.Row> same) ->
                        fold(same.get(0).uniname()).equals(fold(row.uniname())))
                .thenComparing(List::size))
        .map(same -> same.get(0));
  }
}
