package dev.annals.internal.harmonise.suggest;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Decides whether two columns of one name, in different parts, hold the same thing. */
final class NamesakeJudge {
  private static final double CONTAINED = 0.8;
  private static final double REWORDED = 0.35;
  private static final double UNRELATED = 0.15;
  private static final int MOST_SIBLINGS = 200;
  private static final int FEWEST_TRANSLATED = 4;

  private final RegisterColumns register;
  private final Map<List<Integer>, Boolean> relabelledParts = new HashMap<>();

  NamesakeJudge(RegisterColumns register) {
    this.register = register;
  }

  static boolean labelsDiffer(MatchedColumn one, MatchedColumn other) {
    return !one.labelText().equals(other.labelText())
        && !one.label().isEmpty()
        && !other.label().isEmpty()
        && !one.label().key().equals(other.label().key());
  }

  /**
   * Whether {@link #byLabels} would give a sure doubt, as can be seen without weighing any word.
   */
  static boolean isRenumbered(MatchedColumn earlier, MatchedColumn later) {
    return labelsDiffer(earlier, later)
        && later.part().isNumbered(later)
        && (hasMoved(earlier, later) || hasMoved(later, earlier));
  }

  Optional<NamesakeDoubt> byLabels(MatchedColumn earlier, MatchedColumn later) {
    if (!labelsDiffer(earlier, later)) {
      return Optional.empty();
    }
    WordWeights.Overlap overlap = register.labelWeights().compare(earlier.label(), later.label());
    boolean moved = hasMoved(earlier, later) || hasMoved(later, earlier);
    boolean isOtherItem =
        !isRenumbered(earlier, later) && overlap.cosine() > 0 && areItemsOfOneList(earlier, later);
    boolean related =
        overlap.contained() >= CONTAINED || (overlap.cosine() >= REWORDED && !isOtherItem);
    if (!moved && (related || ColumnCodeSimilarity.shareOwnAnswers(earlier, later))) {
      return Optional.empty();
    }
    double values = ColumnCodeSimilarity.likeness(earlier, later).orElse(0.5);
    boolean sure;
    if (later.part().isNumbered(later)) {
      if (!moved && values >= 0.6 && isRelabelledWhole(earlier.part(), later.part())) {
        return Optional.empty();
      }
      boolean mayBeReworded =
          (overlap.cosine() >= UNRELATED && !isOtherItem && values >= 0.6)
              || (values >= 0.9 && isUneven(later) && !isOtherItem);
      sure = moved || !mayBeReworded;
    } else {
      if (related || (!moved && isVouchedByName(earlier, later, overlap.cosine(), values))) {
        return Optional.empty();
      }
      sure = moved || (values < 0.2 && overlap.cosine() < UNRELATED);
    }
    double severity = (sure ? 2 : 0) + 2 - overlap.cosine() - values / 2;
    return Optional.of(
        new NamesakeDoubt(NamesakeDoubt.Cause.LABELS, sure, severity, earlier, later));
  }

  Optional<NamesakeDoubt> byValues(MatchedColumn earlier, MatchedColumn later) {
    OptionalDouble factor = ColumnCodeSimilarity.scaleFactor(earlier, later);
    NamesakeDoubt.Cause cause;
    if (factor.isPresent()) {
      cause = NamesakeDoubt.Cause.SCALE;
    } else if (!earlier.label().isEmpty() && !later.label().isEmpty()) {
      return Optional.empty();
    } else if (hasSuccessor(earlier, later)) {
      cause = NamesakeDoubt.Cause.SUCCESSOR;
    } else if (hasOtherAnswers(earlier, later)) {
      cause = NamesakeDoubt.Cause.ANSWERS;
    } else {
      return Optional.empty();
    }
    return Optional.of(new NamesakeDoubt(cause, false, factor.orElse(1), earlier, later));
  }

  /**
   * Whether two labels share only the stem of a list of questions, as "trust president" and "trust
   * parliament" do where a part also has "trust police".
   */
  boolean areItemsOfOneList(MatchedColumn one, MatchedColumn other) {
    return sharesOnlyAStem(one, other) || sharesOnlyAStem(other, one);
  }

