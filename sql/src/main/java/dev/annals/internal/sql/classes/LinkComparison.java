package dev.annals.internal.sql.classes;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.Comparator.comparing;

import java.util.Optional;
import java.util.stream.Stream;
import org.jooq.Field;

/**
 * How a variable is compared with the key of the register that it links to. Both are brought to one
 * type, in which no value is rounded into a match. Text is compared with a number as the number
 * that it spells, so {@code "0101"} matches 101.
 *
 * @param common the class in which the variable and the key are compared
 * @param ignoresPadding whether the two are codes of different widths, whose leading zeros do not
 *     count
 */
public record LinkComparison(Uniclass common, boolean ignoresPadding) {
  /** Returns the comparison, or nothing for classes whose values cannot be the same. */
  public static Optional<LinkComparison> of(Uniclass one, Uniclass other) {
    if (isText(one) && isText(other)) {
      boolean codes = one instanceof Uniclass.Code && other instanceof Uniclass.Code;
      return Optional.of(new LinkComparison(PlainClass.CHARACTER, codes && !one.equals(other)));
    }
    boolean areNumbers =
        Stream.of(one, other).allMatch(side -> isText(side) || side.type().isNumber());
    if (!areNumbers && !one.type().equals(other.type())) {
      return Optional.empty();
    }
    // A value that the narrower class does not take equals no value of that side.
    return Stream.of(one, other)
        .filter(side -> !isText(side))
        .map(side -> side.type().uniclass())
        .min(comparing(side -> side == PlainClass.INTEGER ? 0 : side == PlainClass.NUMERIC ? 2 : 1))
        .map(common -> new LinkComparison(common, false));
  }

  /** Returns the value to compare, which is NULL if it can match nothing on the other side. */
  public Field<?> comparable(StoredCell cell) {
    Field<?> value = cell.as(common);
    return ignoresPadding ? expr("ltrim({0}, '0')", value) : value;
  }

  private static boolean isText(Uniclass uniclass) {
    return uniclass instanceof Uniclass.Factor || uniclass.type().equals(StoredType.VARCHAR);
  }
}
