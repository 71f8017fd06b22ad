package dev.annals.internal.use.export;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredType;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** How a column's values become doubles or text, and which of them a program would change. */
record CellEncoding(ExportCellKind kind, FormatLimits limits) {
  private static final int DIGITS_OF_DOUBLE = 15;

  /**
   * A way in which cells are changed in writing.
   *
   * @param why the end of "it has 3 cells with …"
   */
  record Change(Condition holds, String why) {}

  /** A double or a text; NULL where the program cannot hold the value. */
  Field<?> value(ExportColumn column) {
    Field<?> value = column.value();
    return switch (kind) {
      case LOGICAL -> StoredType.DOUBLE.cast(value);
      case NUMBER -> number(column);
      case DATE ->
          SqlFragments.onlyIf(isInCalendar(value), SqlFragments.expr("epoch({0}) / 86400", value));
      case DATETIME -> {
        Field<?> moment = column.cell().as(PlainClass.DATETIME);
        yield SqlFragments.onlyIf(isInCalendar(moment), millis(moment));
      }
      case TIME -> millis(value);
      case TEXT ->
          limits.text() == FormatLimits.TextStorage.WHOLE
              ? column.text()
              : SqlFragments.expr("replace({0}, chr(0), chr(65533))", column.text());
    };
  }

  /** Whether the value would be changed, so that its column must be text. */
  Condition needsText(ExportColumn column) {
    if (kind == ExportCellKind.TEXT || (isFloating(column) && !limits.numbers().isNarrow())) {
      return DSL.falseCondition();
    }
    Condition hasValue =
        isFloating(column)
            ? DSL.condition("isfinite({0})", column.value())
            : column.value().isNotNull();
    return hasValue.and(value(column).isNull());
  }

  /** Why the column must be text, as the end of "it has 3 cells with …". */
  String whyText(ExportColumn column) {
    return switch (kind) {
      case NUMBER ->
          isFloating(column)
              ? "a number too large or too near zero for " + limits.program()
              : "more digits than " + limits.program() + "'s numbers hold";
      case DATE -> "a day outside " + calendar();
      case DATETIME -> "a fraction of a millisecond, or a day outside " + calendar();
      default -> "a fraction of a millisecond";
    };
  }

  /** The ways in which values are changed although the column keeps its kind. */
  List<Change> changes(ExportColumn column) {
    String program = limits.program();
    List<Change> changes = new ArrayList<>();
    if (kind == ExportCellKind.NUMBER && isFloating(column)) {
      changes.add(
          new Change(
              column.value().isNotNull().and(value(column).isNull()),
              "NaN, an infinity or a number too large for "
                  + program
                  + ". These are written as missing"));
    }
    if (kind == ExportCellKind.TEXT && limits.text() != FormatLimits.TextStorage.WHOLE) {
      changes.add(
          new Change(
              DSL.condition("contains({0}, chr(0))", column.text()),
              "the character NUL, which would end a text in "
                  + program
                  + ". It is written as U+FFFD"));
    }
    if (kind == ExportCellKind.TEXT && limits.text() == FormatLimits.TextStorage.PADDED) {
      changes.add(
          new Change(
              DSL.condition("ends_with({0}, ' ')", column.text()),
              "blanks at the end, which "
                  + program
                  + " does not tell from its padding. They are lost"));
    }
    return changes;
  }

  private Field<?> number(ExportColumn column) {
    Field<?> value = column.value();
    if (isFloating(column)) {
      Field<?> number = StoredType.DOUBLE.cast(value);
      return SqlFragments.onlyIf(
          DSL.condition(
              "({0} = 0 or abs({0}) between {1}::double and {2}::double)",
              number,
              DSL.inline(Double.toString(limits.numbers().smallest())),
              DSL.inline(Double.toString(limits.numbers().largest()))),
          number);
    }
    Field<Long> largest = DSL.inline(limits.numbers().largestExact());
    if (column.type().family() != StoredType.Family.DECIMAL) {
      return SqlFragments.onlyIf(
          DSL.condition("{0} between -{1} and {1}", value, largest), StoredType.DOUBLE.cast(value));
    }
    // Through its text, since DuckDB's own cast can miss the nearest double.
    Field<?> number = StoredType.DOUBLE.cast(column.text());
    return SqlFragments.onlyIf(
        DSL.condition(
            "abs({0}) < {1} and ({2} = trunc({2}) or length(trim(replace({3}, '.', ''), '-0')) <="
                + " {4})",
            number, largest, value, column.text(), DSL.inline(DIGITS_OF_DOUBLE)),
        number);
  }

  private static boolean isFloating(ExportColumn column) {
    StoredType.Family family = column.type().family();
    return family == StoredType.Family.FLOAT || family == StoredType.Family.DOUBLE;
  }

  private static Field<?> millis(Field<?> moment) {
    return SqlFragments.expr(
        "case when epoch_us({0}) % 1000 = 0 then cast(epoch_ms({0}) as double) end", moment);
  }

  private Condition isInCalendar(Field<?> moment) {
    return DSL.condition(
        "{0} >= {1}::date and {0} < {2}::date + 1",
        moment, DSL.inline(limits.firstDay().toString()), DSL.inline(limits.lastDay().toString()));
  }

  private String calendar() {
    return limits.program() + "'s calendar, " + limits.firstDay() + " to " + limits.lastDay();
  }
}
