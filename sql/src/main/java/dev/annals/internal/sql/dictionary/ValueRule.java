package dev.annals.internal.sql.dictionary;

/** Something said of one value of a variable, in some years. */
public interface ValueRule<T> {
  String uniname();

  Years years();

  /** The same, of another variable or for other years. */
  T of(String variable, Years when);
}
