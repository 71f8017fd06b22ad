package dev.annals.internal.harmonise.suggest;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.text.similarity.CosineSimilarity;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/**
 * Compares texts by their words. A word weighs by how well it tells the columns of one part apart,
 * so "trust" counts for little in a survey with twelve questions on trust.
 */
final class WordWeights {
  private static final CosineSimilarity COSINE = new CosineSimilarity();
  private static final LevenshteinDistance ONE_TYPO = new LevenshteinDistance(1);

  /** A small part says little about what is rare, so it counts as one of this many columns. */
  private static final int FEWEST_TEXTS = 10;

  private final Map<String, Integer> mostInAPart = new HashMap<>();
  private int largestPart = FEWEST_TEXTS;

  /**
   * How two texts overlap.
   *
   * @param cosine from 0 for no common word to 1
   * @param contained the share of the lighter text's weight that the other has too
   * @param shared the words of the first text that the second has in some form
   */
  record Overlap(double cosine, double contained, Set<String> shared) {}

  /** Counts the words in the texts of one part. */
  void addPart(List<TextWords> texts) {
    Map<String, Integer> counts = new HashMap<>();
    texts.forEach(text -> Set.copyOf(text.words()).forEach(w -> counts.merge(w, 1, Integer::sum)));
    counts.forEach((word, count) -> mostInAPart.merge(word, count, Math::max));
    largestPart = Math.max(largestPart, texts.size());
  }

  Overlap compare(TextWords one, TextWords other) {
    Map<CharSequence, Integer> left = new HashMap<>();
    Map<CharSequence, Integer> right = new HashMap<>();
    Set<String> shared = new HashSet<>();
    Set<String> unmatched = new HashSet<>(other.words());
    for (String word : one.words()) {
      String form = other.words().contains(word) ? word : formAmong(other.words(), word);
      int weight = form == null ? weight(word) : Math.min(weight(word), weight(form));
      left.put(word, weight);
      if (form != null) {
        right.put(word, weight);
        shared.add(word);
        unmatched.remove(form);
      }
    }
    if (shared.isEmpty()) {
      return new Overlap(0, 0, shared);
    }
    double common = squares(right);
    unmatched.forEach(word -> right.put(word, weight(word)));
    return new Overlap(
        COSINE.cosineSimilarity(left, right),
        common / Math.min(squares(left), squares(right)),
        shared);
  }

  private static @Nullable String formAmong(List<String> words, String word) {
    for (String other : words) {
      if (areForms(word, other)) {
        return other;
      }
    }
    return null;
  }

  /** Whether two words differ only by an ending or a typo, or one is part of a compound. */
  static boolean areForms(String one, String other) {
    // Every likeness below leaves the first letter or the last as it is.
    if (one.charAt(0) != other.charAt(0)
        && one.charAt(one.length() - 1) != other.charAt(other.length() - 1)) {
      return false;
    }
    String shorter = one.length() <= other.length() ? one : other;
    String longer = one.length() <= other.length() ? other : one;
    if (shorter.length() < 3 || TextWords.isNumber(shorter)) {
      return shorter.equals(longer);
    }
    int added = longer.length() - shorter.length();
    if (longer.startsWith(shorter)) {
      return shorter.length() > 3 || added <= 3;
    }
    // A short prefix, as in "unemployed", may turn the meaning round.
    if (longer.endsWith(shorter)) {
      return shorter.length() >= 5 && added >= 4;
    }
    return shorter.length() >= 6
        && (longer.regionMatches(0, shorter, 0, Math.max(5, shorter.length() - 3))
            || (added <= 1 && ONE_TYPO.apply(shorter, longer) >= 0));
  }

  /** The shortest words of an alphabet are mostly articles and prepositions, and weigh less. */
  private int weight(String word) {
    double rarity = Math.log(1 + (double) largestPart / mostInAPart.getOrDefault(word, 1));
    boolean isAlphabetic = Character.isLowerCase(word.charAt(0));
    double length = !isAlphabetic || word.length() > 3 ? 1 : word.length() == 3 ? 0.6 : 0.3;
    return (int) Math.ceil(100 * rarity * length);
  }

  private static double squares(Map<CharSequence, Integer> weights) {
    return weights.values().stream().mapToDouble(weight -> (double) weight * weight).sum();
  }
}
