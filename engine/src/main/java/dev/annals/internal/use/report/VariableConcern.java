package dev.annals.internal.use.report;

import org.jspecify.annotations.Nullable;

/** Why a variable needs attention. */
public enum VariableConcern {
  INVALID(
      "invalid cells",
      "invalid cells",
      "Some cells do not fit their class, and are NULL in the register"),
  OVERLAP(
      "overlap",
      "merged columns that overlap",
      "Merged columns both have a value in some rows, where only the first is in the register"),
  FINDING("finding", "findings", null),
  MIXED(
      "mixed classes",
      "mixed classes",
      "Kept as character, since no other class holds the values of all years"),
  SHIFT("codes shift", "codes that shift", null),
  SPLIT("split?", "a suggested split", null),
  MERGE("merge?", "a suggested merge", null);

  private final String tag;
  private final String reason;
  private final @Nullable String warning;

  VariableConcern(String tag, String reason, @Nullable String warning) {
    this.tag = tag;
    this.reason = reason;
    this.warning = warning;
  }

  public String tag() {
    return tag;
  }

  /** The end of "3 variables with …". */
  String reason() {
    return reason;
  }

  /** What a register's warnings say of it. Findings have their own list, and suggestions none. */
  @Nullable String warning() {
    return warning;
  }
}
