package dev.annals.internal.harmonise.suggest;

import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Strands that would make one variable, with the reasons for which they were joined. */
final class ColumnGroup {
  private static final int MOST_TEXTS = 4;

  private final List<ColumnStrand> strands;
  private final List<MatchedColumn> columns;
  private final BitSet parts = new BitSet();
  private final Set<String> reasons = new TreeSet<>(comparing(GroupLink.REASONS::indexOf));
  private @Nullable List<MatchedColumn> labelled;
  private @Nullable List<MatchedColumn> named;

  ColumnGroup(List<ColumnStrand> strands, Collection<String> reasons) {
    this.strands = strands;
    this.reasons.addAll(reasons);
    columns =
        strands.stream()
            .flatMap(strand -> strand.columns().stream())
            .sorted(MatchedColumn.OLDEST_FIRST)
            .toList();
    columns.forEach(column -> parts.set(column.partIndex()));
  }

  ColumnGroup join(ColumnGroup other, Collection<String> why) {
    return new ColumnGroup(
        Stream.concat(strands.stream(), other.strands.stream()).toList(),
        Stream.of(reasons, other.reasons, why).flatMap(Collection::stream).toList());
  }

  List<ColumnStrand> strands() {
    return strands;
  }

  /** Oldest first. */
  List<MatchedColumn> columns() {
    return columns;
  }

  Set<String> reasons() {
    return reasons;
  }

  int partCount() {
    return parts.cardinality();
  }

  boolean sharesPartWith(ColumnGroup other) {
    return parts.intersects(other.parts);
  }

  /** One column for each of its latest few labels. */
  List<MatchedColumn> labelled() {
    if (labelled == null) {
      labelled = distinct(MatchedColumn::label);
    }
    return labelled;
  }

  /** One column for each of its latest few names. */
  List<MatchedColumn> named() {
    if (named == null) {
      named = distinct(MatchedColumn::name);
    }
    return named;
  }

  /** Two columns, one from each of two groups, that would follow each other in one variable. */
  record Seam(MatchedColumn earlier, MatchedColumn later) {
    int gap() {
      return later.partIndex() - earlier.partIndex();
    }

    boolean codesDiffer() {
      return ColumnCodeSimilarity.differ(earlier, later);
    }
  }

  /** Returns where the two meet. Columns without values are passed over, if both have others. */
  List<Seam> seams(ColumnGroup other) {
    List<Seam> filled = seams(other, column -> column.sample() != null);
    return filled.isEmpty() ? seams(other, column -> true) : filled;
  }

  private List<Seam> seams(ColumnGroup other, Predicate<MatchedColumn> counts) {
    List<MatchedColumn> both = new ArrayList<>(columns);
    both.addAll(other.columns);
    both.removeIf(counts.negate());
    both.sort(MatchedColumn.OLDEST_FIRST);
    List<Seam> seams = new ArrayList<>();
    for (int i = 1; i < both.size(); i++) {
      if (parts.get(both.get(i - 1).partIndex()) != parts.get(both.get(i).partIndex())) {
        seams.add(new Seam(both.get(i - 1), both.get(i)));
      }
    }
    return seams;
  }

  private List<MatchedColumn> distinct(Function<MatchedColumn, TextWords> text) {
    Map<String, MatchedColumn> byKey = new LinkedHashMap<>();
    for (int i = columns.size() - 1; i >= 0 && byKey.size() < MOST_TEXTS; i--) {
      if (!text.apply(columns.get(i)).isEmpty()) {
        byKey.putIfAbsent(text.apply(columns.get(i)).key(), columns.get(i));
      }
    }
    return List.copyOf(byKey.values());
  }
}
