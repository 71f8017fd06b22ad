package dev.annals.internal.use.export;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.OutputFormat;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.io.OutputFile;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.parquet.FooterProjection;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.YearSet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jooq.impl.DSL;

/** Writes a converted source to a file of its own, for {@code convert --per-file}. */
public record SourceExport(ReadContext context, OutputFormat format, boolean overwrite) {

  /** The output at a path. It fails here, before any conversion, if the path cannot be written. */
  public OutputFile output(Path path) {
    StoreFileGuard.refuse(path);
    return new OutputFile(path, overwrite);
  }

  /**
   * Writes the Parquet file's rows to the output. It may move that file.
   *
   * @param columns its first columns, which are the ones to write
   * @param names the name to give each
   */
  public void write(
      Path parquet,
      List<PartColumn> columns,
      List<String> names,
      OutputFile output,
      SummaryBuilder summary) {
    try (DuckDbSession session = context.connect()) {
      ExportDataset rows =
          new ExportDataset(
              session,
              IntStream.range(0, columns.size())
                  .mapToObj(i -> column(columns.get(i), names.get(i)))
                  .toList(),
              SqlFragments.parquet(parquet.toString()),
              DSL.trueCondition());
      FormatWriter writer = FormatWriters.of(format, rows, summary);
      output.write(
          draft -> {
            if (format == OutputFormat.PARQUET) {
              FooterProjection.keep(Files.move(parquet, draft), names);
            } else {
              writer.write(rows, draft);
            }
          });
      warnOfMissingCodes(rows.columns(), writer, summary);
    }
  }

  private static void warnOfMissingCodes(
      List<ExportColumn> columns, FormatWriter writer, SummaryBuilder summary) {
    List<String> withMissing =
        IntStream.range(0, columns.size())
            .filter(
                i -> !columns.get(i).labels().missing().isEmpty() && !writer.keepsMissingCodes(i))
            .mapToObj(i -> columns.get(i).name())
            .toList();
    if (!withMissing.isEmpty()) {
      summary.tell(
          warning(
              "missing-codes-written",
              "the codes that it declares missing are written as ordinary values, in "
                  + Phrases.some(withMissing)));
    }
  }

  private static ExportColumn column(PartColumn stored, String name) {
    List<ValueLabel> labels =
        stored.codes().labels().entrySet().stream()
            .map(code -> new ValueLabel(name, YearSet.ALL, code.getKey(), code.getValue()))
            .toList();
    return new ExportColumn(
        name,
        SqlFragments.column(stored.name()),
        stored.type(),
        stored.label(),
        new ExportValueLabels(labels, stored.type().uniclass(), stored.codes().missing()));
  }
}
