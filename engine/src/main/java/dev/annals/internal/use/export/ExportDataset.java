package dev.annals.internal.use.export;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.dictionary.Part;
import java.util.List;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The rows and columns of an export, in their order.
 *
 * @param bytesPerRow about how large a row is where it is stored, or 0 if that is not known
 * @param sections the conditions by which the rows can be copied in turn. See {@link YearSections}.
 */
record ExportDataset(
    DuckDbSession session,
    List<ExportColumn> columns,
    QueryPart from,
    Condition where,
    RowFilter filter,
    long bytesPerRow,
    List<Condition> sections) {

  ExportDataset(
      DuckDbSession session, List<ExportColumn> columns, QueryPart from, Condition where) {
    this(session, columns, from, where, RowFilter.NONE, 0, List.of());
  }

  ExportDataset weighing(long bytes) {
    return new ExportDataset(session, columns, from, where, filter, bytes, sections);
  }

  ExportDataset filtered(RowFilter by) {
    return new ExportDataset(session, columns, from, where, by, bytesPerRow, sections);
  }

  ExportDataset where(Condition more) {
    return new ExportDataset(
        session, columns, from, where.and(more), filter, bytesPerRow, sections);
  }

  ExportDataset inSections(List<Condition> conditions) {
    return new ExportDataset(session, columns, from, where, filter, bytesPerRow, conditions);
  }

  /** The rows of one year, which lie in one section if there are any. */
  ExportDataset ofYear(@Nullable Integer year) {
    Field<Object> column = SqlFragments.column(Part.YEAR);
    Condition isOfYear = year == null ? column.isNull() : column.eq(DSL.inline(year));
    return where(isOfYear).inSections(sections.isEmpty() ? sections : List.of(isOfYear));
  }

  ExportDataset with(List<ExportColumn> others) {
    return new ExportDataset(session, others, from, where, filter, bytesPerRow, sections);
  }

  /** The rows, with the columns under their names. */
  QueryPart select() {
    return select(ExportColumn::value);
  }

  QueryPart select(Function<ExportColumn, Field<?>> value) {
    return select(columns.stream().map(c -> value.apply(c).as(DSL.name(c.name()))).toList());
  }

  QueryPart select(List<? extends Field<?>> fields) {
    return DSL.sql(
        "select {0} from {1}", SqlFragments.selectList(fields), filter.rowsOf(from, where));
  }

  long count() {
    return session.number("{0}", select(List.of(DSL.count())));
  }

  /** The number of rows that have no value in any column. */
  long blankRows() {
    return where(DSL.and(columns.stream().map(c -> c.value().isNull()).toList())).count();
  }

  /** Refuses more columns than a file holds. {@code noun} is the format's word for a column. */
  void requireColumns(int most, String file, String noun) {
    if (columns.size() > most) {
      throw new UnreadableSource(
          "%s holds %s, and there are %s. Export some of them with --columns"
              .formatted(file, Phrases.count(most, noun), Phrases.number(columns.size())));
    }
  }

  /** The years that have rows, if these are rows of a register. Null stands for no year. */
  List<@Nullable Integer> years() {
    return session.<@Nullable Integer>list(
        DSL.sql(
            "select distinct * from ({0}) order by 1",
            select(List.of(SqlFragments.column(Part.YEAR)))),
        row -> (Integer) row.getObject(1));
  }
}
