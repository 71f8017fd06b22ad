package dev.annals.internal.harmonise.suggest;

import static java.util.Comparator.comparingInt;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.commons.text.similarity.LongestCommonSubsequence;

/** Measures how alike two groups' labels, names, value labels and values are. */
final class LinkMeasurer {
  private static final LevenshteinDistance EDITS = LevenshteinDistance.getDefaultInstance();
  private static final LongestCommonSubsequence COMMON_LETTERS = new LongestCommonSubsequence();

  /** Longer names are phrases, which are compared by their words alone. */
  private static final int LONGEST_ABBREVIATION = 16;

  private final RegisterColumns register;
  private final NamesakeJudge judge;
  private final Map<MatchedColumn, ColumnGroup> groupOf = new HashMap<>();

  /** Takes the groups by which the neighbours of two columns count as the same. */
  LinkMeasurer(RegisterColumns register, NamesakeJudge judge, List<ColumnGroup> groups) {
    this.register = register;
    this.judge = judge;
    groups.forEach(group -> group.columns().forEach(column -> groupOf.put(column, group)));
  }

  GroupLink measure(ColumnGroup one, ColumnGroup other) {
    ColumnGroup.Seam seam = Collections.min(one.seams(other), comparingInt(ColumnGroup.Seam::gap));
    return new GroupLink(
        one,
        other,
        seam,
        best(one.labelled(), other.labelled(), this::labels).orElse(Double.NaN),
        best(one.named(), other.named(), this::names).orElse(0),
        ColumnCodeSimilarity.likeness(seam.earlier(), seam.later()).orElse(Double.NaN),
        ColumnCodeSimilarity.shareOwnAnswers(seam.earlier(), seam.later()),
        haveSameNeighbour(seam, -1) || haveSameNeighbour(seam, 1));
  }

  /** Returns the columns that stand where this one does, in the parts before and after it. */
  Stream<MatchedColumn> inPlaceOf(MatchedColumn column) {
    return Stream.of(-1, 1)
        .flatMap(
            side ->
                neighbour(column, side).stream()
                    .flatMap(group -> group.columns().stream())
                    .filter(other -> Math.abs(other.partIndex() - column.partIndex()) == 1)
                    .flatMap(other -> other.part().at(other.position() - side).stream()));
  }

  private boolean haveSameNeighbour(ColumnGroup.Seam seam, int side) {
    return neighbour(seam.earlier(), side).equals(neighbour(seam.later(), side));
  }

  private Optional<ColumnGroup> neighbour(MatchedColumn column, int side) {
    return column.part().at(column.position() + side).map(groupOf::get);
  }

  private double labels(MatchedColumn one, MatchedColumn other) {
    WordWeights.Overlap overlap = register.labelWeights().compare(one.label(), other.label());
    if (overlap.cosine() < 0.25) {
      return overlap.cosine();
    }
    // A label that was only added to is more alike than one in which words were replaced.
    return judge.areItemsOfOneList(one, other) && overlap.contained() < 0.8
        ? overlap.cosine() / 3
        : 0.75 * overlap.cosine() + 0.25 * overlap.contained();
  }

  private double names(MatchedColumn one, MatchedColumn other) {
    String first = one.name().key();
    String second = other.name().key();
    if (first.equals(second)) {
      return 1;
    }
    boolean areLabelled = !one.label().isEmpty() && !other.label().isEmpty();
    if (one.part().isNumbered(one)
        && other.part().isNumbered(other)
        && (areLabelled || !sameNumbers(one, other))) {
      return 0;
    }
    WordWeights.Overlap words = register.nameWeights().compare(one.name(), other.name());
    double byWords = 0.95 * (0.75 * words.cosine() + 0.25 * words.contained());
    return Math.max(first.length(), second.length()) > LONGEST_ABBREVIATION
        ? byWords
        : Math.max(byWords, letters(first, second));
  }

  private static boolean sameNumbers(MatchedColumn one, MatchedColumn other) {
    return numbers(one).equals(numbers(other));
  }

  private static List<String> numbers(MatchedColumn column) {
    return column.name().words().stream()
        .filter(TextWords::isNumber)
        .map(ValueSample::plain)
        .toList();
  }

  /** By the edits between two names, or by one being the other cut short or without its vowels. */
  private static double letters(String one, String other) {
    double longer = Math.max(one.length(), other.length());
    int shorter = Math.min(one.length(), other.length());
    boolean abbreviates =
        shorter >= 3
            && (one.contains(other)
                || other.contains(one)
                || (one.charAt(0) == other.charAt(0)
                    && COMMON_LETTERS.apply(one, other) == shorter));
    return Math.max(
        abbreviates ? 0.5 + 0.5 * shorter / longer : 0, 1 - EDITS.apply(one, other) / longer);
  }

  private static OptionalDouble best(
      List<MatchedColumn> some,
      List<MatchedColumn> others,
      ToDoubleBiFunction<MatchedColumn, MatchedColumn> likeness) {
    return some.stream()
        .flatMapToDouble(one -> others.stream().mapToDouble(o -> likeness.applyAsDouble(one, o)))
        .max();
  }
}
