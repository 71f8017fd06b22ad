package dev.annals.internal.use.export;

import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * Scans every cell, for a format that must know its columns before its first row. A column that the
 * format would change becomes text, and a warning says so.
 */
record ExportSurvey(long rows, List<SurveyedColumn> columns) {
  /** The time that DuckDB takes to plan a query grows with the square of its aggregates. */
  private static final int COLUMNS_PER_SCAN = 100;

  /** {@code changed} has a count for each of the encoding's changes. */
  private record ColumnCounts(
      SurveyedColumn seen, long rows, long needText, long empty, List<Long> changed) {}

  static ExportSurvey of(ExportDataset all, FormatLimits limits, SummaryBuilder summary) {
    List<ColumnCounts> first =
        measure(all, column -> new CellEncoding(ExportCellKind.of(column.type()), limits));
    List<ExportColumn> unfit =
        first.stream().filter(one -> one.needText() > 0).map(one -> one.seen().column()).toList();
    Iterator<ColumnCounts> asText =
        measure(all.with(unfit), column -> new CellEncoding(ExportCellKind.TEXT, limits))
            .iterator();

    first.forEach(one -> tell(one, summary));
    List<String> withEmpty =
        first.stream()
            .filter(one -> one.empty() > 0)
            .map(one -> one.seen().column().name())
            .toList();
    if (!withEmpty.isEmpty()) {
      summary.tell(
          warning(
              "empty-text-lost",
              limits.program()
                  + " does not tell an empty text from a missing value. There are some in "
                  + Phrases.some(withEmpty)));
    }

    List<SurveyedColumn> columns = new ArrayList<>();
    first.forEach(one -> columns.add((one.needText() > 0 ? asText.next() : one).seen()));
    return new ExportSurvey(first.get(0).rows(), columns);
  }

  /** Describes each column, given the name that it gets under a program's rules. */
  <T> List<T> variables(
      NamingRules rules, SummaryBuilder summary, BiFunction<SurveyedColumn, String, T> describe) {
    List<String> names =
        rules.names(columns.stream().map(SurveyedColumn::column).toList(), summary);
    return IntStream.range(0, names.size())
        .mapToObj(i -> describe.apply(columns.get(i), names.get(i)))
        .toList();
  }

  /** The values of rows of the dataset that was surveyed, each a double or a text. */
  QueryPart values(ExportDataset some) {
    return some.select(
        IntStream.range(0, columns.size())
            .mapToObj(i -> columns.get(i).cells().value(some.columns().get(i)))
            .toList());
  }

  private static void tell(ColumnCounts one, SummaryBuilder summary) {
    ExportColumn column = one.seen().column();
    CellEncoding cells = one.seen().cells();
    String name = column.name();
    String program = cells.limits().program();
    if (one.needText() > 0) {
      String why = Phrases.count(one.needText(), "cell") + " with " + cells.whyText(column);
      summary.tell(warning("written-as-text", name, " is written as text: it has ", why));
    } else {
      tellChanges(one, summary);
    }
    if (cells.kind() == ExportCellKind.TEXT && !column.isText()) {
      String why = program + " has no type like " + column.type().name();
      summary.tell(warning("written-as-text", name, " is written as text: ", why));
    } else if (column.type().family() == StoredType.Family.TIMESTAMP_TZ) {
      summary.tell(
          note("written-at-utc", name, " is written at UTC: ", program, " has no time zones"));
    }
  }

  private static void tellChanges(ColumnCounts one, SummaryBuilder summary) {
    ExportColumn column = one.seen().column();
    Iterator<Long> counts = one.changed().iterator();
    for (CellEncoding.Change change : one.seen().cells().changes(column)) {
      long count = counts.next();
      if (count > 0) {
        String why = Phrases.count(count, "cell") + " with " + change.why();
        summary.tell(warning("cells-changed", column.name(), " has ", why));
      }
    }
  }

  private static List<ColumnCounts> measure(
      ExportDataset rows, Function<ExportColumn, CellEncoding> cells) {
    List<ColumnCounts> all = new ArrayList<>();
    ColumnBands.of(rows.columns(), COLUMNS_PER_SCAN)
        .forEach(band -> all.addAll(scan(rows.with(band), cells)));
    return all;
  }

  private static List<ColumnCounts> scan(
      ExportDataset rows, Function<ExportColumn, CellEncoding> cells) {
    List<Field<?>> measures = new ArrayList<>(List.of(DSL.count()));
    rows.columns().forEach(column -> measures.addAll(measures(column, cells.apply(column))));
    return rows.session()
        .list(rows.select(measures), row -> read(row, rows.columns(), cells))
        .get(0);
  }

  private static List<Field<?>> measures(ExportColumn column, CellEncoding cells) {
    boolean isText = cells.kind() == ExportCellKind.TEXT;
    Field<?> size =
        isText ? SqlFragments.expr("strlen({0})", cells.value(column)) : cells.value(column);
    List<Field<?>> measures =
        new ArrayList<>(
            List.of(
                DSL.min(size),
                DSL.max(size),
                count(
                    cells.kind() == ExportCellKind.NUMBER
                        ? DSL.condition("{0} <> trunc({0})", size)
                        : DSL.falseCondition()),
                count(
                    isText
                        ? DSL.condition("strlen({0}) <> length({0})", column.text())
                        : DSL.falseCondition()),
                count(cells.needsText(column)),
                count(isText ? DSL.condition("{0} = ''", column.text()) : DSL.falseCondition())));
    cells.changes(column).forEach(change -> measures.add(count(change.holds())));
    return measures;
  }

  /** Counts the rows that meet a condition, with no work for one that is plainly false. */
  static Field<?> count(Condition holds) {
    return holds.equals(DSL.falseCondition())
        ? DSL.inline(0)
        : DSL.count(SqlFragments.onlyIf(holds, DSL.inline(1)));
  }

  private static List<ColumnCounts> read(
      ResultSet row, List<ExportColumn> columns, Function<ExportColumn, CellEncoding> cells)
      throws SQLException {
    List<ColumnCounts> all = new ArrayList<>();
    int at = 2;
    for (ExportColumn column : columns) {
      SurveyedColumn seen =
          new SurveyedColumn(
              column,
              cells.apply(column),
              row.getDouble(at++),
              row.getDouble(at++),
              row.getLong(at++) == 0,
              row.getLong(at++) == 0);
      long needText = row.getLong(at++);
      long empty = row.getLong(at++);
      List<Long> changed = new ArrayList<>();
      for (int left = seen.cells().changes(column).size(); left > 0; left--) {
        changed.add(row.getLong(at++));
      }
      all.add(new ColumnCounts(seen, row.getLong(1), needText, empty, changed));
    }
    return all;
  }
}
