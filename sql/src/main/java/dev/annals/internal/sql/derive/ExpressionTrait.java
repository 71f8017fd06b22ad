package dev.annals.internal.sql.derive;

/** A reason that an expression's value depends on more than its own row. */
public enum ExpressionTrait {
  WINDOW,
  RANDOM,
  CLOCK
}
