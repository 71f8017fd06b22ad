package dev.annals.internal.harmonise.suggest;

import java.util.List;

/**
 * Why two columns of one name may not be one variable.
 *
 * @param severity orders the doubts of one cause, and is the factor where that is the scale
 */
record NamesakeDoubt(
    Cause cause, boolean isSure, double severity, MatchedColumn earlier, MatchedColumn later) {

  enum Cause {
    LABELS("its label is another question's than in "),
    SCALE("its numbers are on another scale than in "),
    SUCCESSOR("another column carries on its numbers of "),
    ANSWERS("it has none of its value labels of ");

    private final String phrase;

    Cause(String phrase) {
      this.phrase = phrase;
    }
  }

  /** Returns the reason, which holds no label and no value. */
  String reason() {
    return later.reference() + ": " + cause.phrase + MatchedColumn.years(List.of(earlier)).text();
  }
}
