package dev.annals.internal.use.export;

import static dev.annals.internal.base.message.UserNotice.note;

import dev.annals.OutputFormat;
import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.parquet.LongRows;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.base.parquet.ParquetWriter;
import dev.annals.internal.sql.SqlFragments;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** The writer of each format, and the formats that DuckDB writes by itself. */
final class FormatWriters {
  private static final int BYTES_PER_CELL = 8;

  /** DuckDB's writer holds several copies of a row group. */
  private static final long MOST_GROUP_BYTES = 24L << 20;

  /** The formats that hold labels, and whose writers report those that do not fit. */
  private static final Set<OutputFormat> LABELLED =
      Set.of(OutputFormat.DTA, OutputFormat.SAV, OutputFormat.XPT, OutputFormat.FEATHER);

  private FormatWriters() {}

  /** Reports what the format cannot hold of the dataset. */
  static FormatWriter of(OutputFormat format, ExportDataset all, SummaryBuilder summary) {
    if (!LABELLED.contains(format)) {
      noteLabels(format, all, summary);
    }
    return switch (format) {
      case PARQUET -> FormatWriters::parquet;
      case CSV -> (rows, file) -> text(rows, ",", file);
      case TSV -> (rows, file) -> text(rows, "\t", file);
      case XLSX -> new ExcelWriter(all, summary);
      case DTA -> new StataWriter(all, summary);
      case SAV -> new SpssWriter(all, summary);
      case FEATHER -> new FeatherWriter(all, summary);
      case XPT -> new XportWriter(all, summary);
    };
  }

  /** Whether the format's writer reads the rows once before it writes them. */
  static boolean readsTwice(OutputFormat format) {
    return format == OutputFormat.XLSX || LABELLED.contains(format);
  }

  static long parquet(ExportDataset rows, Path file) throws IOException {
    int columns = rows.columns().size();
    int usual =
        LongRows.groupRows(
            ParquetWriter.groupRows(columns, (long) BYTES_PER_CELL * columns),
            columns,
            rows.bytesPerRow());
    ParquetWriter.write(
        rows.session(),
        // DuckDB would write a 128-bit integer as a double.
        rows.select(
            c ->
                c.type().name().endsWith("HUGEINT")
                    ? SqlFragments.expr("cast({0} as decimal(38, 0))", c.value())
                    : c.value()),
        file,
        (int) Math.min(usual, Math.max(1, MOST_GROUP_BYTES / (rows.bytesPerRow() + 1))));
    return ParquetFooter.read(file).rows();
  }

  /** Text is quoted, so that NA and the empty text stay text. */
  private static long text(ExportDataset rows, String delimiter, Path file) {
    List<Field<Object>> quoted =
        rows.columns().stream()
            .filter(ExportColumn::isText)
            .map(c -> SqlFragments.column(c.name()))
            .toList();
    QueryPart copy =
        DSL.sql(
            "copy ({0}) to {1} (format csv, header true, delimiter {2}, use_tmp_file false{3})",
            rows.select(ExportColumn::text),
            DSL.inline(file.toString()),
            DSL.inline(delimiter),
            quoted.isEmpty() ? DSL.sql("") : DSL.sql(", force_quote ({0})", DSL.list(quoted)));
    try (PreparedStatement statement =
        rows.session().connection().prepareStatement(SqlFragments.render(copy))) {
      return statement.executeLargeUpdate();
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
  }

  private static void noteLabels(OutputFormat format, ExportDataset all, SummaryBuilder summary) {
    long variables = all.columns().stream().filter(c -> c.label() != null).count();
    long values = all.columns().stream().filter(c -> !c.labels().isEmpty()).count();
    List<String> lost = new ArrayList<>();
    if (variables > 0) {
      lost.add(Phrases.count(variables, "variable label"));
    }
    if (values > 0) {
      lost.add("the value labels of " + Phrases.count(values, "column"));
    }
    if (!lost.isEmpty()) {
      String text = "a %s file has no place for %s. A .dta, .sav or .feather file has";
      summary.tell(
          note("labels-left-out", text.formatted(format.extension(), String.join(" and ", lost))));
    }
  }
}
