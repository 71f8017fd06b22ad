package dev.annals.internal.use.export;

import dev.annals.internal.sql.Sql;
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
record Snapshot(Dataset dataset, Path file, long rows) {
  private static final Field<Object> ROW = Sql.column("file_row_number");

  static Snapshot take(Dataset live, Path folder) throws IOException {
    Path file = folder.resolve(UUID.randomUUID() + ".tmp");
    List<Column> numbered = new ArrayList<>();
    List<Column> stored = new ArrayList<>();
    for (Column column : live.columns()) {
      String name = "c" + numbered.size();
      numbered.add(new Column(name, column.value(), column.type(), null, ValueLabels.NONE));
      stored.add(column.from(Sql.column(name)));
    }
    long rows = Writers.parquet(live.with(numbered), file);
    return new Snapshot(
        new Dataset(
            live.session(), stored, Sql.numberedParquet(file.toString()), DSL.trueCondition()),
        file,
        rows);
  }

  /** The rows of several snapshots with the same columns. There is at least one. */
  static Dataset union(List<Snapshot> all) {
    Dataset first = all.get(0).dataset();
    QueryPart rows =
        Sql.unionAll(
            all.stream().map(one -> DSL.sql("select * from {0}", one.dataset().from())).toList());
    return new Dataset(first.session(), first.columns(), DSL.sql("({0})", rows), first.where());
  }

  Dataset stretch(long first, long count) {
    return dataset.where(ROW.ge(DSL.inline(first)).and(ROW.lt(DSL.inline(first + count))));
  }
}
