package dev.annals.internal.sql.classes;

import static dev.annals.internal.sql.SqlFragments.expr;
import static dev.annals.internal.sql.SqlFragments.matches;
import static dev.annals.internal.sql.SqlFragments.onlyIf;
import static dev.annals.internal.sql.classes.StoredType.BIGINT;
import static dev.annals.internal.sql.classes.StoredType.BOOLEAN;
import static dev.annals.internal.sql.classes.StoredType.DOUBLE;
import static org.jooq.impl.DSL.condition;
import static org.jooq.impl.DSL.inline;

import org.jooq.Condition;
import org.jooq.Field;

/** Conversions to the logical and number classes. */
final class NumberConversions {

  /** 2^53. Up to here a double holds every integer. */
  private static final Field<Long> EXACT = inline(1L << 53);

  private NumberConversions() {}

  static Field<?> logical(StoredCell cell) {
    Field<?> bit = expr("case {0} when 1 then true when 0 then false end", integer(cell));
    if (cell.family() != StoredType.Family.TEXT) {
      return bit;
    }
    return expr(
        "case when lower({0}) in ('true', 't') then true when lower({0}) in ('false', 'f') then"
            + " false else {1} end",
        cell.trimmed(), bit);
  }

  static Field<?> integer(StoredCell cell) {
    Field<?> value = cell.value();
    return switch (cell.family()) {
      case BOOLEAN, SMALL_INTEGER, BIGINT -> BIGINT.cast(value);
      case FLOAT, DOUBLE, DECIMAL ->
          onlyIf(condition("{0} = trunc({0})", value), BIGINT.tryCast(value));
      case TEXT -> integerOfText(cell);
      default -> BIGINT.nothing();
    };
  }

  static Field<?> numeric(StoredCell cell) {
    Field<?> value = cell.value();
    return switch (cell.family()) {
      case BOOLEAN, SMALL_INTEGER, FLOAT, DOUBLE -> DOUBLE.cast(value);
      case BIGINT ->
          onlyIf(
              condition(
                  "{0} between -{1} and {1} or cast(cast({0} as double) as hugeint) = {0}",
                  value, EXACT),
              DOUBLE.cast(value));
      case DECIMAL, TEXT -> numericOfText(cell.trimmed());
      default -> DOUBLE.nothing();
    };
  }

  static Field<?> float32(StoredCell cell) {
    StoredType type = PlainClass.FLOAT32.type();
    Field<?> number = numeric(cell);
    Field<?> exact =
        onlyIf(
            condition("cast({0} as double) = {1}", type.tryCast(number), number),
            type.tryCast(number));
    return expr("coalesce({0}, {1})", exact, sameDigits(cell, type));
  }

  /** The number in a type that prints it back with the digits that it has. */
  static Field<?> sameDigits(StoredCell cell, StoredType type) {
    StoredCell number = cell.type().equals(BOOLEAN) ? new StoredCell(integer(cell), BIGINT) : cell;
    Field<?> text = number.trimmed();
    Field<?> cast = type.tryCast(text);
    return onlyIf(
        matches(text, StoredCell.NUMBER).and(haveSameDigits(StoredType.VARCHAR.cast(cast), text)),
        cast);
  }

  /** Whether the text is an integer exactly as DuckDB prints one: the quickest test there is. */
  static Condition isPrintedInteger(Field<?> text) {
    return condition("cast(try_cast({0} as bigint) as varchar) = {0}", text);
  }

  static Condition haveSameDigits(Field<?> one, Field<?> other) {
    return condition("{0} = {1}", digits(one), digits(other));
  }

  /** A number's significant digits, without sign, point, exponent or the zeros at either end. */
  static Field<?> digits(Field<?> text) {
    return expr("trim(regexp_replace({0}, '[eE].*|[^0-9]', '', 'g'), '0')", text);
  }

  private static Field<?> integerOfText(StoredCell cell) {
    Field<?> text = cell.trimmed();
    Field<?> whole = BIGINT.tryCast(DOUBLE.tryCast(text));
    return expr(
        "case when {0} then {1} when {2} then {3} when {4} then {5} end",
        isPrintedInteger(cell.value()),
        BIGINT.tryCast(cell.value()),
        matches(text, "[+-]?[0-9]+(\\.0*)?"),
        BIGINT.tryCast(expr("split_part({0}, '.', 1)", text)),
        matches(text, StoredCell.NUMBER).and(haveSameDigits(StoredType.VARCHAR.cast(whole), text)),
        whole);
  }

  private static Field<?> numericOfText(Field<?> text) {
    Field<?> number = DOUBLE.tryCast(text);
    Condition notUnderflown = condition("{0} <> 0 or {1} = ''", number, digits(text));
    Condition noIntegerChanged =
        condition("abs({0}) < {1}", number, EXACT)
            .or(matches(text, ".*[eE].*"))
            .or(haveSameDigits(expr("printf('%.0f', {0})", number), text));
    return onlyIf(
        matches(text, StoredCell.NUMBER)
            .and("isfinite({0})", number)
            .and(notUnderflown)
            .and(noIntegerChanged),
        number);
  }
}
