package dev.annals.internal.sql;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/** Compares the names of columns without regard to case, and finds near misses. */
public final class NameComparison {
  private NameComparison() {}

  /** Returns a name's key, which is equal for names that differ only in case. */
  public static String fold(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  /** Returns " Did you mean X?" for the closest name, or "" if none is close. */
  public static String nearest(String wrong, Collection<String> names) {
    return names.stream()
        .min(Comparator.comparingInt(name -> distance(wrong, name)))
        .filter(name -> distance(wrong, name) <= Math.max(2, wrong.length() / 2))
        .map(name -> " Did you mean " + name + "?")
        .orElse("");
  }

  /** Returns the edit distance between two names, ignoring case. */
  public static int distance(String one, String other) {
    String from = fold(one);
    String to = fold(other);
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
