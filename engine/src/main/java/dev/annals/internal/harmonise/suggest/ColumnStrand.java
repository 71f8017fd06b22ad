package dev.annals.internal.harmonise.suggest;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.sql.dictionary.Dismissal;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Columns of one variable that belong together. A sound variable is one strand. In any other, the
 * strand of its oldest column keeps the name, and each later one has a doubt.
 */
final class ColumnStrand {
  /** Of the older things that a name has stood for, only one with an equal label is considered. */
  private static final int RECENT_STRANDS = 3;

  private final List<MatchedColumn> columns = new ArrayList<>();
  private final Set<String> names = new HashSet<>();
  private final @Nullable NamesakeDoubt doubt;
  private final @Nullable ColumnStrand parent;

  private ColumnStrand(@Nullable NamesakeDoubt doubt, @Nullable ColumnStrand parent) {
    this.doubt = doubt;
    this.parent = parent;
  }

  /**
   * Cuts a variable's columns into strands. Only namesakes are doubted: columns of different names
   * are in one variable because the user put them there.
   *
   * @param isSettled whether the user has said that a column is where it belongs
   */
  static List<ColumnStrand> cut(
      List<MatchedColumn> columns, NamesakeJudge judge, Predicate<MatchedColumn> isSettled) {
    List<ColumnStrand> strands = new ArrayList<>(List.of(new ColumnStrand(null, null)));
    Map<String, List<ColumnStrand>> latestFirst = new HashMap<>();
    for (MatchedColumn column : columns) {
      List<ColumnStrand> ofName =
          latestFirst.computeIfAbsent(column.foldedName(), name -> new ArrayList<>());
      ColumnStrand home =
          ofName.isEmpty() || isSettled.test(column) ? strands.get(0) : home(column, ofName, judge);
      if (home.columns.isEmpty() && home.doubt != null) {
        strands.add(home);
      }
      home.columns.add(column);
      home.names.add(column.foldedName());
      ofName.remove(home);
      ofName.add(0, home);
    }
    return strands;
  }

  /** Cuts each variable of a register, but not where the user has dismissed that. */
  static List<ColumnStrand> cutAll(RegisterColumns register, NamesakeJudge judge) {
    List<ColumnStrand> strands = new ArrayList<>();
    for (Variable variable : register.dictionary().variables()) {
      List<Dismissal> settled = register.dismissed(Dismissal.SPLIT, variable.uniname()).toList();
      strands.addAll(
          cut(
              register.of(variable),
              judge,
              column -> settled.stream().anyMatch(one -> one.years().contains(column.year()))));
    }
    return strands;
  }

  List<MatchedColumn> columns() {
    return columns;
  }

  Variable variable() {
    return columns.get(0).variable();
  }

  @Nullable NamesakeDoubt doubt() {
    return doubt;
  }

  boolean keepsName() {
    return doubt == null;
  }

  /** The strand that it stays with if only the sure doubts are followed, which may be itself. */
  ColumnStrand anchor() {
    return doubt == null || doubt.isSure() || parent == null ? this : parent.anchor();
  }

  boolean sharesNameWith(ColumnStrand other) {
    return !Collections.disjoint(names, other.names);
  }

  /** Returns the strand that takes the column, or a new one with the mildest doubt. */
  private static ColumnStrand home(
      MatchedColumn column, List<ColumnStrand> strands, NamesakeJudge judge) {
    ColumnStrand fresh = null;
    for (int i = 0; i < strands.size(); i++) {
      ColumnStrand strand = strands.get(i);
      if (i >= RECENT_STRANDS && !strand.hasLabelOf(column)) {
        continue;
      }
      // A sure doubt neither gives the column a home nor is milder than the one already found.
      if (fresh != null
          && strand
              .labelledBefore(column)
              .filter(own -> NamesakeJudge.isRenumbered(own, column))
              .isPresent()) {
        continue;
      }
      Optional<NamesakeDoubt> doubt = strand.doubtAbout(column, judge);
      if (doubt.isEmpty()) {
        return strand;
      }
      if (fresh == null || (requireNonNull(fresh.doubt).isSure() && !doubt.get().isSure())) {
        fresh = new ColumnStrand(doubt.get(), strand);
      }
    }
    return requireNonNull(fresh);
  }

  private boolean hasLabelOf(MatchedColumn column) {
    return columns.get(columns.size() - 1).label().key().equals(column.label().key());
  }

  private Optional<NamesakeDoubt> doubtAbout(MatchedColumn column, NamesakeJudge judge) {
    return labelledBefore(column)
        .flatMap(earlier -> judge.byLabels(earlier, column))
        .or(
            () ->
                latest(column, own -> own.conversion() != null)
                    .filter(earlier -> earlier.sample() != null && column.sample() != null)
                    .flatMap(earlier -> judge.byValues(earlier, column)));
  }

  /** Returns the latest namesake that has a label, unless some column has this one's very label. */
  private Optional<MatchedColumn> labelledBefore(MatchedColumn column) {
    for (MatchedColumn own : columns) {
      if (own.labelText().equals(column.labelText())) {
        return Optional.empty();
      }
    }
    return latest(column, own -> !own.label().isEmpty());
  }

  private Optional<MatchedColumn> latest(MatchedColumn namesake, Predicate<MatchedColumn> usable) {
    for (int i = columns.size() - 1; i >= 0; i--) {
      MatchedColumn own = columns.get(i);
      if (own.foldedName().equals(namesake.foldedName()) && usable.test(own)) {
        return Optional.of(own);
      }
    }
    return Optional.empty();
  }
}
