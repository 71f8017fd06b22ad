package dev.annals.internal.sql.derive;

/** What an expression does that its user should be told of. */
public enum ExpressionTrait {
  WINDOW,
  RANDOM,
  CLOCK
}