  private boolean sharesOnlyAStem(MatchedColumn column, MatchedColumn other) {
    WordWeights.Overlap overlap = register.labelWeights().compare(column.label(), other.label());
    if (overlap.shared().isEmpty() || overlap.contained() >= 0.95) {
      return false;
    }
    return overlap.shared().stream()
        .map(column.part()::withLabelWord)
        .min(comparingInt(List::size))
        .orElseThrow()
        .stream()
        .limit(MOST_SIBLINGS)
        .map(sibling -> sibling.label().words())
        .anyMatch(
            words ->
                words.containsAll(overlap.shared()) && !words.containsAll(column.label().words()));
  }

  /** Whether a column's label, which is its own in its part, is on another column in the other. */
  private static boolean hasMoved(MatchedColumn column, MatchedColumn namesake) {
    return column.part().labelled(column.label()).size() == 1
        && !namesake.part().labelled(column.label()).isEmpty();
  }

  /** A name that means something is seldom given to another question, so little else is needed. */
  private boolean isVouchedByName(
      MatchedColumn earlier, MatchedColumn later, double labels, double values) {
    if (labels >= UNRELATED) {
      return values >= 0.3;
    }
    boolean mayBeSynonym =
        Math.min(earlier.label().words().size(), later.label().words().size()) == 1;
    return values >= (mayBeSynonym ? 0.3 : 0.6)
        && (mayBeSynonym || isUneven(later) || isRelabelledWhole(earlier.part(), later.part()));
  }

  /**
   * Whether a part's labels were all written anew, as in another language: the columns with new
   * labels have their namesakes' values, more than they have those of the column next door.
   */
  private boolean isRelabelledWhole(PartColumns earlier, PartColumns later) {
    return relabelledParts.computeIfAbsent(
        List.of(earlier.index(), later.index()),
        key -> {
          List<MatchedColumn> before = new ArrayList<>();
          List<MatchedColumn> after = new ArrayList<>();
          for (MatchedColumn column : later.columns()) {
            for (MatchedColumn namesake : earlier.named(column.name())) {
              if (labelsDiffer(namesake, column)) {
                before.add(namesake);
                after.add(column);
              }
            }
          }
          return after.size() >= Math.max(FEWEST_TRANSLATED, later.columns().size() / 2)
              && keepTheirValues(before, after);
        });
  }

  private static boolean keepTheirValues(List<MatchedColumn> before, List<MatchedColumn> after) {
    int alike = 0;
    int distinct = 0;
    for (int i = 0; i < after.size(); i++) {
      double own = ColumnCodeSimilarity.likeness(before.get(i), after.get(i)).orElse(1);
      MatchedColumn next = before.get((i + 1) % before.size());
      alike += own >= 0.7 ? 1 : 0;
      distinct += own > ColumnCodeSimilarity.likeness(next, after.get(i)).orElse(1) + 0.1 ? 1 : 0;
    }
    return alike >= 0.8 * after.size() && distinct >= 0.5 * after.size();
  }

  /** Whether a new column, whose name holds this one's, has the numbers that this one has lost. */
  private static boolean hasSuccessor(MatchedColumn earlier, MatchedColumn later) {
    double own = ColumnCodeSimilarity.likeness(earlier, later).orElse(1);
    return earlier.amounts() != null
        && later.amounts() != null
        && own <= 0.6
        && possibleSuccessors(earlier, later)
            .anyMatch(
                rival ->
                    ColumnCodeSimilarity.likeness(earlier, rival).orElse(0)
                        >= Math.max(0.7, own + 0.3));
  }

  /** The new columns of the later part whose names hold all the words of an unlabelled one's. */
  static Stream<MatchedColumn> possibleSuccessors(MatchedColumn earlier, MatchedColumn later) {
    if (!earlier.labelText().isEmpty() && !later.labelText().isEmpty()) {
      return Stream.empty();
    }
    return later.name().words().stream()
        .map(later.part()::withNameWord)
        .min(comparingInt(List::size))
        .orElse(List.of())
        .stream()
        .limit(MOST_SIBLINGS)
        .filter(rival -> rival.name().words().containsAll(later.name().words()))
        .filter(rival -> earlier.part().named(rival.name()).isEmpty());
  }

  private static boolean hasOtherAnswers(MatchedColumn earlier, MatchedColumn later) {
    return earlier.valueLabels().size() > 1
        && later.valueLabels().size() > 1
        && later.part().isNumbered(later)
        && ColumnCodeSimilarity.sharedAnswers(earlier, later) == 0
        && ColumnCodeSimilarity.likeness(earlier, later).orElse(1) < 0.8;
  }

  private static boolean isUneven(MatchedColumn column) {
    ValueSample sample = column.sample();
    return sample != null && sample.isUneven();
  }
}
