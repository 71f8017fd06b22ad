package dev.annals.internal.use.export;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.MemoryBudget;
import dev.annals.internal.base.parquet.LongRows;
import dev.annals.internal.base.parquet.ParquetSplicer;
import dev.annals.internal.base.parquet.ParquetWriter;
import dev.annals.internal.sql.SqlFragments;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Writes the formats that DuckDB knows by itself, one section of the rows at a time. */
final class DuckDbCopy {
  private static final int BYTES_PER_CELL = 8;

  /** DuckDB's writer holds several copies of a row group. */
  private static final long MOST_GROUP_BYTES = 24L << 20;

  private DuckDbCopy() {}

  static long parquet(ExportDataset rows, Path file) throws IOException {
    List<ExportDataset> sections = sections(rows);
    Runnable lowerLimit = raiseLimit(rows);
    try {
      parquetSection(sections.get(0), file);
      try (ParquetSplicer whole = new ParquetSplicer(file)) {
        for (ExportDataset section : sections.subList(1, sections.size())) {
          parquetSection(section, scratch(file));
          whole.absorb(scratch(file));
        }
        whole.finish();
        return whole.rows();
      }
    } finally {
      lowerLimit.run();
    }
  }

  static long text(ExportDataset rows, String delimiter, Path file) throws IOException {
    List<ExportDataset> sections = sections(rows);
    Runnable lowerLimit = raiseLimit(rows);
    try {
      long written = textSection(sections.get(0), delimiter, true, file);
      for (ExportDataset section : sections.subList(1, sections.size())) {
        written += textSection(section, delimiter, false, scratch(file));
        try (OutputStream whole = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
          Files.copy(scratch(file), whole);
        }
        Files.delete(scratch(file));
      }
      return written;
    } finally {
      lowerLimit.run();
    }
  }

  private static List<ExportDataset> sections(ExportDataset rows) {
    return rows.sections().size() < 2
        ? List.of(rows)
        : rows.sections().stream().map(rows::where).toList();
  }

  /** Rows without sections may come from a join or a union, which would fill a higher limit. */
  private static Runnable raiseLimit(ExportDataset rows) {
    return rows.sections().isEmpty()
        ? () -> {}
        : MemoryBudget.usual().raiseForCopying(rows.session());
  }

  private static Path scratch(Path file) {
    return file.resolveSibling(file.getFileName() + ".section");
  }

  private static void parquetSection(ExportDataset rows, Path file) {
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
  }

  /** Text is quoted, so that NA and the empty text stay text. */
  private static long textSection(ExportDataset rows, String delimiter, boolean header, Path file) {
    List<Field<Object>> quoted =
        rows.columns().stream()
            .filter(ExportColumn::isText)
            .map(c -> SqlFragments.column(c.name()))
            .toList();
    QueryPart copy =
        DSL.sql(
            "copy ({0}) to {1} (format csv, header {4}, delimiter {2}, use_tmp_file false{3})",
            rows.select(ExportColumn::text),
            DSL.inline(file.toString()),
            DSL.inline(delimiter),
            quoted.isEmpty() ? DSL.sql("") : DSL.sql(", force_quote ({0})", DSL.list(quoted)),
            DSL.inline(header));
    try (PreparedStatement statement =
        rows.session().connection().prepareStatement(SqlFragments.render(copy))) {
      return statement.executeLargeUpdate();
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
  }
}
