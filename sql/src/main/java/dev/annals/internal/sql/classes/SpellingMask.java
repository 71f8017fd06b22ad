package dev.annals.internal.sql.classes;

import static dev.annals.internal.sql.Sql.expr;
import static dev.annals.internal.sql.classes.Spelling.DECIMAL_COMMA;
import static dev.annals.internal.sql.classes.Spelling.DECIMAL_POINT;
import static dev.annals.internal.sql.classes.Spelling.GROUPED_BY_COMMA;
import static dev.annals.internal.sql.classes.Spelling.GROUPED_BY_POINT;
import static dev.annals.internal.sql.classes.Spelling.INTEGER;
import static dev.annals.internal.sql.classes.Spelling.ISO_DATE;
import static dev.annals.internal.sql.classes.Spelling.ISO_DATETIME;
import static dev.annals.internal.sql.classes.Spelling.YEAR_FIRST;
import static java.util.stream.Collectors.toSet;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.Sql;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.Field;

/** The spellings that a cell has, as the bits of a number that an aggregate can combine. */
public final class SpellingMask {
  private static final Set<Spelling> NUMBERS =
      EnumSet.of(INTEGER, DECIMAL_POINT, DECIMAL_COMMA, GROUPED_BY_COMMA, GROUPED_BY_POINT);

  private SpellingMask() {}

  /** Tests the cell for the possible spellings. Plain integers and ISO dates take a short cut. */
  public static Field<?> of(Field<?> cell, Set<Spelling> possible) {
    return expr(
        "case when strlen({0}) <= 15 and {1} then {2} when {3} then {4} when {5} then {6} else {7}"
            + " end",
        cell,
        Numbers.isPrintedInteger(cell),
        bits(NUMBERS),
        Moments.isPrintedDate(cell),
        bits(Set.of(ISO_DATE, ISO_DATETIME, YEAR_FIRST)),
        Sql.matches(cell, "-?[0-9]*[.,][0-9]+"),
        tested(cell, possible.stream().filter(NUMBERS::contains).toList()),
        tested(cell, possible));
  }

  public static Set<Spelling> spellings(int mask) {
    return Stream.of(Spelling.values())
        .filter(spelling -> (mask & bit(spelling)) != 0)
        .collect(toSet());
  }

  private static Field<?> tested(Field<?> cell, Collection<Spelling> spellings) {
    Field<?> sum = inline(0);
    for (Spelling spelling : spellings) {
      sum =
          expr(
              "{0} + case when {1} is null then 0 else {2} end",
              sum, spelling.read(cell), inline(bit(spelling)));
    }
    return sum;
  }

  private static Field<Integer> bits(Set<Spelling> spellings) {
    return inline(spellings.stream().mapToInt(SpellingMask::bit).sum());
  }

  private static int bit(Spelling spelling) {
    return 1 << spelling.ordinal();
  }
}
