package dev.annals.internal.harmonise.suggest;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.sql.classes.StoredType;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.text.similarity.LongestCommonSubsequence;
import org.jspecify.annotations.Nullable;

/** Compares the values and the value labels of two columns. */
final class ColumnCodeSimilarity {
  /** Codes that differ in fewer cells than this, such as those for "refused", are let pass. */
  private static final double NOTABLE_SHARE = 0.05;

  private static final double MAYBE_SYNONYM = 1 / 3.0;

  /** The least share of the cells that an unlabelled code must have to be missed. */
  private static final double COMMON_CODE = 0.02;

  private static final LongestCommonSubsequence COMMON_LETTERS = new LongestCommonSubsequence();

  private ColumnCodeSimilarity() {}

  /** From 0 to 1, or nothing if either column has no values. */
  static OptionalDouble likeness(MatchedColumn one, MatchedColumn other) {
    ValueSample first = one.sample();
    ValueSample second = other.sample();
    return first == null || second == null
        ? OptionalDouble.empty()
        : OptionalDouble.of(first.likeness(second));
  }

  /** The share of the value labels that both have, under whatever codes. */
  static double sharedAnswers(MatchedColumn one, MatchedColumn other) {
    Set<String> first = new HashSet<>(one.answers().values());
    Set<String> second = new HashSet<>(other.answers().values());
    long common = first.stream().filter(second::contains).count();
    return common == 0 ? 0 : 2.0 * common / (first.size() + second.size());
  }

  /** Whether both have much the same value labels, which no other column of their parts has. */
  static boolean shareOwnAnswers(MatchedColumn one, MatchedColumn other) {
    return sharedAnswers(one, other) >= 0.8
        && one.part().hasOwnAnswers(one)
        && other.part().hasOwnAnswers(other);
  }

  static OptionalDouble scaleFactor(MatchedColumn one, MatchedColumn other) {
    NumberSpread first = one.amounts();
    NumberSpread second = other.amounts();
    return first == null || second == null ? OptionalDouble.empty() : first.scaleFactor(second);
  }

  /** Whether a value would mean different things if the two were one variable. */
  static boolean differ(MatchedColumn one, MatchedColumn other) {
    if (scaleFactor(one, other).isPresent()) {
      return true;
    }
    if (isLabelled(one) && isLabelled(other)) {
      return labelsDiffer(one, other);
    }
    ValueSample first = one.sample();
    ValueSample second = other.sample();
    if (first == null || second == null || isTime(one) || isTime(other)) {
      return false;
    }
    if (first.isRepetitive() && second.isRepetitive()) {
      return lacksCodeOf(first, second) || lacksCodeOf(second, first);
    }
    boolean isOtherKind = (first.numbers() == null) != (second.numbers() == null);
    return isOtherKind && first.likeness(second) < 0.5;
  }

  /** Returns the first two columns that follow each other, have different origins, and differ. */
  static Optional<ColumnGroup.Seam> firstDifference(
      List<MatchedColumn> columns, Function<MatchedColumn, @Nullable Object> origin) {
    List<MatchedColumn> filled = columns.stream().filter(c -> c.conversion() != null).toList();
    return IntStream.range(1, filled.size())
        .mapToObj(i -> new ColumnGroup.Seam(filled.get(i - 1), filled.get(i)))
        .filter(seam -> !Objects.equals(origin.apply(seam.earlier()), origin.apply(seam.later())))
        .filter(ColumnGroup.Seam::codesDiffer)
        .findFirst();
  }

  /** Whether the value labels give a notable share of either column's cells another meaning. */
  static boolean labelsDiffer(MatchedColumn one, MatchedColumn other) {
    return !one.valueLabels().equals(other.valueLabels())
        && Math.max(misread(one, other), misread(other, one)) > NOTABLE_SHARE;
  }

  /** Whether the other column has this code's label under another code, or the code otherwise. */
  static boolean clashes(String code, MatchedColumn column, MatchedColumn other) {
    String own = column.answers().get(code);
    String theirs = other.answers().get(code);
    if (own == null || own.equals(theirs)) {
      return false;
    }
    return other.answers().containsValue(own)
        || (theirs != null && !isReworded(code, column, other));
  }

  static boolean isTime(MatchedColumn column) {
    StoredType.Family family = column.variable().uniclass().type().family();
    return family == StoredType.Family.DATE || family == StoredType.Family.TIMESTAMP;
  }

  /** Whether its value labels name most of its cells, and not only a few missing codes. */
  static boolean isLabelled(MatchedColumn column) {
    return !column.valueLabels().isEmpty()
        && shares(column).entrySet().stream()
                .filter(code -> column.answers().containsKey(code.getKey()))
                .mapToDouble(Map.Entry::getValue)
                .sum()
            > 0.5;
  }

  /** In a list that is otherwise the same, a new label may be a synonym, and so counts for less. */
  private static double misread(MatchedColumn column, MatchedColumn other) {
    double relabelled = sharedAnswers(column, other) > 0.5 ? MAYBE_SYNONYM : 1;
    double misread = 0;
    for (Map.Entry<String, Double> code : shares(column).entrySet()) {
      if (clashes(code.getKey(), column, other)) {
        boolean hasMoved = other.answers().containsValue(column.answers().get(code.getKey()));
        misread += code.getValue() * (hasMoved ? 1 : relabelled);
      }
    }
    return misread;
  }

  /** The share of each code. Where there are too many to count, the labelled ones are equal. */
  private static Map<String, Double> shares(MatchedColumn column) {
    ValueSample sample = column.sample();
    if (sample == null || !sample.codes().isEmpty()) {
      return sample == null ? Map.of() : sample.shares();
    }
    Map<String, Double> equal = new HashMap<>();
    if (column.amounts() == null) {
      column.answers().keySet().forEach(code -> equal.put(code, 1.0 / column.answers().size()));
    }
    return equal;
  }

  /**
   * Whether a code's two labels say the same. They have the same numbers, and nearly the same
   * letters or, where most other codes have kept their labels, a word in common.
   */
  private static boolean isReworded(String code, MatchedColumn one, MatchedColumn other) {
    String own = requireNonNull(one.answers().get(code));
    String theirs = requireNonNull(other.answers().get(code));
    String ownDigits = own.replaceAll("\\D", "");
    String theirDigits = theirs.replaceAll("\\D", "");
    if (!ownDigits.isEmpty() && !theirDigits.isEmpty() && !ownDigits.equals(theirDigits)) {
      return false;
    }
    return COMMON_LETTERS.apply(own, theirs) >= 0.8 * Math.min(own.length(), theirs.length())
        || (sharedAnswers(one, other) > 0.5
            && !Collections.disjoint(words(code, one), words(code, other)));
  }

  private static List<String> words(String code, MatchedColumn column) {
    return TextWords.of(column.valueLabels().getOrDefault(code, "")).words();
  }

  private static boolean lacksCodeOf(ValueSample lacking, ValueSample having) {
    Set<String> present = lacking.shares().keySet();
    double absent =
        having.shares().entrySet().stream()
            .filter(code -> !present.contains(code.getKey()))
            .mapToDouble(Map.Entry::getValue)
            .filter(share -> share * lacking.cells() >= ValueSample.EXPECTED_CELLS)
            .sum();
    return absent >= COMMON_CODE || Collections.disjoint(present, having.shares().keySet());
  }
}
