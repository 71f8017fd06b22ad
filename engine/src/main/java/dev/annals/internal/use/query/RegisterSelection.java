package dev.annals.internal.use.query;

import dev.annals.AnnalsException;
import dev.annals.Cohort;
import dev.annals.ExportOptions;
import dev.annals.Selection;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.use.check.FailingRows;
import dev.annals.internal.use.export.RegisterExport;
import dev.annals.internal.use.export.YearFilter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.impl.DSL;

/**
 * A selection from an open register.
 *
 * @param filters what the rows must meet beside their years and the cohorts
 */
record RegisterSelection(
    OpenRegister register,
    List<Field<?>> fields,
    YearFilter inYears,
    List<Filter> filters,
    List<Cohort> cohorts)
    implements Selection {

  /** A condition, and how a codebook says it. */
  record Filter(Condition condition, String described) {}

  @Override
  public Selection years(int first, int last) {
    return years(YearSet.between(first, last).text());
  }

  @Override
  public Selection years(String which) {
    YearSet years =
        YearSet.parse(which)
            .orElseThrow(() -> new IllegalArgumentException(MistakeList.notYears(which)));
    if (!register.hasYear() && !years.equals(YearSet.ALL)) {
      throw new AnnalsException(register.name() + " has no column year, so no years can be chosen");
    }
    return new RegisterSelection(register, fields, inYears.and(years), filters, cohorts);
  }

  @Override
  public Selection in(Cohort cohort) {
    return new RegisterSelection(register, fields, inYears, filters, plus(cohorts, cohort));
  }

  @Override
  public Selection where(Condition condition) {
    return where(register, new Filter(condition, "where " + SqlFragments.render(condition)));
  }

  @Override
  public Selection where(String sql) {
    // The line end closes a comment that the text may end in.
    return where(register, new Filter(DSL.condition(DSL.raw(sql + "\n")), "where " + sql));
  }

  @Override
  public Selection failing(String check) {
    FailingRows failing = register.failing(check);
    return where(
        register.deriving(failing.derivations()),
        new Filter(failing.condition(), "that fail the check " + check));
  }

  @Override
  public long count() {
    try (SelectedRows rows = SelectedRows.open(this, null)) {
      return rows.session()
          .number(
              "select count(*) from {0} where {1}",
              register.table(), inYears.condition().and(rows.unordered()));
    }
  }

  @Override
  public Stream<Record> stream() {
    SelectedRows rows = SelectedRows.open(this, null);
    return register.stream(
        rows.session(),
        DSL.select(fields)
            .from("{0}", rows.filter().rowsOf(register.table(), inYears.condition())));
  }

  @Override
  public Exported export(Path path, ExportOptions options) {
    OpenDefinition definition = register.definition();
    if (definition != null && options.invalid()) {
      throw new AnnalsException(
          register.name()
              + " is a defined table, which has no invalid cells of its own. Export those of "
              + Phrases.some(definition.registers().keySet()));
    }
    List<String> columns = fields.stream().map(Field::getName).distinct().toList();
    try (SelectedRows rows = SelectedRows.open(this, path)) {
      if (definition != null) {
        definition.invalidCellsIn(columns).ifPresent(rows.summary()::tell);
        if (!register.hasYear()) {
          rows.makeUndated(definition.table());
        }
      }
      return new RegisterExport(
              rows.session(),
              register.described(),
              columns,
              inYears,
              rows.filter(),
              options,
              definition == null ? null : definition.origin())
          .to(path, rows.summary());
    }
  }

  private Selection where(OpenRegister from, Filter filter) {
    return new RegisterSelection(from, fields, inYears, plus(filters, filter), cohorts);
  }

  private static <T> List<T> plus(List<T> list, T more) {
    return Stream.concat(list.stream(), Stream.of(more)).toList();
  }
}
