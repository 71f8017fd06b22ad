package dev.annals.internal.read.typing;

import static dev.annals.internal.sql.Sql.expr;

import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.classes.Spelling;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jooq.Condition;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/**
 * One step of a rule set.
 *
 * @param takes whether the rules count a cell as of this class
 * @param value the cell's value, or NULL where it would be changed, as 30 February would
 * @param spelling the spelling that it stands for, under the safe rules
 */
record CellTest(
    Uniclass uniclass,
    Function<Field<?>, Condition> takes,
    UnaryOperator<Field<?>> value,
    @Nullable Spelling spelling) {

  /** Takes the cells that have a value. */
  static CellTest of(Uniclass uniclass, UnaryOperator<Field<?>> value) {
    return new CellTest(uniclass, cell -> value.apply(cell).isNotNull(), value, null);
  }

  /** Takes the cells that match, without the blanks around them. */
  static CellTest of(Uniclass uniclass, String regex, UnaryOperator<Field<?>> value) {
    return new CellTest(
        uniclass,
        cell -> Sql.matches(trimmed(cell), regex),
        cell -> value.apply(trimmed(cell)),
        null);
  }

  static CellTest of(Spelling spelling, UnaryOperator<Field<?>> text) {
    UnaryOperator<Field<?>> value = cell -> spelling.read(text.apply(cell));
    return new CellTest(
        spelling.uniclass(), cell -> value.apply(cell).isNotNull(), value, spelling);
  }

  static Field<?> trimmed(Field<?> cell) {
    return expr("trim({0})", cell);
  }

  CellTest unless(String regex) {
    return new CellTest(
        uniclass,
        cell -> takes.apply(cell).andNot(Sql.matches(trimmed(cell), regex)),
        value,
        spelling);
  }

  /** The value of a cell that it takes, and otherwise NULL. */
  Field<?> read(Field<?> cell) {
    return Sql.onlyIf(takes.apply(cell), value.apply(cell));
  }
}
