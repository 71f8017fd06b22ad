package dev.annals.internal.store.convert;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.source.read.ReadContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.format.FileMetaData;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Annals' own pages hold what DuckDB's writer would write, and their statistics hide no row. */
class PageWriterTest {
  private static final List<String> COMPARISONS = List.of("=", "<", "<=", ">", ">=");

  @TempDir private Path folder;
  private ReadContext context;
  private DuckDbSession session;

  @BeforeEach
  void open() {
    context = new ReadContext(folder);
    session = context.connectSerially();
  }

  @AfterEach
  void close() {
    session.close();
    context.close();
  }

  static Stream<Arguments> tables() {
    return Stream.concat(
        Stream.of(
            Arguments.of(0, List.of(100, 0, 1, 24_577, 9)),
            Arguments.of(1, List.of(0)),
            Arguments.of(2, List.of(36_000))),
        LongStream.range(3, 3 + Integer.getInteger("annals.tables", 1))
            .mapToObj(
                seed -> Arguments.of(seed, new Random(seed).ints(4, 0, 3000).boxed().toList())));
  }

  @ParameterizedTest
  @MethodSource("tables")
  void bothPathsGiveTheSameValuesAndAnswers(long seed, List<Integer> sliceRows) throws IOException {
    AwkwardColumns table = new AwkwardColumns(seed, sliceRows, context);
    Path paged = table.write(true);
    Path bySql = table.write(false);
    FileMetaData footer = ParquetFooter.read(paged).metadata();
    assertThat(footer.getCreated_by()).startsWith("Annals");
    assertThat(footer.getSchema()).isEqualTo(ParquetFooter.read(bySql).metadata().getSchema());
    session.execute("create view paged as from read_parquet({0})", inline(paged.toString()));
    session.execute("create view by_sql as from read_parquet({0})", inline(bySql.toString()));
    assertThat(lines("select distinct same, none from paged"))
        .isEqualTo(lines("select distinct same, none from by_sql"));

    Set<String> coded = ParquetFooter.read(paged).columnsWithFewerValuesThan(10);
    assertThat(coded.contains("same")).isEqualTo(footer.getNum_rows() > 0);

    Random probes = new Random(seed);
    for (AwkwardColumns.RandomColumn column : table.random) {
      assertThat(cells("paged", column)).as(column.name()).isEqualTo(column.cells());
      assertThat(unsigned(cells("by_sql", column)))
          .as(column.name())
          .isEqualTo(unsigned(column.cells()));

      if (coded.contains(column.name())) {
        assertThat(column.cells().stream().filter(Objects::nonNull).distinct()).hasSizeLessThan(10);
      }
      if (sliceRows.size() > 1) {
        assertFiltersAgree(column, probes);
      }
    }
  }

  @Test
  void theBoundsOfEachRowGroupAreItsLeastAndGreatestValues() throws IOException {
    AwkwardColumns table = new AwkwardColumns(7, List.of(100), context);
    String file = inline(table.write(true).toString()).toString();
    String bounds =
        "select path_in_schema, stats_min_value, stats_max_value, stats_null_count from"
            + " parquet_metadata(%s) where path_in_schema not similar to '(float|double)_odd'";
    assertThat(lines(bounds.formatted(file)))
        .isEqualTo(lines(bounds.formatted(inline(table.write(false).toString()))));
    assertThat(
            lines(
                "select stats_min_value, stats_max_value from parquet_metadata("
                    + file
                    + ") where path_in_schema = 'double_odd'"))
        .containsExactly("-0.0|0.0");
  }

  /** Compares with a count that sees every row, as no filter reaches the scan. */
  private void assertFiltersAgree(AwkwardColumns.RandomColumn column, Random random) {
    String name = column.name();
    List<String> values =
        lines(
            "select unnest([min(@), max(@), any_value(@), last(@)])::varchar from paged"
                .replace("@", name));
    List<String> filters = new ArrayList<>(List.of(name + " is null"));
    for (String value : values) {
      if (!value.equals("null") && !value.contains("\0")) {
        String comparison = COMPARISONS.get(random.nextInt(COMPARISONS.size()));
        filters.add(
            "%s %s '%s'::%s".formatted(name, comparison, value, column.storage().type().name()));
      }
    }
    List<String> expected = lines(counts(filters, "(select count(*) filter (%s) from paged)"));
    assertThat(lines(counts(filters, "(select count(*) from paged where %s)")))
        .as("%s", filters)
        .isEqualTo(expected);
    assertThat(lines(counts(filters, "(select count(*) from by_sql where %s)")))
        .as("%s", filters)
        .isEqualTo(expected);
  }

  /** DuckDB's dictionaries keep only the first of 0 and -0. */
  private static List<Object> unsigned(List<Object> cells) {
    return cells.stream()
        .map(cell -> cell instanceof Double real ? (Object) (real + 0.0) : cell)
        .toList();
  }

  private static String counts(List<String> filters, String count) {
    return filters.stream().map(count::formatted).collect(joining(", ", "select ", ""));
  }

  private List<Object> cells(String view, AwkwardColumns.RandomColumn column) {
    String cell =
        switch (column.storage()) {
          case TEXT -> "%s";
          case FLOAT, DOUBLE -> "%s::double";
          case DATE -> "%s - date '1970-01-01'";
          case TIMESTAMP, TIME -> "epoch_us(%s)";
          default -> "%s::bigint";
        };
    return session.list(
        DSL.raw("select " + cell.formatted(column.name()) + " from " + view),
        row -> row.getObject(1));
  }

  private List<String> lines(String query) {
    return session.list(
        DSL.raw(query),
        row -> {
          StringJoiner line = new StringJoiner("|");
          for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
            line.add(row.getString(i));
          }
          return line.toString();
        });
  }
}
