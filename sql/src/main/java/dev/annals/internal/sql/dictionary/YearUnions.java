package dev.annals.internal.sql.dictionary;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Joins sets of years, and each pair only once, since many rules share a few sets. */
final class YearUnions {
  private final Map<@Nullable Integer, YearSet> singles = new HashMap<>();
  private final Map<String, Map<String, YearSet>> unions = new HashMap<>();

  /** Returns the set of one year, or of the undated part. */
  YearSet of(@Nullable Integer year) {
    return singles.computeIfAbsent(year, key -> YearSet.of(Collections.singleton(year)));
  }

  /** Returns the years of both, in their shortest spelling. */
  YearSet of(YearSet one, YearSet other) {
    return unions
        .computeIfAbsent(one.text(), text -> new HashMap<>())
        .computeIfAbsent(
            other.text(),
            text -> {
              List<@Nullable Integer> years = one.each();
              years.addAll(other.each());
              return YearSet.of(years);
            });
  }
}
