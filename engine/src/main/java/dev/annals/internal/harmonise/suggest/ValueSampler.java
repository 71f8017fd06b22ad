package dev.annals.internal.harmonise.suggest;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Reads the same sample of a part's rows for whichever of its columns are asked for. */
final class ValueSampler {
  private static final long SAMPLE_CELLS = 500_000;
  private static final int STRETCHES = 8;
  private static final int MIN_STRETCH = 50;
  private static final int MAX_STRETCH = 1000;
  private static final long ONE_SCAN_ROWS = 250_000;

  private ValueSampler() {}

  /** Gives each of these columns its sample, unless it has one or holds no value. */
  static void load(Stream<MatchedColumn> columns, DuckDbSession session) {
    columns
        .filter(column -> column.sample() == null && column.conversion() != null)
        .distinct()
        .collect(groupingBy(MatchedColumn::partIndex))
        .values()
        .parallelStream()
        .forEach(ofPart -> ColumnBands.of(ofPart).forEach(band -> loadPart(band, session)));
  }

  /** Counted here, since DuckDB takes far longer to unpivot thousands of columns. */
  private static void loadPart(List<MatchedColumn> columns, DuckDbSession session) {
    Part part = columns.get(0).occurrence().part();
    List<Map<Object, Long>> counts =
        Stream.<Map<Object, Long>>generate(HashMap::new).limit(columns.size()).toList();
    List<Field<?>> cells =
        columns.stream().<Field<?>>map(c -> shown(requireNonNull(c.conversion()))).toList();
    try (DuckDbSession own = session.another()) {
      own.list(
          DSL.sql("select {0} from {1}", DSL.list(cells), sample(part)),
          row -> {
            for (int i = 0; i < counts.size(); i++) {
              Object value = row.getObject(i + 1);
              if (value != null && !(value instanceof String text && text.isBlank())) {
                counts.get(i).merge(value, 1L, Long::sum);
              }
            }
            return true;
          });
    }
    for (int i = 0; i < counts.size(); i++) {
      if (!counts.get(i).isEmpty()) {
        columns.get(i).setSample(ValueSample.of(part.year(), counts.get(i)));
      }
    }
  }

  /**
   * As the register shows it, or as it is stored where it is invalid. Plain numbers stay numbers.
   */
  private static Field<?> shown(ColumnConversion conversion) {
    StoredCell stored = conversion.occurrence().cell();
    Uniclass uniclass = conversion.variable().uniclass();
    boolean isPlainNumber =
        stored.type().equals(StoredType.DOUBLE) || stored.type().uniclass() == PlainClass.INTEGER;
    if (isPlainNumber && uniclass.type().isNumber()) {
      return stored.value();
    }
    StoredCell cell =
        stored.alwaysFits(uniclass) ? stored : new StoredCell(conversion.value(), uniclass.type());
    return conversion.misfits() > 0
        ? expr("coalesce({0}, {1})", cell.as(PlainClass.CHARACTER), stored.as(PlainClass.CHARACTER))
        : cell.as(PlainClass.CHARACTER);
  }

  private static QueryPart sample(Part part) {
    long stretch =
        Math.max(
            MIN_STRETCH, Math.min(MAX_STRETCH, SAMPLE_CELLS / part.columns().size() / STRETCHES));
    if (part.rows() <= stretch * STRETCHES) {
      return part.file().rows();
    }
    if (part.hidesRowNumber()) {
      return DSL.sql("(from {0} limit {1})", part.file().rows(), inline(stretch * STRETCHES));
    }
    long step = part.rows() / STRETCHES;
    // One scan is quicker to plan, but only a range lets DuckDB skip row groups.
    if (part.rows() <= ONE_SCAN_ROWS) {
      return DSL.sql(
          "(from {0} where file_row_number % {1} < {2})",
          part.file().numberedRows(), inline(step), inline(stretch));
    }
    return DSL.sql(
        "({0})",
        SqlFragments.unionAll(
            LongStream.range(0, STRETCHES)
                .mapToObj(
                    i ->
                        DSL.sql(
                            "from {0} where file_row_number between {1} and {2}",
                            part.file().numberedRows(),
                            inline(i * step),
                            inline(i * step + stretch - 1)))
                .toList()));
  }
}
