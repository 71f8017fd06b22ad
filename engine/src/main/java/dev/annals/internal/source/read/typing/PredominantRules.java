package dev.annals.internal.source.read.typing;

import static java.util.Comparator.comparing;

import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.CellType;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jooq.Field;

/** Each cell has its own type, and the column takes the commonest. */
final class PredominantRules implements TypingRules {
  static final long ROWS = 1000;

  private final TypingTest logical;
  private final TypingTest numeric;

  /** Tests that only choose the class of the cells that the source typed as dates. */
  private final List<TypingTest> moments =
      Stream.of(PlainClass.DATE, PlainClass.DATETIME, PlainClass.TIME)
          .map(plain -> TypingTest.of(plain, cell -> StoredCell.text(cell).as(plain)))
          .toList();

  PredominantRules(CellPatterns patterns) {
    logical = patterns.logical("true", "false", TypingTest::trimmed);
    String number =
        patterns.decimal()
            + "([eE][+-]?[0-9]+)?"
            + (!patterns.settings.has(ReadSetting.GROUPING_MARK) ? "" : "|" + patterns.grouped());
    // The zeros of 007 stay in the Parquet, and the register reads it as 7.
    UnaryOperator<Field<?>> value =
        cell ->
            SqlFragments.onlyIf(
                SqlFragments.matches(cell, "[+-]?0[0-9].*").not(),
                patterns.mayHaveCommas
                    ? CellPatterns.numberWithComma(cell)
                    : StoredCell.text(patterns.plainNumber(cell)).as(PlainClass.NUMERIC));
    numeric =
        patterns.quickly(
            patterns.mayHaveCommas
                ? TypingTest.of(PlainClass.NUMERIC, number + "|[+-]?[0-9]*,[0-9]+", value)
                    .unless("[+-]?[1-9][0-9]{0,2},[0-9]{3}")
                : TypingTest.of(PlainClass.NUMERIC, number, value));
  }

  @Override
  public List<TypingTest> tests() {
    return tests(true);
  }

  List<TypingTest> tests(boolean hasDates) {
    return Stream.concat(Stream.of(logical, numeric), hasDates ? moments.stream() : Stream.empty())
        .toList();
  }

  @Override
  public Verdict decide(TestResults results) {
    return switch (CellType.commonest(cells(results))) {
      case LOGICAL -> new Verdict(logical, null);
      case NUMERIC -> new Verdict(numeric, null);
      case DATE -> new Verdict(Collections.max(moments, comparing(results::taken)), null);
      case TEXT -> Verdict.TEXT;
    };
  }

  /** How many cells there are of each type. */
  Map<String, Long> cells(TestResults results) {
    long truths = results.taken(logical);
    long numbers = results.takenFirstBy(numeric);
    return Map.of(
        CellType.LOGICAL.text(),
        truths,
        CellType.NUMERIC.text(),
        numbers,
        CellType.DATE.text(),
        results.dates(),
        CellType.TEXT.text(),
        results.present() - truths - numbers - results.dates());
  }
}
