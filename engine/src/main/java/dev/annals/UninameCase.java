package dev.annals;

/** The letter case of a store's uninames. */
public enum UninameCase {
  /** A column's name in upper case, and any name that the user gives as it was typed. */
  UPPER,
  /** Every uniname in lower case, those of derived and looked-up variables too. */
  LOWER
}
