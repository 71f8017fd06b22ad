package dev.annals.internal.source.read.typing;

import static dev.annals.internal.sql.Sql.expr;

import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.classes.Cell;
import dev.annals.internal.sql.classes.Plain;
import java.util.List;
import org.jooq.Field;

/** The guesses of Arrow's CSV reader, with the options that its R package gives it. */
final class ArrowRules {
  private static final String DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}";
  private static final String HOUR = "([01][0-9]|2[0-3])";
  private static final String CLOCK =
      "[T ]" + HOUR + "(:[0-5][0-9](:[0-5][0-9](\\.[0-9]{1,9})?)?)?";

  private ArrowRules() {}

  static List<Criterion> tests(Lexicon words) {
    String number = words.decimal() + "([eE][+-]?[0-9]+)?|(?i:[+-]?(inf(inity)?|nan))";
    return List.of(
        Criterion.of(
                Plain.INTEGER,
                cell ->
                    integer(
                        Criterion.trimmed(
                            words.types().groupingMark() == null ? cell : words.ungrouped(cell))))
            .takingPlain(),
        words.logical("T TRUE true", "F FALSE false", cell -> cell),
        Criterion.of(
                Plain.DATE,
                cell ->
                    Sql.onlyIf(
                        Sql.matches(Criterion.trimmed(cell), DAY), Cell.text(cell).as(Plain.DATE)))
            .takingPlain(),
        Criterion.of(Plain.TIME, HOUR + ":[0-5][0-9](:[0-5][0-9])?", Lexicon::time),
        timestamp(DAY + "(" + CLOCK + ")?"),
        timestamp(DAY + CLOCK + "(Z|[+-]" + HOUR + "(:?[0-5][0-9])?)"),
        words.quickly(
            Criterion.of(
                Plain.NUMERIC,
                words.types().groupingMark() == null ? number : number + "|" + words.grouped(),
                cell -> Lexicon.number(words.plainNumber(cell)))));
  }

  /** Those with a zone and those without are not of one type. */
  private static Criterion timestamp(String regex) {
    return new Criterion(
        Plain.DATETIME,
        cell -> Sql.matches(cell, regex).and("try_cast(left({0}, 10) as date) is not null", cell),
        Lexicon::moment,
        null);
  }

  private static Field<?> integer(Field<?> text) {
    return Sql.onlyIf(
        Sql.matches(text, "-?[0-9]+|0[xX][0-9a-fA-F]+"), expr("try_cast({0} as bigint)", text));
  }
}
