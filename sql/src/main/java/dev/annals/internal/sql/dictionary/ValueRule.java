package dev.annals.internal.sql.dictionary;

/** Something said of one value of a variable, in some years. */
public interface ValueRule<T> {
  String uniname();

  YearSet years();

  /** The value that it speaks of. */
  String value();

  /** The rule that takes its place and says nothing. */
  T voided();

  default boolean isVoid() {
    return equals(voided());
  }

  /** Whether both speak of one value of one variable, in some of the same years. */
  default boolean rivals(ValueRule<T> other) {
    return uniname().equals(other.uniname())
        && value().equals(other.value())
        && years().overlaps(other.years());
  }

  /** The same, of another variable or for other years. */
  T of(String variable, YearSet when);
}
