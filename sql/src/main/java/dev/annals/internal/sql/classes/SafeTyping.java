package dev.annals.internal.sql.classes;

import static dev.annals.internal.sql.classes.CellSpelling.DAY_FIRST;
import static dev.annals.internal.sql.classes.CellSpelling.DAY_FIRST_TIME;
import static dev.annals.internal.sql.classes.CellSpelling.DECIMAL_COMMA;
import static dev.annals.internal.sql.classes.CellSpelling.DECIMAL_POINT;
import static dev.annals.internal.sql.classes.CellSpelling.GROUPED_BY_COMMA;
import static dev.annals.internal.sql.classes.CellSpelling.GROUPED_BY_POINT;
import static dev.annals.internal.sql.classes.CellSpelling.MONTH_FIRST;
import static dev.annals.internal.sql.classes.CellSpelling.MONTH_FIRST_TIME;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The default typing of a text column: the first spelling that every cell has, and text wherever
 * the cells could be read in two ways.
 *
 * @param delimiter the file's delimiter, which says which decimal marks are likely
 * @param decimalMark the mark that the user named, if any
 */
public record SafeTyping(char delimiter, @Nullable Character decimalMark) {

  /**
   * How a column is stored.
   *
   * @param spelling how its cells are read, or null where they stay text
   * @param doubt why cells that look like values stay text
   */
  public record Verdict(@Nullable CellSpelling spelling, @Nullable String doubt) {
    public static final Verdict TEXT = new Verdict(null, null);

    public PlainClass uniclass() {
      return spelling == null ? PlainClass.CHARACTER : spelling.uniclass();
    }
  }

  /** The spellings that a column may have before any cell is seen. */
  public Set<CellSpelling> candidates() {
    Set<CellSpelling> all = EnumSet.allOf(CellSpelling.class);
    if (decimalMark != null) {
      all.removeAll(
          decimalMark == ','
              ? Set.of(DECIMAL_POINT, GROUPED_BY_COMMA)
              : Set.of(DECIMAL_COMMA, GROUPED_BY_POINT));
    }
    return all;
  }

  /** Decides from the spellings that all of a column's cells have. */
  public Verdict decide(Set<CellSpelling> shared) {
    if (shared.isEmpty()) {
      return Verdict.TEXT;
    }
    CellSpelling first = Collections.min(shared);
    String doubt = doubt(first, shared);
    return doubt == null ? new Verdict(first, null) : new Verdict(null, doubt);
  }

  private @Nullable String doubt(CellSpelling first, Set<CellSpelling> shared) {
    if (first == GROUPED_BY_COMMA || first == GROUPED_BY_POINT) {
      return "its numbers have marks between the thousands; --grouping-mark "
          + (first == GROUPED_BY_COMMA ? ',' : '.')
          + " reads them";
    }
    if ((first == DAY_FIRST && shared.contains(MONTH_FIRST))
        || (first == DAY_FIRST_TIME && shared.contains(MONTH_FIRST_TIME))) {
      return "no day in it passes 12, so its dates may have the day or the month first; the"
          + " uniclass date(%d/%m/%Y) or date(%m/%d/%Y) says which";
    }
    if (decimalMark != null) {
      return null;
    }
    if (first == DECIMAL_COMMA && (delimiter == ',' || shared.contains(GROUPED_BY_COMMA))) {
      return "its commas may be decimal marks or separators; --decimal-mark , reads them as decimal"
          + " marks";
    }
    if (first == DECIMAL_POINT && delimiter == ';' && shared.contains(GROUPED_BY_POINT)) {
      return "its points may be decimal marks or stand between thousands; --decimal-mark . reads"
          + " them as decimal marks";
    }
    return null;
  }
}
