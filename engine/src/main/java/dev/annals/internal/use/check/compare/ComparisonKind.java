package dev.annals.internal.use.check.compare;

import java.util.Locale;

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
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
