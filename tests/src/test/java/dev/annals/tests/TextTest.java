package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;

class TextTest extends CommandWorkspace {

  /** DuckDB's threads each start some megabytes into a file, which may be inside a cell. */
  @Test
  void cellsOfManyLinesAreWholeInALargeFile() throws IOException {
    String row = "7,\"" + "1,some words\n".repeat(150) + "\"\n";
    text("t.csv", "id,note", row.repeat(10_000) + "8,last");
    build();
    assertThat(query("select id, length(note), count(*) from t group by all order by all"))
        .containsExactly("7|1950|10000", "8|4|1");
  }

  @Test
  void whatIsSkippedIsReported() throws IOException {
    text("t.csv", "Deaths", "a;b", "1;2", ";", "3;4");
    assertThat(build())
        .contains(
            "skipped 1 line above the header, beginning \"Deaths\"",
            "skipped 1 row in which every cell is empty");
  }

  @Test
  void clashingAndMissingNamesAreAllKept() throws IOException {
    text("t2020.csv", "ano,ANO,,YEAR,source_file,ano_2", "1,2,3,4,5,6");
    assertThat(build())
        .contains(
            "column 2, ANO, is kept as ANO_3",
            "column 3, which has no name, is kept as column_3",
            "is kept as year_in_file");
    assertThat(
            query(
                "select ano, ano_3, column_3, year_in_file, source_file_in_file, ano_2, year,"
                    + " source_file from t"))
        .containsExactly("1|2|3|4|5|6|2020|t2020.csv");
  }

  @Test
  void windows1252IsDecodedOnlyWhenNamed() throws IOException {
    bytes(
        "t.csv",
        ("i,s\n" + "1,a\n".repeat(50_000) + "2,€ø\n").getBytes(Charset.forName("windows-1252")));
    assertThat(tryBuild().err()).contains("line 50,002 is not UTF-8 text");
    build("--encoding", "windows-1252");
    assertThat(query("select s from t where i = 2")).containsExactly("€ø");
  }
}
