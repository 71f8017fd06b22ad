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

  private final CellMatcher logical;
  private final CellMatcher numeric;

  /** Matchers that only choose the class of the cells that the source typed as dates. */
  private final List<CellMatcher> moments =
      Stream.of(PlainClass.DATE, PlainClass.DATETIME, PlainClass.TIME)
          .map(plain -> CellMatcher.of(plain, cell -> StoredCell.text(cell).as(plain)))
          .toList();

  PredominantRules(CellPatterns patterns) {
    logical = patterns.logical("true", "false", CellMatcher::trimmed);
    String number =
        patterns.decimal()
            + "([eE][+-]?[0-9]+)?"
            + (patterns.settings.has(ReadSetting.GROUPING_MARK) ? "|" + patterns.grouped() : "");
    // The zeros of 007 stay in the Parquet, and the register reads it as 7.
    UnaryOperator<Field<?>> value =
        cell ->
            SqlFragments.onlyIf(
                SqlFragments.matches(cell, "[+-]?0[0-9].*").not(),
                patterns.mayHaveCommas
                    ? CellPatterns.numberWithComma(cell)
                    : StoredCell.text(patterns.plainNumber(cell)).as(PlainClass.NUMERIC));
    numeric =
        patterns.withShortCut(
            patterns.mayHaveCommas
                ? CellMatcher.of(PlainClass.NUMERIC, number + "|[+-]?[0-9]*,[0-9]+", value)
                    .unless("[+-]?[1-9][0-9]{0,2},[0-9]{3}")
                : CellMatcher.of(PlainClass.NUMERIC, number, value));
  }

  @Override
  public List<CellMatcher> matchers() {
    return matchers(true);
  }

  List<CellMatcher> matchers(boolean hasDates) {
    return Stream.concat(Stream.of(logical, numeric), hasDates ? moments.stream() : Stream.empty())
        .toList();
  }

  @Override
  public Verdict decide(MatchResults results) {
    return switch (CellType.commonest(cells(results))) {
      case LOGICAL -> Verdict.of(logical);
      case NUMERIC -> Verdict.of(numeric);
      case DATE -> Verdict.of(Collections.max(moments, comparing(results::taken)));
      case TEXT -> Verdict.TEXT;
    };
  }

  /** How many cells there are of each type. */
  Map<String, Long> cells(MatchResults results) {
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
