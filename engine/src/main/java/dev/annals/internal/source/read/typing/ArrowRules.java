package dev.annals.internal.source.read.typing;

import static dev.annals.internal.sql.SqlFragments.expr;

import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jooq.Field;

/** The guesses of Arrow's CSV reader, with the options that its R package gives it. */
final class ArrowRules {
  private static final String DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}";
  private static final String HOUR = "([01][0-9]|2[0-3])";
  private static final String CLOCK =
      "[T ]" + HOUR + "(:[0-5][0-9](:[0-5][0-9](\\.[0-9]{1,9})?)?)?";

  private ArrowRules() {}

  static List<CellMatcher> matchers(CellPatterns patterns) {
    String number = patterns.decimal() + "([eE][+-]?[0-9]+)?|(?i:[+-]?(inf(inity)?|nan))";
    boolean grouped = patterns.settings.has(ReadSetting.GROUPING_MARK);
    UnaryOperator<Field<?>> digits = grouped ? patterns::ungrouped : cell -> cell;
    return List.of(
        CellMatcher.of(PlainClass.INTEGER, cell -> integer(digits.apply(cell))).takingPlain(),
        patterns.logical("T TRUE true", "F FALSE false", cell -> cell),
        CellMatcher.of(PlainClass.DATE, ArrowRules::date).takingPlain(),
        CellMatcher.of(PlainClass.TIME, HOUR + ":[0-5][0-9](:[0-5][0-9])?", CellPatterns::time),
        timestamp(DAY + "(" + CLOCK + ")?"),
        timestamp(DAY + CLOCK + "(Z|[+-]" + HOUR + "(:?[0-5][0-9])?)"),
        patterns.withShortCut(
            CellMatcher.of(
                PlainClass.NUMERIC,
                grouped ? number + "|" + patterns.grouped() : number,
                cell -> CellPatterns.number(patterns.plainNumber(cell)))));
  }

  /** A matcher of timestamps. To Arrow, those with a zone and those without are different types. */
  private static CellMatcher timestamp(String regex) {
    return new CellMatcher(
        PlainClass.DATETIME,
        cell ->
            SqlFragments.matches(cell, regex)
                .and("try_cast(left({0}, 10) as date) is not null", cell),
        CellPatterns::moment,
        null);
  }

  private static Field<?> date(Field<?> cell) {
    return SqlFragments.onlyIf(
        SqlFragments.matches(CellMatcher.trimmed(cell), DAY),
        StoredCell.text(cell).as(PlainClass.DATE));
  }

  private static Field<?> integer(Field<?> cell) {
    Field<?> text = CellMatcher.trimmed(cell);
    return SqlFragments.onlyIf(
        SqlFragments.matches(text, "-?[0-9]+|0[xX][0-9a-fA-F]+"),
        expr("try_cast({0} as bigint)", text));
  }
}
