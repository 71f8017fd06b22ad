package dev.annals.internal.use.query;

import dev.annals.ExportOptions;
import dev.annals.Selection;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.MistakeList;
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
import org.jooq.Select;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * A selection from an open register.
 *
 * @param filter what the rows must meet beside their years, if anything
 */
record RegisterSelection(
    OpenRegister register, List<Field<?>> fields, YearFilter inYears, @Nullable Condition filter)
    implements Selection {

  @Override
  public Selection years(int first, int last) {
    return years(YearSet.between(first, last).text());
  }

  @Override
  public Selection years(String which) {
    YearSet years =
        YearSet.parse(which)
            .orElseThrow(() -> new IllegalArgumentException(MistakeList.notYears(which)));
    return new RegisterSelection(register, fields, inYears.and(years), filter);
  }

  @Override
  public Selection where(Condition condition) {
    return new RegisterSelection(
        register, fields, inYears, filter == null ? condition : filter.and(condition));
  }

  @Override
  public Selection where(String sql) {
    // The line end closes a comment that the text may end in.
    return where(DSL.condition(DSL.raw(sql + "\n")));
  }

  @Override
  public Selection failing(String check) {
    FailingRows failing = register.failing(check);
    return new RegisterSelection(register.deriving(failing.derivations()), fields, inYears, filter)
        .where(failing.condition());
  }

  @Override
  public long count() {
    try (DuckDbSession session = register.connect()) {
      return session.number("{0}", select(List.of(DSL.count())));
    }
  }

  @Override
  public Stream<Record> stream() {
    return register.stream(select(fields));
  }

  @Override
  public Exported export(Path path, ExportOptions options) {
    try (DuckDbSession session = register.connect()) {
      return new RegisterExport(
              session,
              register.described(),
              fields.stream().map(Field::getName).distinct().toList(),
              inYears,
              filter,
              options)
          .to(path);
    }
  }

  private Select<Record> select(List<? extends Field<?>> columns) {
    return DSL.select(columns)
        .from(register.table())
        .where(inYears.condition(), filter == null ? DSL.noCondition() : filter);
  }
}
