package dev.annals.internal.use.export;

import dev.annals.internal.sql.SqlFragments;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * A dataset in a scratch file. It can be read again and in stretches, and has the same rows each
 * time, which a query with a condition such as {@code random() < 0.1} has not.
 */
record DatasetSnapshot(ExportDataset dataset, Path file, long rows) {
  private static final Field<Object> ROW = SqlFragments.column("file_row_number");

  static DatasetSnapshot take(ExportDataset live, Path folder) throws IOException {
    Path file = folder.resolve(UUID.randomUUID() + ".tmp");
    List<ExportColumn> numbered = new ArrayList<>();
    List<ExportColumn> stored = new ArrayList<>();
    for (ExportColumn column : live.columns()) {
      String name = "c" + numbered.size();
      numbered.add(
          new ExportColumn(name, column.value(), column.type(), null, ExportValueLabels.NONE));
      stored.add(column.from(SqlFragments.column(name)));
    }
    long rows = DuckDbCopy.parquet(live.with(numbered), file);
    return new DatasetSnapshot(
        new ExportDataset(
                live.session(),
                stored,
                SqlFragments.numberedParquet(file.toString()),
                DSL.trueCondition())
            .weighing(live.bytesPerRow()),
        file,
        rows);
  }

  /** The rows of several snapshots with the same columns. There is at least one. */
  static ExportDataset union(List<DatasetSnapshot> all) {
    ExportDataset first = all.get(0).dataset();
    QueryPart rows =
        SqlFragments.unionAll(
            all.stream().map(one -> DSL.sql("select * from {0}", one.dataset().from())).toList());
    return new ExportDataset(
            first.session(), first.columns(), DSL.sql("({0})", rows), first.where())
        .weighing(first.bytesPerRow());
  }

  ExportDataset stretch(long first, long count) {
    return dataset.where(ROW.ge(DSL.inline(first)).and(ROW.lt(DSL.inline(first + count))));
  }
}
