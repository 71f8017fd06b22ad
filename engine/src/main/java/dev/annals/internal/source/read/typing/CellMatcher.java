package dev.annals.internal.source.read.typing;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.condition;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.CellSpelling;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jooq.Condition;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/**
 * One step of a rule set: which cells count as a class, and how they are read.
 *
 * @param takes whether the rules count a cell as of this class
 * @param value the cell's value, or NULL where it would be changed, as 30 February would
 * @param quick a cheap condition that most of its cells pass, and after which a cast is their value
 * @param spelling the spelling that it stands for, under the safe rules
 */
record CellMatcher(
    Uniclass uniclass,
    Function<Field<?>, Condition> takes,
    UnaryOperator<Field<?>> value,
    Function<Field<?>, Condition> quick,
    @Nullable CellSpelling spelling) {

  CellMatcher(
      Uniclass uniclass,
      Function<Field<?>, Condition> takes,
      UnaryOperator<Field<?>> value,
      @Nullable CellSpelling spelling) {
    this(uniclass, takes, value, cell -> condition("false"), spelling);
  }

  /** A matcher that takes the cells for which the conversion gives a value. */
  static CellMatcher of(Uniclass uniclass, UnaryOperator<Field<?>> value) {
    return new CellMatcher(uniclass, cell -> value.apply(cell).isNotNull(), value, null);
  }

  /** A matcher that takes the cells that match the pattern, apart from blanks around them. */
  static CellMatcher of(Uniclass uniclass, String regex, UnaryOperator<Field<?>> value) {
    return new CellMatcher(
        uniclass,
        cell -> SqlFragments.matches(trimmed(cell), regex),
        cell -> value.apply(trimmed(cell)),
        null);
  }

  static CellMatcher of(CellSpelling spelling, UnaryOperator<Field<?>> text) {
    UnaryOperator<Field<?>> value = cell -> spelling.read(text.apply(cell));
    return new CellMatcher(
        spelling.uniclass(), cell -> value.apply(cell).isNotNull(), value, spelling);
  }

  static Field<?> trimmed(Field<?> cell) {
    return expr("trim({0})", cell);
  }

  CellMatcher unless(String regex) {
    return new CellMatcher(
        uniclass,
        cell -> takes.apply(cell).andNot(SqlFragments.matches(trimmed(cell), regex)),
        value,
        quick,
        spelling);
  }

  /**
   * Adds a short cut: a cell of at most {@code longest} bytes in the plain spelling of its class is
   * simply cast.
   */
  CellMatcher takingPlain(int longest) {
    CellSpelling plain =
        uniclass == PlainClass.DATE
            ? CellSpelling.ISO_DATE
            : uniclass == PlainClass.INTEGER ? CellSpelling.INTEGER : CellSpelling.DECIMAL_POINT;
    return new CellMatcher(
        uniclass,
        takes,
        value,
        cell ->
            condition("strlen({0}) <= {1}", cell, inline(longest))
                .and(plain.isPlainly(cell).orElseThrow()),
        spelling);
  }

  CellMatcher takingPlain() {
    return takingPlain(Byte.MAX_VALUE);
  }

  /**
   * Gives 0 if the matcher does not take the cell, 1 if it does but has no value, and otherwise 3.
   */
  Field<?> outcome(Field<?> cell) {
    Field<?> hasValue =
        expr(
            "case when {0} is null then {1} else 3 end",
            value.apply(cell), inline(spelling == null ? 1 : 0));
    return spelling != null
        ? hasValue
        : expr(
            "case when {0} then 3 when {1} then {2} else 0 end",
            quick.apply(cell), takes.apply(cell), hasValue);
  }

  /** The value of a cell that it takes, and otherwise NULL. */
  Field<?> read(Field<?> cell) {
    return expr(
        "case when {0} then {1} when {2} then {3} end",
        quick.apply(cell), uniclass.type().cast(cell), takes.apply(cell), value.apply(cell));
  }
}
