package dev.annals.internal.harmonise.suggest;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How often a variable has each code in one part.
 *
 * @param cells how many have a value
 * @param codes all of them or, where there are too many, the commonest or none
 */
public record CodeCounts(@Nullable Integer year, long cells, Map<String, Long> codes) {

  double share(String code) {
    return (double) codes.getOrDefault(code, 0L) / cells;
  }

  /** Whether every cell is counted under a code. */
  boolean isComplete() {
    return codes.values().stream().mapToLong(Long::longValue).sum() == cells;
  }

  /** Whether it is known not to have the code. */
  boolean lacks(String code) {
    return !codes.containsKey(code) && isComplete();
  }

  /** Whether its values recur, as codes do and measurements do not. */
  boolean isCoded() {
    return cells >= 2L * codes.size() && isComplete();
  }
}
