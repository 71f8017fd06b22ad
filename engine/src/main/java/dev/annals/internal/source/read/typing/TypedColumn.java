package dev.annals.internal.source.read.typing;

import static dev.annals.internal.sql.SqlFragments.expr;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.sql.SqlFragments;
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

/** A column of a source, as what is known of its cells makes it. */
final class TypedColumn {
  final int index;
  final SourceColumn raw;

  /** Whether the rules decide its class. Otherwise the user or the source has. */
  final boolean inferred;

  /** Null while no cell has been seen. */
  TypingRules.@Nullable Verdict verdict;

  /** Of all its rows, once they have been surveyed. */
  @Nullable TestResults tally;

  boolean factor;

  /** How many cells it has of each type, if the commonest type is to last. */
  @Nullable Map<String, Long> cells;

  TypedColumn(int index, SourceColumn raw, TypingRules.@Nullable Verdict given) {
    this.index = index;
    this.raw = raw;
    this.inferred = given == null;
    this.verdict = given;
  }

  @Nullable TypingTest test() {
    return verdict == null ? null : verdict.test();
  }

  long misfits() {
    TypingTest test = test();
    return tally == null || test == null ? 0 : tally.misfits(test);
  }

  boolean isText() {
    return verdict != null && verdict.test() == null && raw.type().equals(StoredType.VARCHAR);
  }

  /** Before the survey, its value fails on a cell that does not fit. */
  SourceColumn column(Function<Field<?>, Condition> isMissing) {
    Field<?> cell = ColumnScanner.text(raw);
    Condition present = DSL.not(isMissing.apply(cell));
    TypingTest test = test();
    if (verdict == null) {
      return raw.as(
          StoredType.BOOLEAN, SourceColumn.checked(StoredType.BOOLEAN.nothing(), present));
    }
    if (test == null) {
      return intended(raw, factor ? new Uniclass.Factor(List.of()) : raw.uniclass());
    }
    Field<?> value = SqlFragments.onlyIf(present, test.read(cell));
    Uniclass uniclass = test.uniclass();
    if (misfits() == 0) {
      return intended(
          raw.as(uniclass.type(), SourceColumn.checked(value, present)).spelled(test.spelling()),
          uniclass);
    }
    // The register reads the text by its class alone, so a cell that only the rules can read is
    // respelled.
    Field<?> respelled =
        expr(
            "case when {0} is distinct from {1} then coalesce({2}, {3}) else {3} end",
            value,
            StoredCell.text(cell).as(uniclass),
            new StoredCell(value, uniclass.type()).as(PlainClass.CHARACTER),
            cell);
    return intended(raw.as(StoredType.VARCHAR, SqlFragments.onlyIf(present, respelled)), uniclass);
  }

  Optional<String> warning() {
    TypingTest test = test();
    if (test != null && misfits() > 0) {
      return Optional.of(
          raw.called(index)
              + " is "
              + test.uniclass().text()
              + ", and is stored as text to keep the "
              + Phrases.count(misfits(), "cell")
              + " that would be lost or changed");
    }
    return Optional.ofNullable(verdict)
        .map(TypingRules.Verdict::doubt)
        .map(doubt -> raw.called(index) + " is kept as text: " + doubt);
  }

  private SourceColumn intended(SourceColumn column, Uniclass uniclass) {
    boolean lasts = cells != null && !(uniclass instanceof Uniclass.Native);
    return lasts || !uniclass.equals(column.type().uniclass())
        ? column.intended(new ReadAsClass(uniclass.text(), cells, 0))
        : column;
  }
}
