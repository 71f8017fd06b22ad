package dev.annals.internal.use.report;

import org.jspecify.annotations.Nullable;

/** Why a variable needs attention. */
public enum VariableConcern {
  INVALID("invalid cells", "Some cells do not fit their class, and are NULL in the register"),
  OVERLAP(
      "overlap",
      "Merged columns both have a value in some rows, where only the first is in the register"),
  MIXED("mixed classes", "Kept as character, since no other class holds the values of all years"),
  SHIFT("codes shift", null),
  MERGE("merge?", null);

  private final String tag;
  private final @Nullable String warning;

  VariableConcern(String tag, @Nullable String warning) {
    this.tag = tag;
    this.warning = warning;
  }

  public String tag() {
    return tag;
  }

  /** What a register's warnings say of it. A mere suggestion is no warning. */
  @Nullable String warning() {
    return warning;
  }
}
