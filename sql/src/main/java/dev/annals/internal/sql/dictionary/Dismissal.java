package dev.annals.internal.sql.dictionary;

import java.util.List;

/**
 * A suggestion that the user has turned down, so that it is neither made nor warned of again.
 *
 * @param kind one of {@link #KINDS}
 * @param other for a merge, the variable that stays apart from this one; else empty
 * @param years for a split, the years whose columns stay in the variable; else all
 */
public record Dismissal(String uniname, String kind, String other, YearSet years) {
  public static final String MERGE = "merge";
  public static final String SPLIT = "split";
  public static final String ALIGN = "align";
  public static final String RECODE = "recode";
  public static final List<String> KINDS = List.of(MERGE, SPLIT, ALIGN, RECODE);
}
