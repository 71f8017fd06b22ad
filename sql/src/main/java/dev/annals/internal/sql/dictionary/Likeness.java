package dev.annals.internal.sql.dictionary;

import java.util.stream.IntStream;

/** How alike two names are. */
public final class Likeness {
  private Likeness() {}

  /** The number of characters to add, remove or replace, whatever their case. */
  public static int distance(String one, String other) {
    String from = PartColumn.fold(one);
    String to = PartColumn.fold(other);
    int[] costs = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = costs[0];
      costs[0] = i;
      for (int j = 1; j <= to.length(); j++) {
        int replace = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = costs[j];
        costs[j] = Math.min(replace, Math.min(costs[j], costs[j - 1]) + 1);
      }
    }
    return costs[to.length()];
  }
}
