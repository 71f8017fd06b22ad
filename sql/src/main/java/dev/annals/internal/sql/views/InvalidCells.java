package dev.annals.internal.sql.views;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.stream.Collectors.groupingBy;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.Select;
import org.jooq.impl.DSL;

/** One row for each cell that its uniclass does not take. Only columns that have any are read. */
final class InvalidCells {
  private static final String ROW_NUMBER = "file_row_number";

  private InvalidCells() {}

  static QueryPart select(RegisterDictionary dictionary) {
    Map<String, List<ColumnConversion>> byFile =
        dictionary.conversions().stream()
            .filter(conversion -> conversion.invalidCells() > 0)
            .collect(
                groupingBy(
                    m -> m.occurrence().part().file().path(), TreeMap::new, Collectors.toList()));
    if (byFile.isEmpty()) {
      return DSL.sql(
          "select null::integer as \"year\", null::varchar as source_file, null::bigint as \"row\","
              + " null::varchar as uniname, null::varchar as \"value\", null::varchar as uniclass"
              + " where false");
    }
    return SqlFragments.unionAll(byFile.values().stream().map(InvalidCells::ofPart).toList());
  }

  private static QueryPart ofPart(List<ColumnConversion> misfits) {
    Part part = misfits.get(0).occurrence().part();
    Select<?> cells =
        DSL.select(
                PartSelects.year(part).as(Part.YEAR),
                part.file().sourceFile().as(Part.SOURCE_FILE),
                rowInSource(part).as("row"),
                each(misfits, m -> inline(m.variable().uniname())).as("uniname"),
                each(misfits, InvalidCells::textIfInvalid).as("value"),
                each(misfits, m -> inline(m.variable().uniclass().text())).as("uniclass"))
            .from(part.hidesRowNumber() ? part.file().rows() : part.file().numberedRows())
            .where(TypeGuards.ofPart(part));
    return DSL.sql("select * from ({0}) where \"value\" is not null", cells);
  }

  private static Field<?> each(
      List<ColumnConversion> misfits, Function<ColumnConversion, Field<?>> field) {
    return expr("unnest({0})", SqlFragments.list(misfits.stream().map(field).toList()));
  }

  private static Field<?> textIfInvalid(ColumnConversion misfit) {
    return SqlFragments.onlyIf(
        misfit.isInvalid(), misfit.occurrence().cell().as(PlainClass.CHARACTER));
  }

  /** The row's number, from 1, among the rows of its source that the part keeps. */
  static Field<?> rowInSource(Part part) {
    Map<String, Long> before = new HashMap<>();
    long rows = 0;
    for (Part.Run run : part.runs()) {
      before.put(run.sourceFile(), rows);
      rows += run.rows();
    }
    Field<?> row =
        part.hidesRowNumber()
            ? expr("row_number() over ()")
            : expr("{0} + 1", SqlFragments.column(ROW_NUMBER));
    return expr(
        "{0} - coalesce({1}, 0)",
        row, PartSelects.bySource(part, run -> inline(before.get(run.sourceFile()))));
  }
}
