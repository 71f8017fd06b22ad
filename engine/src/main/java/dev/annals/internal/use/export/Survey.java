package dev.annals.internal.use.export;

import dev.annals.internal.base.message.Report;
import dev.annals.internal.base.message.Words;
import dev.annals.internal.base.parquet.Bands;
import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.classes.StoredType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * One look at every cell, for a format that must know its columns before its first row. A column
 * that the format would change becomes text, and the report says so.
 */
record Survey(long rows, List<Survey.Seen> columns) {
  /** The time that DuckDB takes to plan a query grows with the square of its aggregates. */
  private static final int COLUMNS_PER_SCAN = 100;

  /**
   * A column as it will be written. For a text, the range is that of its length in bytes.
   *
   * @param isWhole whether no value has a fraction
   */
  record Seen(Column column, Cells cells, double min, double max, boolean isWhole) {
    Kind kind() {
      return cells.kind();
    }

    double magnitude() {
      return Math.max(Math.abs(min), Math.abs(max));
    }
  }

  private record Measured(Seen seen, long rows, long needText, long changed, long empty) {}

  static Survey of(Dataset all, Limits limits, Report report) {
    List<Measured> first = measure(all, column -> new Cells(Kind.of(column.type()), limits));
    List<Column> unfit =
        first.stream().filter(one -> one.needText() > 0).map(one -> one.seen().column()).toList();
    Iterator<Measured> asText =
        measure(all.with(unfit), column -> new Cells(Kind.TEXT, limits)).iterator();

    first.forEach(one -> tell(one, report));
    List<String> withEmpty =
        first.stream()
            .filter(one -> one.empty() > 0)
            .map(one -> one.seen().column().name())
            .toList();
    if (!withEmpty.isEmpty()) {
      report.warn(
          limits.program()
              + " does not tell an empty text from a missing value. There are some in "
              + Words.some(withEmpty));
    }

    List<Seen> columns = new ArrayList<>();
    first.forEach(one -> columns.add((one.needText() > 0 ? asText.next() : one).seen()));
    return new Survey(first.get(0).rows(), columns);
  }

  /** The values of rows of the dataset that was surveyed, each a double or a text. */
  QueryPart values(Dataset some) {
    return some.select(
        IntStream.range(0, columns.size())
            .mapToObj(i -> columns.get(i).cells().value(some.columns().get(i)))
            .toList());
  }

  private static void tell(Measured one, Report report) {
    Column column = one.seen().column();
    Cells cells = one.seen().cells();
    if (one.needText() > 0) {
      report.warn(
          column.name()
              + " is written as text: it has "
              + Words.count(one.needText(), "cell")
              + " with "
              + cells.whyText());
    } else if (one.changed() > 0) {
      report.warn(
          column.name()
              + " has "
              + Words.count(one.changed(), "cell")
              + " with "
              + cells.whyChanged());
    }
    if (cells.kind() == Kind.TEXT && !column.isText()) {
      report.warn(
          column.name()
              + " is written as text: "
              + cells.limits().program()
              + " has no type like "
              + column.type().name());
    } else if (column.type().family() == StoredType.Family.TIMESTAMP_TZ) {
      report.note(
          column.name() + " is written at UTC: " + cells.limits().program() + " has no time zones");
    }
  }

  private static List<Measured> measure(Dataset rows, Function<Column, Cells> cells) {
    List<Measured> all = new ArrayList<>();
    Bands.of(rows.columns(), COLUMNS_PER_SCAN)
        .forEach(band -> all.addAll(scan(rows.with(band), cells)));
    return all;
  }

  private static List<Measured> scan(Dataset rows, Function<Column, Cells> cells) {
    List<Field<?>> measures = new ArrayList<>(List.of(DSL.count()));
    rows.columns().forEach(column -> measures.addAll(measures(column, cells.apply(column))));
    return rows.session()
        .list(rows.select(measures), row -> read(row, rows.columns(), cells))
        .get(0);
  }

  private static List<Field<?>> measures(Column column, Cells cells) {
    boolean isText = cells.kind() == Kind.TEXT;
    Field<?> size = isText ? Sql.expr("strlen({0})", cells.value(column)) : cells.value(column);
    return List.of(
        DSL.min(size),
        DSL.max(size),
        count(
            cells.kind() == Kind.NUMBER
                ? DSL.condition("{0} <> trunc({0})", size)
                : DSL.falseCondition()),
        count(cells.needsText(column)),
        count(cells.isChanged(column)),
        count(isText ? DSL.condition("{0} = ''", column.text()) : DSL.falseCondition()));
  }

  private static Field<?> count(Condition holds) {
    return holds.equals(DSL.falseCondition())
        ? DSL.inline(0)
        : DSL.count(Sql.onlyIf(holds, DSL.inline(1)));
  }

  private static List<Measured> read(
      ResultSet row, List<Column> columns, Function<Column, Cells> cells) throws SQLException {
    List<Measured> all = new ArrayList<>();
    int at = 2;
    for (Column column : columns) {
      Seen seen =
          new Seen(
              column,
              cells.apply(column),
              row.getDouble(at++),
              row.getDouble(at++),
              row.getLong(at++) == 0);
      all.add(
          new Measured(
              seen, row.getLong(1), row.getLong(at++), row.getLong(at++), row.getLong(at++)));
    }
    return all;
  }
}
