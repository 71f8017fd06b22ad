package dev.annals.internal.sql.classes;

import static dev.annals.internal.sql.SqlFragments.expr;
import static dev.annals.internal.sql.SqlFragments.matches;
import static dev.annals.internal.sql.SqlFragments.onlyIf;
import static dev.annals.internal.sql.classes.StoredType.VARCHAR;
import static org.jooq.impl.DSL.condition;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import java.util.function.UnaryOperator;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.TableField;
import org.jooq.impl.DSL;

/** Conversions to the text classes. */
final class TextConversions {
  /** Codes of so few digits are few enough for Parquet to keep them in a dictionary. */
  private static final int LONGEST_IN_DICTIONARY = 4;

  private static final int LONGEST_TO_BASE = 64;

  private TextConversions() {}

  static Field<?> character(StoredCell cell) {
    Field<?> value = cell.value();
    return switch (cell.family()) {
      case TEXT -> value;
      // A whole double is often an identifier, which must not end in ".0".
      // DuckDB prints 2^81, 2^91 and 2^807 as other numbers.
      case FLOAT, DOUBLE ->
          expr(
              "case when {0} = trunc({0}) then case when abs({0}) < 1e21 then cast(cast({0} as"
                  + " hugeint) as varchar) when try_cast(cast({0} as varchar) as {1}) = {0} then"
                  + " cast({0} as varchar) else printf('%.17g', {0}) end else cast({0} as varchar)"
                  + " end",
              value, DSL.raw(cell.type().name()));
      case TIMESTAMP_TZ ->
          expr(
              "coalesce({0}, {1})",
              VARCHAR.cast(MomentConversions.datetime(cell)), VARCHAR.cast(value));
      // Older writers of Parquet leave text unmarked. Other bytes are kept as escapes.
      default ->
          cell.type().equals(StoredType.BLOB)
              ? expr("coalesce(try(decode({0})), {1})", value, VARCHAR.cast(value))
              : VARCHAR.cast(value);
    };
  }

  static Field<?> code(StoredCell cell, int width) {
    return switch (cell.family()) {
      case TEXT -> padded(cell.trimmed(), matches(cell.trimmed(), "[0-9]{1," + width + "}"), width);
      case SMALL_INTEGER, BIGINT, FLOAT, DOUBLE, DECIMAL -> codeOfNumber(cell, width);
      default -> VARCHAR.nothing();
    };
  }

  /** Pads a number that is known to be whole and to fit the width. A negative one may fail. */
  static Field<?> codeOfFitting(StoredCell number, int width) {
    if (width > LONGEST_TO_BASE) {
      Field<?> digits = VARCHAR.cast(StoredType.BIGINT.tryCast(number.value()));
      return expr("lpad({0}, {1}, '0')", digits, inline(width));
    }
    UnaryOperator<Field<?>> pad = value -> expr("to_base({0}, 10, {1})", value, inline(width));
    // DuckDB calls to_base of a bare column once for each entry of its Parquet dictionary.
    boolean isBigint = number.type().equals(StoredType.BIGINT);
    if (isBigint && number.value() instanceof TableField) {
      return pad.apply(number.value());
    }
    // It does so behind a CASE too, also for a negative entry that a recode keeps from every row.
    // Such an entry loses its sign, so that to_base does not fail on it.
    UnaryOperator<Field<?>> castAndPad =
        value ->
            pad.apply(
                expr("({0} & {1})", StoredType.BIGINT.tryCast(value), inline(Long.MAX_VALUE)));
    return width <= LONGEST_IN_DICTIONARY && !isBigint
        ? SqlFragments.perDictionaryEntry(number.value(), castAndPad)
        : castAndPad.apply(number.value());
  }

  private static Field<?> codeOfNumber(StoredCell cell, int width) {
    Field<?> whole = cell.as(PlainClass.INTEGER);
    Field<Long> largest = inline(width < 19 ? Long.parseLong("9".repeat(width)) : Long.MAX_VALUE);
    return padded(VARCHAR.cast(whole), condition("{0} between 0 and {1}", whole, largest), width);
  }

  private static Field<?> padded(Field<?> digits, Condition fits, int width) {
    return onlyIf(fits, expr("lpad({0}, {1}, '0')", digits, inline(width)));
  }
}
