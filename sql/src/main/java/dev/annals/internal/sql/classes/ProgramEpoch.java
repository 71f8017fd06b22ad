package dev.annals.internal.sql.classes;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.condition;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import org.jooq.Field;

/** The day from which a program counts its dates, and the unit of its datetimes. */
public enum ProgramEpoch {
  /** Days or seconds from 1960, without a 29 February in 4000 and 8000. */
  SAS(-3653, 1_000_000),
  /** Days or milliseconds from 1960. */
  STATA(-3653, 1_000),
  /** Seconds from 14 October 1582, for dates too. */
  SPSS(-141_428, 1_000_000),
  /** Days from 1900, with the time as a fraction. Day 60 is a 29 February that never was. */
  EXCEL(-25_569, ProgramEpoch.MICROS_PER_DAY);

  private static final long MICROS_PER_DAY = 86_400_000_000L;

  /** The years 1 to 9999, in days from 1970. */
  private static final long FIRST_DAY = -719_162;

  private static final long LAST_DAY = 2_932_896;
  private static final long MARCH_1900 = -25_508;
  private static final long LEAP_DAY_4000 = 741_501;
  private static final long LEAP_DAY_8000 = 2_202_471;

  private final long dayZero;
  private final long microsPerUnit;

  ProgramEpoch(long dayZero, long microsPerUnit) {
    this.dayZero = dayZero;
    this.microsPerUnit = microsPerUnit;
  }

  /**
   * Returns the date, datetime or time that a number stands for in this program. A cell that is no
   * such number, as {@code 2020-01-05}, is converted by the rules of the base class.
   */
  Field<?> convert(StoredCell cell, PlainClass base) {
    long unit = base == PlainClass.DATE && this != SPSS ? MICROS_PER_DAY : microsPerUnit;
    Field<?> number =
        base == PlainClass.DATE ? cell.as(PlainClass.INTEGER) : cell.as(PlainClass.NUMERIC);
    if (base == PlainClass.DATE && this == SPSS) {
      // A time of day would be lost in a date.
      number = SqlFragments.onlyIf(condition("{0} % 86400 = 0", number), number);
    }
    // A fraction of a day is no finer than Excel's milliseconds.
    long step = this == EXCEL ? 1000 : 1;
    Field<?> micros =
        SqlFragments.onlyIf(
            condition(
                "{0} between -{1} and {1}", number, inline(4_000_000 * (MICROS_PER_DAY / unit))),
            expr(
                "(cast(floor({0}) as bigint) * {1} + cast(round(({0} - floor({0})) * {2}) as"
                    + " bigint) * {3})",
                number, inline(unit), inline(unit / step), inline(step)));
    Field<?> value =
        base == PlainClass.TIME
            ? SqlFragments.onlyIf(
                condition("{0} between 0 and {1}", micros, inline(MICROS_PER_DAY - 1)),
                expr("make_timestamp({0})", micros))
            : timestamp(expr("({0} + {1})", micros, inline(dayZero * MICROS_PER_DAY)));
    return expr("coalesce({0}, {1})", base.type().cast(value), cell.as(base));
  }

  private Field<?> timestamp(Field<?> micros) {
    Field<?> gregorian =
        switch (this) {
          case STATA, SPSS -> micros;
          case SAS ->
              expr(
                  "({0} + case when {0} >= {1} then 2 when {0} >= {2} then 1 else 0 end * {3})",
                  micros, day(LEAP_DAY_8000 - 1), day(LEAP_DAY_4000), day(1));
          case EXCEL ->
              expr(
                  "case when {0} >= {1} then {0} when {0} >= {2} and {0} < {3} then {0} + {4} end",
                  micros, day(MARCH_1900), day(dayZero + 1), day(MARCH_1900 - 1), day(1));
        };
    return SqlFragments.onlyIf(
        condition("{0} between {1} and {2} - 1", gregorian, day(FIRST_DAY), day(LAST_DAY + 1)),
        expr("make_timestamp({0})", gregorian));
  }

  private static Field<Long> day(long days) {
    return inline(days * MICROS_PER_DAY);
  }
}
