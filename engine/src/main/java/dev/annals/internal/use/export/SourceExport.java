package dev.annals.internal.use.export;

import dev.annals.OutputFormat;
import dev.annals.internal.base.duckdb.Session;
import dev.annals.internal.base.io.Output;
import dev.annals.internal.base.message.Report;
import dev.annals.internal.base.message.Words;
import dev.annals.internal.base.parquet.Projection;
import dev.annals.internal.source.read.Workbench;
import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.Years;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jooq.impl.DSL;

/** A source that has been converted, on its way into a file of its own. */
public record SourceExport(Workbench bench, OutputFormat format, boolean overwrite) {

  /** Refuses at once a place that cannot be written. */
  public Output output(Path path) {
    StoreFiles.refuse(path);
    return new Output(path, overwrite);
  }

  /**
   * Takes the Parquet file over.
   *
   * @param columns its first columns, which are the ones to write
   * @param names the name to give each
   */
  public void write(
      Path parquet, List<PartColumn> columns, List<String> names, Output output, Report report) {
    try (Session session = bench.connect()) {
      Dataset rows =
          new Dataset(
              session,
              IntStream.range(0, columns.size())
                  .mapToObj(i -> column(columns.get(i), names.get(i)))
                  .toList(),
              Sql.parquet(parquet.toString()),
              DSL.trueCondition());
      Writer writer = Writers.of(format, rows, report);
      output.write(
          draft -> {
            if (format == OutputFormat.PARQUET) {
              Projection.keep(Files.move(parquet, draft), names);
            } else {
              writer.write(rows, draft);
            }
          });
    }
    List<String> withMissing =
        columns.stream()
            .filter(column -> !column.codes().missing().isEmpty())
            .map(PartColumn::name)
            .toList();
    if (!withMissing.isEmpty()) {
      report.warn(
          "the codes that it declares missing are written as ordinary values, in "
              + Words.some(withMissing));
    }
  }

  private static Column column(PartColumn stored, String name) {
    List<ValueLabel> labels =
        stored.codes().labels().entrySet().stream()
            .map(code -> new ValueLabel(name, Years.ALL, code.getKey(), code.getValue()))
            .toList();
    return new Column(
        name,
        Sql.column(stored.name()),
        stored.type(),
        stored.label(),
        new ValueLabels(labels, stored.type().uniclass()));
  }
}
