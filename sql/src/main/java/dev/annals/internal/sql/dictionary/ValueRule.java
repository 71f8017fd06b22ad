package dev.annals.internal.sql.dictionary;

/** A recode or a value label: a rule about one value of a variable, in some years. */
public interface ValueRule<T> {
  String uniname();

  YearSet years();

  /** Returns the value that is recoded or labelled. */
  String value();

  /** Returns the rule that cancels this one: a recode of the value to itself, or an empty label. */
  T voided();

  default boolean isVoid() {
    return equals(voided());
  }

  /** Whether both rules are about one value of one variable, in some of the same years. */
  default boolean rivals(ValueRule<T> other) {
    return uniname().equals(other.uniname())
        && value().equals(other.value())
        && years().overlaps(other.years());
  }

  /** Returns the same rule for another variable or other years. */
  T of(String variable, YearSet when);
}
