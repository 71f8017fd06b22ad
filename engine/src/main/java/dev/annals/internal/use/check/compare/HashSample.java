package dev.annals.internal.use.check.compare;

import static java.util.stream.Collectors.toCollection;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The hashes of a variable's distinct values, up to a ceiling. A value that is sampled in one year
 * is sampled in every other, so two samples tell how many values recur.
 */
public record HashSample(int ceiling, List<Integer> hashes) {
  public long distinct() {
    return Math.round(hashes.size() * (double) Integer.MAX_VALUE / Math.max(1, ceiling));
  }

  HashSample plus(HashSample other) {
    int lower = Math.min(ceiling, other.ceiling);
    Set<Integer> both = upTo(lower);
    both.addAll(other.upTo(lower));
    return new HashSample(lower, List.copyOf(both));
  }

  /** Returns how many of the smaller set's values the other has too. Lost rows do not lower it. */
  FindingText.RowShare sharedWith(HashSample other) {
    int lower = Math.min(ceiling, other.ceiling);
    Set<Integer> own = upTo(lower);
    Set<Integer> others = other.upTo(lower);
    return new FindingText.RowShare(
        own.stream().filter(others::contains).count(), Math.min(own.size(), others.size()));
  }

  private Set<Integer> upTo(int highest) {
    return hashes.stream().filter(hash -> hash <= highest).collect(toCollection(HashSet::new));
  }
}
