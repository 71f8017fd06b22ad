package dev.annals;

/** What happens to the letter of a special missing value, {@code .A} to {@code .Z}. */
public enum SpecialMissing {
  /** It is kept in a column {@code <name>_missing}. The default. */
  KEEP,
  /** It is left out, and the cell is simply NULL. */
  DROP
}
