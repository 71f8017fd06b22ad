package dev.annals.internal.use.verify;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.source.read.parquet.ParquetColumns;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.dictionary.PartColumn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * A file's number of rows, and for each column a sum over the hashes of its cells with their
 * places.
 *
 * @param columns the type and the sum, by name
 */
record CellChecksums(long rows, Map<String, String> columns) {
  private static final int PER_QUERY = 200;

  /** Refuses a file that cannot be decoded, naming the column. */
  static CellChecksums of(Path file, DuckDbSession session) throws IOException {
    ParquetFooter footer = ParquetFooter.read(file);
    List<PartColumn> all = ParquetColumns.describe(session, file, footer);
    boolean numbered =
        all.stream().noneMatch(column -> column.name().equalsIgnoreCase("file_row_number"));
    Map<String, String> columns = new LinkedHashMap<>();
    ColumnBands.of(all, PER_QUERY)
        .forEach(band -> columns.putAll(sums(band, file, numbered, session)));
    return new CellChecksums(footer.rows(), columns);
  }

  /** Says how the store's checksums, which are these, differ from those that the sources give. */
  Optional<String> difference(CellChecksums expected, Set<String> ignored) {
    if (rows != expected.rows) {
      return Optional.of(
          "it has "
              + Phrases.count(rows, "row")
              + ", and its sources give "
              + Phrases.number(expected.rows));
    }
    List<String> differing =
        Stream.concat(expected.columns.keySet().stream(), columns.keySet().stream())
            .distinct()
            .filter(
                name ->
                    !ignored.contains(name)
                        && !Objects.equals(columns.get(name), expected.columns.get(name)))
            .toList();
    return differing.isEmpty()
        ? Optional.empty()
        : Optional.of("it differs from its sources in " + Phrases.columns(differing));
  }

  private static Map<String, String> sums(
      List<PartColumn> columns, Path file, boolean numbered, DuckDbSession session) {
    Field<?> place = numbered ? SqlFragments.column("file_row_number") : inline(0);
    // Hashed twice, since DuckDB combines two hashes in a way that a sum could see through.
    List<Field<Object>> sums =
        columns.stream()
            .map(
                column ->
                    expr(
                        "coalesce(cast(sum(hash(hash({0}, {1}))) as varchar), '')",
                        place, SqlFragments.column(column.name())))
            .toList();
    try {
      Iterator<String> found =
          session
              .list(
                  DSL.sql(
                      "select unnest({0}) from {1}",
                      SqlFragments.list(sums),
                      numbered
                          ? SqlFragments.numberedParquet(file.toString())
                          : SqlFragments.parquet(file.toString())),
                  row -> row.getString(1))
              .iterator();
      Map<String, String> byName = new LinkedHashMap<>();
      columns.forEach(
          column -> byName.put(column.name(), column.type().name() + " " + found.next()));
      return byName;
    } catch (DatabaseException e) {
      if (columns.size() == 1) {
        throw new UnreadableSource(
            "its column " + columns.get(0).name() + " is damaged, and cannot be read");
      }
      columns.forEach(column -> sums(List.of(column), file, numbered, session));
      throw e;
    }
  }
}
