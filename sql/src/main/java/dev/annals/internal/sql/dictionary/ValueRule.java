package dev.annals.internal.sql.dictionary;

/** Something said of one value of a variable, in some years. */
public interface ValueRule<T> {
  String uniname();

  Years years();

  /** The value that it speaks of. */
  String value();

  /** The rule that takes its place and says nothing. */
  T voided();

  default boolean isVoid() {
    return equals(voided());
  }

  /** The same, of another variable or for other years. */
  T of(String variable, Years when);
}
