package dev.annals.internal.use.export;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.parquet.ColumnBands;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * Feather version 2, which is Arrow's file format. It is not compressed, so a reader can map it.
 */
final class FeatherWriter implements FormatWriter {
  private static final int COLUMNS_PER_SCAN = 500;

  private final List<FeatherColumn> columns = new ArrayList<>();
  private final Schema schema;

  FeatherWriter(ExportDataset all, SummaryBuilder summary) {
    for (List<ExportColumn> band : ColumnBands.of(all.columns(), COLUMNS_PER_SCAN)) {
      List<Long> misfits = misfits(all.with(band));
      for (int i = 0; i < band.size(); i++) {
        columns.add(
            FeatherColumn.of(
                band.get(i),
                storage(band.get(i), misfits.get(i), summary),
                all.session(),
                summary));
      }
    }
    schema =
        new Schema(
            IntStream.range(0, columns.size()).mapToObj(i -> columns.get(i).field(i)).toList(),
            Map.of("r", RAttributeWriter.of(columns)));
  }

  @Override
  public long write(ExportDataset rows, Path file) throws IOException {
    QueryPart values =
        rows.select(
            IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).storage().value(rows.columns().get(i)))
                .toList());
    try (BufferAllocator allocator = new RootAllocator();
        ArrowFileOutput out = new ArrowFileOutput(file, schema);
        FeatherBatch batch = new FeatherBatch(columns, allocator, out)) {
      out.begin();
      writeLevels(allocator, out);
      long count = ExportCursor.forEach(rows, values, batch::add);
      batch.flush();
      out.end();
      return count;
    }
  }

  /** A factor's dictionary is known by the place of its column. */
  private void writeLevels(BufferAllocator allocator, ArrowFileOutput out) throws IOException {
    for (int place = 0; place < columns.size(); place++) {
      if (columns.get(place).storage() == FeatherStorage.FACTOR) {
        List<String> levels = columns.get(place).levels();
        try (VarCharVector texts = new VarCharVector("levels", allocator)) {
          for (int i = 0; i < levels.size(); i++) {
            texts.setSafe(i, Utf8Text.bytes(levels.get(i)));
          }
          texts.setValueCount(levels.size());
          out.addDictionary(place, VectorSchemaRoot.of(texts));
        }
      }
    }
  }

  private static FeatherStorage storage(ExportColumn column, long misfits, SummaryBuilder summary) {
    FeatherStorage storage =
        misfits > 0 ? FeatherStorage.of(column).wider() : FeatherStorage.of(column);
    if (storage == FeatherStorage.TEXT && !column.isText()) {
      String why =
          misfits > 0
              ? "it has "
                  + Phrases.count(misfits, "cell")
                  + " with infinity or 24:00, which Arrow's dates and times lack"
              : "Annals writes no " + column.type().name() + " in Feather. Parquet holds it";
      summary.tell(warning("written-as-text", column.name(), " is written as text: ", why));
    }
    return storage;
  }

  /** For each column, the cells that its first choice of storage does not hold. */
  private static List<Long> misfits(ExportDataset some) {
    List<Field<?>> counts = new ArrayList<>(List.of(DSL.count()));
    for (ExportColumn column : some.columns()) {
      counts.add(ExportSurvey.count(FeatherStorage.of(column).misfit(column)));
    }
    return some.session()
        .list(
            some.select(counts),
            row -> {
              List<Long> misfits = new ArrayList<>();
              while (misfits.size() < some.columns().size()) {
                misfits.add(row.getLong(misfits.size() + 2));
              }
              return misfits;
            })
        .get(0);
  }
}
