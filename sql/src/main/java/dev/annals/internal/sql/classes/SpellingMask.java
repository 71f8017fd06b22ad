package dev.annals.internal.sql.classes;

import static dev.annals.internal.sql.SqlFragments.expr;
import static dev.annals.internal.sql.classes.CellSpelling.DECIMAL_COMMA;
import static dev.annals.internal.sql.classes.CellSpelling.DECIMAL_POINT;
import static dev.annals.internal.sql.classes.CellSpelling.GROUPED_BY_COMMA;
import static dev.annals.internal.sql.classes.CellSpelling.GROUPED_BY_POINT;
import static dev.annals.internal.sql.classes.CellSpelling.INTEGER;
import static dev.annals.internal.sql.classes.CellSpelling.ISO_DATE;
import static dev.annals.internal.sql.classes.CellSpelling.ISO_DATETIME;
import static dev.annals.internal.sql.classes.CellSpelling.YEAR_FIRST;
import static java.util.stream.Collectors.toSet;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.Field;

/** The spellings that a cell has, as the bits of a number that an aggregate can combine. */
public final class SpellingMask {
  private static final Set<CellSpelling> NUMBERS =
      EnumSet.of(INTEGER, DECIMAL_POINT, DECIMAL_COMMA, GROUPED_BY_COMMA, GROUPED_BY_POINT);

  private SpellingMask() {}

  /** Tests the cell for the possible spellings. Plain integers and ISO dates take a short cut. */
  public static Field<?> of(Field<?> cell, Set<CellSpelling> possible) {
    return expr(
        "case when strlen({0}) <= 15 and {1} then {2} when {3} then {4} when {5} then {6} else {7}"
            + " end",
        cell,
        NumberConversions.isPrintedInteger(cell),
        bits(NUMBERS),
        MomentConversions.isPrintedDate(cell),
        bits(Set.of(ISO_DATE, ISO_DATETIME, YEAR_FIRST)),
        SqlFragments.matches(cell, "-?[0-9]*[.,][0-9]+"),
        tested(cell, possible.stream().filter(NUMBERS::contains).toList()),
        tested(cell, possible));
  }

  public static Set<CellSpelling> spellings(int mask) {
    return Stream.of(CellSpelling.values())
        .filter(spelling -> (mask & bit(spelling)) != 0)
        .collect(toSet());
  }

  private static Field<?> tested(Field<?> cell, Collection<CellSpelling> spellings) {
    Field<?> sum = inline(0);
    for (CellSpelling spelling : spellings) {
      sum =
          expr(
              "{0} + case when {1} is null then 0 else {2} end",
              sum, spelling.read(cell), inline(bit(spelling)));
    }
    return sum;
  }

  private static Field<Integer> bits(Set<CellSpelling> spellings) {
    return inline(spellings.stream().mapToInt(SpellingMask::bit).sum());
  }

  private static int bit(CellSpelling spelling) {
    return 1 << spelling.ordinal();
  }
}
