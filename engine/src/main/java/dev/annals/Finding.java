package dev.annals;

import org.jspecify.annotations.Nullable;

/** Something that {@link Annals#check} found in a register's data. Not for clients to implement. */
public interface Finding {
  String register();

  /** The year in which it begins. Null for rows without a year, or a check that cannot be run. */
  @Nullable Integer year();

  /** The period in which it begins, such as {@code 2018Q3}, unless it concerns the whole year. */
  @Nullable String period();

  /** The variable, or those of a key. Null for a finding about the rows, or of a rule. */
  @Nullable String uniname();

  /** {@code key}, {@code link}, a rule's name, or a comparison such as {@code scale}. */
  String check();

  /** Whether it is the failure of a key, a link or a rule. */
  boolean isDeclared();

  /** How many rows fail, for a declared check. Otherwise 0. */
  long failingRows();

  /** What was found, in words. */
  String text();

  /** The text with {@code […]} in place of whatever it quotes from the data. Counts stay. */
  String textWithoutValues();

  /** The note with which the user accepted it, which may be empty. Null if it is not accepted. */
  @Nullable String acceptedNote();
}
