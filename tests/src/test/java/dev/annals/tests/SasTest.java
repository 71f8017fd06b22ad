package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SasTest extends CommandWorkspace {
  private static final Charset WINDOWS = Charset.forName("windows-1252");

  @Test
  void slicesAreSplicedInRowOrder() throws IOException {
    SasWriter writer = new SasWriter().number("i").text("s", 6);
    IntStream.range(0, 500_000).forEach(i -> writer.row(i, i % 7 == 0 ? null : "k" + i % 100));
    sas("t.sas7bdat", writer);
    build();
    String part = "'" + store().resolve("t/part-0.parquet") + "'";
    assertThat(
            sql("", "select count(distinct row_group_id) > 3 from parquet_metadata(" + part + ")"))
        .containsExactly("true");
    assertThat(
            sql(
                "",
                "select count(*) from read_parquet("
                    + part
                    + ", file_row_number = true) where i = file_row_number and s is not distinct"
                    + " from if(i % 7 = 0, null, 'k' || (i % 100)::int)"))
        .containsExactly("500000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"America/Bogota", "Pacific/Auckland"})
  void noTimeZoneTouchesAValue(String zone) throws IOException {
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    try {
      // Auckland's clocks skipped the second time.
      sas(
          "t.sas7bdat",
          new SasWriter()
              .number("d", "DATE")
              .number("dt", "DATETIME")
              .number("t", "TIME")
              .row(0, 0, 0)
              .row(-137_774, 1_916_793_000.25, 9000.5));
      build();
      assertThat(
              annals("query", store(), "select d, dt, t from t", "--format", "csv").out().lines())
          .containsExactly(
              "D,DT,T",
              "1960-01-01,1960-01-01 00:00:00,00:00:00",
              "1582-10-15,2020-09-27 02:30:00.25,02:30:00.5");
    } finally {
      TimeZone.setDefault(before);
    }
  }

  @Test
  void specialMissingLettersGetAColumnOnlyWhereOneOccurs() throws IOException {
    SasWriter writer = new SasWriter().number("x").number("y");
    IntStream.range(0, 200_000).forEach(i -> writer.row(i, null));
    sas("t.sas7bdat", writer.row('A', 1).row(null, 1).row('Z', 1).row('_', 1));
    build();
    assertThat(query("select name from dictionary.columns")).containsExactly("x", "x_missing", "y");
    assertThat(query("select x, x_missing from t where y = 1"))
        .containsExactly("null|A", "null|null", "null|Z", "null|_");

    build("--special-missing", "drop");
    assertThat(query("select name from dictionary.columns")).containsExactly("x", "y");
  }

  @Test
  void textNamesAndLabelsFollowTheHeadersEncoding() throws IOException {
    sas(
        "t.sas7bdat",
        new SasWriter()
            .encoding(62, WINDOWS)
            .text("køn", 8)
            .labelled("Køn; it's \"€\"")
            .row(" æ€ "));
    build();
    assertThat(query("select \"KØN\" from t")).containsExactly(" æ€");
    assertThat(
            query(
                "select comment from duckdb_columns() where schema_name = 'main' and column_name ="
                    + " 'KØN'"))
        .containsExactly("Køn; it's \"€\"");
  }

  @Test
  void textThatBeliesTheHeaderFailsUntilItsEncodingIsNamed() throws IOException {
    sas(
        "t.sas7bdat",
        new SasWriter().encoding(20, WINDOWS).text("town", 8).row("Vejle").row("Køge"));
    assertThat(tryBuild().err())
        .contains(
            "t.sas7bdat: town in row 2 is not UTF-8 text", "--encoding t.sas7bdat=windows-1252");
    assertThat(build("--encoding", "t.sas7bdat=windows-1252"))
        .contains("though its header says UTF-8");
    assertThat(query("select town from t")).containsExactly("Vejle", "Køge");
  }

  @Test
  void anAssumedEncodingIsReportedOnlyWhereItMatters() throws IOException {
    sas("plain.sas7bdat", new SasWriter().encoding(0, WINDOWS).text("town", 8).row("Vejle"));
    sas("accent.sas7bdat", new SasWriter().encoding(0, WINDOWS).text("town", 8).row("Køge"));
    assertThat(build())
        .contains("accent.sas7bdat: its header names no encoding")
        .doesNotContain("plain.sas7bdat:");
  }

  @Test
  void aDataSetWithoutRowsKeepsItsColumns() throws IOException {
    sas("t.sas7bdat", new SasWriter().number("d", "DATE").text("s", 3));
    assertThat(build()).contains("it has no rows");
    assertThat(typed("d, s", "t")).containsExactly("DATE|VARCHAR");
  }
}
