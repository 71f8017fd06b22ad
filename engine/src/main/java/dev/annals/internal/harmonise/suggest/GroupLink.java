package dev.annals.internal.harmonise.suggest;

import java.util.ArrayList;
import java.util.List;

/**
 * The evidence that two groups without a common part are one variable. Each figure is from 0 to 1.
 *
 * @param label NaN unless both have labels
 * @param values NaN unless both have values
 * @param answers whether both have the same value labels, which no other column of theirs has
 * @param inPlace whether they have the same neighbour in their files
 */
record GroupLink(
    ColumnGroup one,
    ColumnGroup other,
    ColumnGroup.Seam seam,
    double label,
    double name,
    double values,
    boolean answers,
    boolean inPlace) {
  static final String NAMES = "similar names";
  static final String LABELS = "similar labels";
  static final String ANSWERS = "similar value labels";
  static final String VALUES = "similar values";
  static final List<String> REASONS = List.of(NAMES, LABELS, ANSWERS, VALUES);
  static final double ALIKE = 0.6;

  private static final double RELATED = 0.3;

  double score() {
    double text = Double.isNaN(label) ? name : label + 0.25 * name;
    return text
        + 0.6 * (Double.isNaN(values) ? 0.5 : values)
        + (answers ? 0.3 : 0)
        + (inPlace ? 0.1 : 0)
        + (seam.gap() == 1 ? 0.05 : 0);
  }

  /** Whether the labels or the names speak for it, and the values do not speak against it. */
  boolean isStrong() {
    if (!Double.isNaN(label)) {
      return label >= 0.8
          || (label >= ALIKE && !(values < 0.2))
          || (label >= RELATED && (answers || (name >= ALIKE && !(values < 0.3))))
          || (label >= 0.45 && values >= 0.8)
          || (name >= 0.8 && values >= 0.7);
    }
    return name >= 0.8
        || (name >= 0.7 && (inPlace || !(values < 0.2)))
        || (name >= ALIKE && values >= 0.4)
        || (name >= RELATED && values >= 0.7 && isTelling());
  }

  /** Whether the values alone speak for it, which counts only if they fit no other as well. */
  boolean isWeak() {
    if (answers) {
      return seam.later().answers().size() >= 10
          || (inPlace && values >= 0.8)
          || Double.isNaN(label);
    }
    ValueSample sample = seam.later().sample();
    if (!Double.isNaN(label) || seam.gap() > 1 || sample == null) {
      return false;
    }
    return isTelling()
        ? values >= 0.85 || (values >= 0.75 && inPlace)
        : values >= 0.9 && inPlace && sample.codes().size() > 1;
  }

  List<String> reasons() {
    List<String> reasons = new ArrayList<>();
    addIf(name >= ALIKE || (Double.isNaN(label) && name >= RELATED), NAMES, reasons);
    addIf(label >= RELATED, LABELS, reasons);
    addIf(answers, ANSWERS, reasons);
    addIf(values >= ALIKE, VALUES, reasons);
    return reasons;
  }

  ColumnGroup partnerOf(ColumnGroup group) {
    return group.equals(one) ? other : one;
  }

  /** Whether there are so many different values that a likeness is seldom chance. */
  private boolean isTelling() {
    ValueSample sample = seam.later().sample();
    return sample != null && (sample.codes().isEmpty() || sample.codes().size() >= 5);
  }

  private static void addIf(boolean holds, String reason, List<String> reasons) {
    if (holds) {
      reasons.add(reason);
    }
  }
}
