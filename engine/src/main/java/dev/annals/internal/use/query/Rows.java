package dev.annals.internal.use.query;

import dev.annals.ExportOptions;
import dev.annals.Selection;
import dev.annals.internal.base.duckdb.Session;
import dev.annals.internal.base.message.Mistakes;
import dev.annals.internal.sql.dictionary.Years;
import dev.annals.internal.use.export.Export;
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
record Rows(
    OpenRegister register, List<Field<?>> fields, Condition inYears, @Nullable Condition filter)
    implements Selection {

  @Override
  public Selection years(int first, int last) {
    return new Rows(register, fields, inYears.and(YearFilter.between(first, last)), filter);
  }

  @Override
  public Selection years(String which) {
    Years years =
        Years.parse(which)
            .orElseThrow(() -> new IllegalArgumentException(Mistakes.notYears(which)));
    return new Rows(register, fields, inYears.and(YearFilter.of(years)), filter);
  }

  @Override
  public Selection where(Condition condition) {
    return new Rows(register, fields, inYears, filter == null ? condition : filter.and(condition));
  }

  @Override
  public Selection where(String sql) {
    // The line end closes a comment that the text may end in.
    return where(DSL.condition(DSL.raw(sql + "\n")));
  }

  @Override
  public long count() {
    try (Session session = register.connect()) {
      return session.number("{0}", select(List.of(DSL.count())));
    }
  }

  @Override
  public Stream<Record> stream() {
    return register.stream(select(fields));
  }

  @Override
  public Exported export(Path path, ExportOptions options) {
    try (Session session = register.connect()) {
      return new Export(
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
        .where(filter == null ? inYears : inYears.and(filter));
  }
}
