package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that can be read in two ways, and options that do nothing, are named in the summary. */
class DoubtTest extends CommandWorkspace {

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "home address~Main 2~High 5 # --delimiter",
        "a,,c~1,2,x~1,3,x~1,n/a,x # column 2 is kept as text"
      })
  void aDoubtfulFileIsBuiltWithAWarning(String lines, String warning) throws IOException {
    text("t.csv", lines.split("~"));
    assertThat(build()).contains(warning);
  }

  @Test
  void quotesThatSwallowRowsAreFoundFarIntoAFile() throws IOException {
    text("t.tsv", "id\tsize", "1\tx\n".repeat(30_000) + "2\t\"3 wide", "3\t4 high\"");
    assertThat(build()).contains("line 30,002 makes one row", "--no-quotes");
    assertThat(build("--no-quotes")).contains("Warnings  none");
    assertThat(query("select size from t where id > 1")).containsExactly("\"3 wide", "4 high\"");
  }

  @Test
  void quotesCanBeMereCharacters() throws IOException {
    text("t.tsv", "id\tsize", "1\t\"big\" one", "2\t5\" nail", "3\t\"\"", "4\tNA");
    assertThat(tryBuild().err()).contains("--no-quotes");
    build("--no-quotes");
    assertThat(query("select size from t"))
        .containsExactly("\"big\" one", "5\" nail", "\"\"", "null");
  }

  @Test
  void rowNamesAreRefusedWithTheFlagsThatReadThem() throws IOException {
    text("t.tsv", "\"age\"\t\"town\"", "\"1\"\t30\t\"x\"", "\"2\"\t40\t\"y\"");
    assertThat(tryBuild().err()).contains("row names", "--col-names", "--skip 1");
    assertThat(tryBuild("--col-names", "a,b", "--skip", 1).err())
        .contains("one name for each column");
    build("--col-names", "row,age,town", "--skip", 1);
    assertThat(query("select age, town from t")).containsExactly("30|x", "40|y");
  }

  @ParameterizedTest
  @ValueSource(strings = {"safe", "readr", "predominant"})
  void withSpacesBetweenThousandsACommaIsADecimalMark(String rules) throws IOException {
    text("t.csv", "a;b", "1 234,5;x", "0,25;y", "7;z");
    build("--grouping-mark", " ", "--infer", rules);
    assertThat(typed("a", "t")).containsExactly("DOUBLE", "1234.5", "0.25", "7.0");
  }

  @Test
  void aNumberAmongTextIsInvalidWhereTheTextChangesIt() throws IOException {
    text("t.csv", "v", "−5", "$5", "5 kg", "5 (est.)", "(5)", "5-", "<5", "5k");
    build("--col-types", "n");
    assertThat(query("select v from t where v is not null"))
        .containsExactly("-5.0", "5.0", "5.0", "5.0");
    assertThat(query("select value from invalid.t order by row"))
        .containsExactly("(5)", "5-", "<5", "5k");
  }

  @Test
  void anOptionThatNoSourceTakesIsNamed() throws IOException {
    parquet("t.parquet", "select -99 as n");
    assertThat(build("--na", "-99", "--skip", 1)).contains("takes --na or --skip", "a recode");
    text("u.csv", "title", "n", "-99");
    assertThat(build("--na", "-99", "--skip", 1)).contains("Warnings  none");
  }

  @Test
  void yearsThatOrderDayAndMonthDifferentlyAreNamed() throws IOException {
    text("t2018.csv", "d", "13/01/2020", "01/02/2020");
    assertThat(build()).contains("Warnings  none");
    text("t2019.csv", "d", "01/13/2020", "01/02/2020");
    assertThat(build()).contains("D (day first in t2018.csv, month first in t2019.csv)");
  }

  @Test
  void floatsBesideDoublesAreNamedOnce() throws IOException {
    parquet("t2018.parquet", "select 0.1::float as v");
    text("t2019.csv", "v", "0.1");
    assertThat(build()).contains("32-bit floats in some years only");
    assertThat(build()).doesNotContain("floats");
  }
}
