package dev.annals.internal.source.read.typing;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jooq.Field;

/**
 * The guesses of readr. A cell that it would read as another value, as {@code 1,5} for 15, has none
 * here.
 */
final class ReadrRules {
  private static final String DAY = "[0-9]{4}-?[0-9]{2}-?[0-9]{2}";
  private static final String CLOCK =
      "[T ]([01][0-9]|2[0-3])(:?[0-5][0-9](:?([0-5][0-9]|60)(\\.[0-9]*)?)?)?(Z|[+-][0-9]{2}(:?[0-9]{2})?)?";
  private static final int LARGEST_INTEGER = Integer.MAX_VALUE;

  private ReadrRules() {}

  static List<CellMatcher> matchers(CellPatterns patterns) {
    String padded = "0[^" + patterns.point().substring(1) + ".*";
    List<CellMatcher> matchers = new ArrayList<>();
    matchers.add(
        patterns.logical("T t TRUE True true", "F f FALSE False false", CellMatcher::trimmed));
    if (patterns.settings.get(ReadSetting.GUESS_INTEGER).orElse(false)) {
      matchers.add(
          CellMatcher.of(PlainClass.INTEGER, ReadrRules::integer).unless(padded).takingPlain(9));
    }
    // R's parser takes Fortran's letters for the exponent.
    matchers.add(
        patterns.withShortCut(
            CellMatcher.of(
                    PlainClass.NUMERIC,
                    patterns.decimal() + "([eEdDfFsSlL][+-]?[0-9]*)?|(?i:[+-]?inf|nan)",
                    cell ->
                        CellPatterns.number(
                            patterns.plainNumber(
                                expr("regexp_replace({0}, '([0-9.,])[dDfFsSlL]', '\\1e')", cell))))
                .unless(padded)));
    UnaryOperator<Field<?>> grouped = cell -> CellPatterns.number(patterns.ungrouped(cell));
    if (patterns.mayHaveCommas) {
      matchers.add(
          CellMatcher.of(PlainClass.NUMERIC, patterns.grouped() + "|" + patterns.decimal(), grouped)
              .unless(padded));
      matchers.add(
          CellMatcher.of(
              PlainClass.NUMERIC, "-?(0|[1-9][0-9]*)(,[0-9]+)?", CellPatterns::numberWithComma));
    }
    String looselyGrouped =
        "-?([0-9]|%1$s[0-9])([0-9]|%2$s)*(%1$s([0-9]|%2$s)*)?([eE][+-]?[0-9]*)?"
            .formatted(patterns.point(), patterns.group());
    matchers.add(CellMatcher.of(PlainClass.NUMERIC, looselyGrouped, grouped).unless(padded));
    matchers.add(
        CellMatcher.of(
            PlainClass.TIME,
            "(?i)[0-9]{1,2}:[0-9]{2}(:([0-9]{1,2}(\\.[0-9]*)?)?)? *([ap]m)?",
            CellPatterns::time));
    matchers.add(
        CellMatcher.of(
                PlainClass.DATE,
                "[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}",
                cell -> StoredType.DATE.cast(CellPatterns.moment(cell)))
            .takingPlain());
    matchers.add(
        CellMatcher.of(PlainClass.DATETIME, DAY + "(" + CLOCK + ")?", CellPatterns::moment));
    return matchers;
  }

  private static Field<?> integer(Field<?> cell) {
    Field<?> value = StoredCell.text(cell).as(PlainClass.INTEGER);
    return SqlFragments.onlyIf(
        SqlFragments.matches(CellMatcher.trimmed(cell), "[+-]?[0-9]+")
            .and("{0} between -{1} and {1}", value, inline(LARGEST_INTEGER)),
        value);
  }
}
