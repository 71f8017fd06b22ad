package dev.annals.internal.source.read.typing;

import static dev.annals.internal.base.message.UserNotice.warning;
import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.CellSpelling;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.ReadAsClass;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** One column of a source, and what typing has found out about it so far. */
final class TypedColumn {
  /** Its place among the source's columns, from 0. */
  final int index;

  final SourceColumn raw;

  /** Whether the rules decide its class. Otherwise the user or the source has. */
  final boolean inferred;

  /** Null while no value has been seen. */
  TypingRules.@Nullable Verdict verdict;

  /** Its first cells, under the safe rules. */
  @Nullable ColumnSample sample;

  /** What the matchers found in its first rows, if it is inferred. */
  @Nullable MatchResults firstRows;

  /** What the matchers found in all its rows, once they have been surveyed. */
  @Nullable MatchResults allRows;

  /** Its cell, where that can be read by its spelling alone, with no check for missing values. */
  @Nullable Field<?> bareCell;

  /** How a decoder gives its cells. Any that are not text it has checked. */
  ColumnStorage decoded = ColumnStorage.TEXT;

  /** The spelling in which a decoder may read it, if the source's layout declared its class. */
  @Nullable CellSpelling declaredSpelling;

  boolean factor;

  /** How many cells it has of each type, under the rule of the commonest type. */
  @Nullable Map<String, Long> cellsByType;

  TypedColumn(int index, SourceColumn raw, TypingRules.@Nullable Verdict given) {
    this.index = index;
    this.raw = raw;
    this.inferred = given == null;
    this.verdict = given;
  }

  /** The matcher that reads its cells, or null if they stay as they are. */
  @Nullable CellMatcher matcher() {
    return verdict == null ? null : verdict.matcher();
  }

  @Nullable CellSpelling spelling() {
    CellMatcher matcher = matcher();
    return matcher == null ? null : matcher.spelling();
  }

  /** The number of surveyed cells that have no value in its class. */
  long misfits() {
    CellMatcher matcher = matcher();
    return allRows == null || matcher == null ? 0 : allRows.misfits(matcher);
  }

  boolean isText() {
    return verdict != null && verdict.matcher() == null && raw.type().equals(StoredType.VARCHAR);
  }

  /** Whether cells that look like values stay text, because they could be read in two ways. */
  boolean isInDoubt() {
    return verdict != null && verdict.doubt() != null;
  }

  /** The column as it is stored. Before the survey, its value fails on a cell that does not fit. */
  SourceColumn typed(Function<Field<?>, Condition> isMissing) {
    CellMatcher matcher = matcher();
    if (verdict != null && matcher == null) {
      return readAs(raw, factor ? new Uniclass.Factor(List.of()) : raw.uniclass());
    }
    CellSpelling spelling = spelling();
    if (decoded != ColumnStorage.TEXT) {
      int at = raw.decodedAt();
      return raw.as(decoded.type(), decoded.value(RowSlice.column(at)))
          .decodedAt(at)
          .spelled(declaredSpelling == null ? spelling : null);
    }

    if (spelling != null && bareCell != null) {
      return raw.as(spelling.uniclass().type(), bySpelling(spelling, bareCell)).spelled(spelling);
    }
    Field<?> cell = ColumnScanner.text(raw);
    Condition present = DSL.not(isMissing.apply(cell));
    if (matcher == null) {
      return raw.as(StoredType.BOOLEAN, checked(StoredType.BOOLEAN.nothing(), present));
    }
    Field<?> value = SqlFragments.onlyIf(present, matcher.read(cell));
    Uniclass uniclass = matcher.uniclass();
    SourceColumn stored =
        misfits() == 0
            ? raw.as(uniclass.type(), checked(value, present)).spelled(spelling)
            : raw.as(
                StoredType.VARCHAR, SqlFragments.onlyIf(present, respelled(cell, value, uniclass)));
    return readAs(stored, uniclass);
  }

  Optional<UserNotice> storedAsTextWarning() {
    CellMatcher matcher = matcher();
    if (matcher != null && misfits() > 0) {
      return Optional.of(
          warning(
              "cells-do-not-fit",
              raw.called(index) + " is " + matcher.uniclass().text(),
              ", and is stored as text to keep the " + Phrases.count(misfits(), "cell"),
              " that would be lost or changed"));
    }
    return Optional.ofNullable(verdict)
        .map(TypingRules.Verdict::doubt)
        .or(() -> sample != null && isText() ? sample.whyText() : Optional.empty())
        .map(why -> warning("kept-as-text", raw.called(index), " is kept as text: ", why));
  }

  /** Takes the least SQL that is safe, since DuckDB plans and runs that the quickest. */
  private Field<?> bySpelling(CellSpelling spelling, Field<?> cell) {
    if (allRows != null) {
      return spelling.readKnown(cell);
    }

    Optional<Condition> plainly = spelling.isPlainly(cell);
    return plainly.isPresent() && requireNonNull(sample).isPlain()
        ? expr(
            "case when {0} then {1} when {2} <> '' then error('a misfit') end",
            plainly.get(), spelling.uniclass().type().cast(cell), cell)
        : checked(spelling.read(cell), StoredCell.text(cell).isPresent());
  }

  /** A value that fails where a cell holds something and has no value. */
  private static Field<?> checked(Field<?> value, Condition isPresent) {
    return expr(
        "coalesce({0}, case when {1} then error('the file changed while it was read') end)",
        value, isPresent);
  }

  /**
   * A register reads text by its class alone, so a cell that only the rules can read is rewritten.
   */
  private static Field<?> respelled(Field<?> cell, Field<?> value, Uniclass uniclass) {
    return expr(
        "case when {0} is distinct from {1} then coalesce({2}, {3}) else {3} end",
        value,
        StoredCell.text(cell).as(uniclass),
        new StoredCell(value, uniclass.type()).as(PlainClass.CHARACTER),
        cell);
  }

  /** Records the class beside the column, unless its stored type says all there is to say. */
  private SourceColumn readAs(SourceColumn column, Uniclass uniclass) {
    boolean hasCounts = cellsByType != null && !(uniclass instanceof Uniclass.Native);
    return hasCounts || !uniclass.equals(column.type().uniclass())
        ? column.intended(new ReadAsClass(uniclass.text(), cellsByType, 0))
        : column;
  }
}
