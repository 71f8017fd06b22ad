package dev.annals;

/** The rules by which a column of text gets its class. A cell that does not fit is never lost. */
public enum Inference {
  /** Every cell decides, and none is changed: {@code 007} stays text. The default. */
  SAFE,
  /** As R's readr guesses. */
  READR,
  /** As Arrow's CSV reader does. */
  ARROW,
  /** The commonest type among the first 1,000 rows. The class stays when more years are added. */
  PREDOMINANT
}
