package dev.annals.internal.use.check.compare;

import dev.annals.internal.base.message.Phrases;

/** The checks that need no declaration, the gravest first. Accepted findings store their names. */
public enum ComparisonKind {
  GAP,
  ROWS,
  COPY,
  IDENTIFIERS,
  SCALE,
  ABSENT,
  MISSING,
  TOP_CODE,
  LEVEL,
  CODES,
  SHARES;

  public String text() {
    return Phrases.spelled(this);
  }
}
