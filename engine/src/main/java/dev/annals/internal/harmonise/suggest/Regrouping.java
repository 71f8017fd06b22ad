package dev.annals.internal.harmonise.suggest;

import java.util.List;

/**
 * One variable as it should be, where that takes a move of columns.
 *
 * @param uniname its name, which it has already unless it is split off
 * @param group all of its columns
 * @param moving the strands that come into it from other variables
 * @param isMerge whether it is made of whole variables
 */
record Regrouping(
    String uniname, ColumnGroup group, List<ColumnStrand> moving, boolean isMerge, boolean isSure) {

  /** The variables that columns come from. */
  List<String> donors() {
    return moving.stream().map(strand -> strand.variable().uniname()).distinct().toList();
  }

  /** Whether no variable has its name yet. */
  boolean isNew() {
    return group.strands().stream().noneMatch(ColumnStrand::keepsName);
  }

  /** The columns that its command names: all but those that another suggestion would take away. */
  List<MatchedColumn> columns() {
    return group.strands().stream()
        .filter(strand -> strand.keepsName() || moving.contains(strand))
        .flatMap(strand -> strand.columns().stream())
        .sorted(MatchedColumn.OLDEST_FIRST)
        .toList();
  }
}
