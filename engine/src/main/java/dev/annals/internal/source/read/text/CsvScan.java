package dev.annals.internal.source.read.text;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.sql.SqlFragments;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** A UTF-8 file with its header on the first line, as columns of text. Missing is NULL or empty. */
record CsvScan(Path file, char delimiter, int width, List<String> na, boolean quotedNa) {

  /**
   * The rows. DuckDB's threads guess where a row starts, and fail if that is within a cell, so a
   * file whose cells hold line ends needs one thread.
   */
  Table<?> table(boolean parallel) {
    List<QueryPart> columns =
        IntStream.range(0, width)
            .<QueryPart>mapToObj(i -> DSL.sql("{0}: 'VARCHAR'", RowSlice.column(i)))
            .toList();
    // DuckDB needs some spelling of NULL. A line end is one that no unquoted cell has.
    List<Field<String>> missing =
        na.isEmpty() ? List.of(inline("\n")) : na.stream().<Field<String>>map(DSL::inline).toList();
    return DSL.table(
        "read_csv({0}, auto_detect = false, header = true, skip = 0, delim = {1}, quote = '\"',"
            + " escape = '\"', columns = {2}{3}{4}, nullstr = {5}, allow_quoted_nulls = {6},"
            + " strict_mode = true, compression = 'none', hive_partitioning = false, parallel ="
            + " {7})",
        SqlFragments.exactPath(file.toAbsolutePath().toString()),
        inline(String.valueOf(delimiter)),
        DSL.raw("{"),
        DSL.list(columns),
        DSL.raw("}"),
        SqlFragments.list(missing),
        inline(quotedNa && !na.isEmpty()),
        inline(parallel));
  }

  /**
   * The rows, failing on one that may be empty, or whose cells hold as many delimiters for each
   * line end as a row has. Only a clean copy can tell what those are.
   */
  Table<?> strictTable() {

    List<Field<Object>> cells = IntStream.range(0, width).mapToObj(RowSlice::column).toList();
    return DSL.table(
        "(select * from {0} where case when trim({1}) = '' then case when trim({2}) = ''"
            + " then error('an empty row') else true end else true end and case when"
            + " contains({2}, chr(10)) then case when len(string_split({2}, {3})) - 1"
            + " = (len(regexp_split_to_array({2}, '[\\r\\n]+')) - 1) * {4}"
            + " then error('rows in quotes') else true end else true end)",
        table(true),
        cells.get(0),
        DSL.sql("concat({0})", DSL.list(cells)),
        inline(String.valueOf(delimiter)),
        inline(width - 1));
  }
}
