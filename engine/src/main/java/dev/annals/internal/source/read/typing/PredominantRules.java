package dev.annals.internal.source.read.typing;

import static java.util.Comparator.comparing;

import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.classes.Cell;
import dev.annals.internal.sql.classes.CellType;
import dev.annals.internal.sql.classes.Plain;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jooq.Field;

/** Each cell has its own type, and the column takes the commonest. */
final class PredominantRules implements Rules {
  static final long ROWS = 1000;

  private final Criterion logical;
  private final Criterion numeric;

  /** These only tell which class the cells that the source typed as dates have. */
  private final List<Criterion> moments =
      Stream.of(Plain.DATE, Plain.DATETIME, Plain.TIME)
          .map(plain -> Criterion.of(plain, cell -> Cell.text(cell).as(plain)))
          .toList();

  PredominantRules(Lexicon words) {
    logical = words.logical("true", "false", Criterion::trimmed);
    String number =
        words.decimal()
            + "([eE][+-]?[0-9]+)?"
            + (words.types().groupingMark() == null ? "" : "|" + words.grouped());
    // The zeros of 007 stay in the Parquet, and the register reads it as 7.
    UnaryOperator<Field<?>> value =
        cell ->
            Sql.onlyIf(
                Sql.matches(cell, "[+-]?0[0-9].*").not(),
                words.mayHaveCommas
                    ? Lexicon.numberWithComma(cell)
                    : Cell.text(words.plainNumber(cell)).as(Plain.NUMERIC));
    numeric =
        words.quickly(
            words.mayHaveCommas
                ? Criterion.of(Plain.NUMERIC, number + "|[+-]?[0-9]*,[0-9]+", value)
                    .unless("[+-]?[1-9][0-9]{0,2},[0-9]{3}")
                : Criterion.of(Plain.NUMERIC, number, value));
  }

  @Override
  public List<Criterion> tests() {
    return tests(true);
  }

  List<Criterion> tests(boolean hasDates) {
    return Stream.concat(Stream.of(logical, numeric), hasDates ? moments.stream() : Stream.empty())
        .toList();
  }

  @Override
  public Verdict decide(Tally tally) {
    return switch (CellType.commonest(cells(tally))) {
      case LOGICAL -> new Verdict(logical, null);
      case NUMERIC -> new Verdict(numeric, null);
      case DATE -> new Verdict(Collections.max(moments, comparing(tally::taken)), null);
      case TEXT -> Verdict.TEXT;
    };
  }

  /** How many cells there are of each type. */
  Map<String, Long> cells(Tally tally) {
    long truths = tally.taken(logical);
    long numbers = tally.takenFirstBy(numeric);
    return Map.of(
        CellType.LOGICAL.text(),
        truths,
        CellType.NUMERIC.text(),
        numbers,
        CellType.DATE.text(),
        tally.dates(),
        CellType.TEXT.text(),
        tally.present() - truths - numbers - tally.dates());
  }
}
