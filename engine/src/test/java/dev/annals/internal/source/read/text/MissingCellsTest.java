package dev.annals.internal.source.read.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.source.read.ReadingFixture;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MissingCellsTest extends ReadingFixture {
  /** An empty row makes DuckDB read the file in place of the decoder. */
  @ParameterizedTest
  @ValueSource(strings = {"", ",\n"})
  void naFarDownAmongCodesGetsAWarning(String untidy) throws IOException {
    text("t.csv", "land,state", "DK,CA\nSE,\n".repeat(1500) + untidy + "NA,NY");
    assertThat(read()).contains("two-letter codes of", "land", "--na ''").doesNotContain("state");
    assertThat(read(Map.of("na", List.of("")))).doesNotContain("two-letter");
    assertThat(query("select count(*) from t where land = 'NA'")).containsExactly("1");
  }

  @Test
  void naAmongQuotedCodesOrWordsIsPlainlyMissing() throws IOException {
    text("t.csv", "land,town", "\"DK\",Ry", "NA,NA");
    assertThat(read()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ",\n"})
  void aNamedMissingCellMayBePadded(String untidy) throws IOException {
    text("t.csv", "pay,town", "1,Ry", untidy + " - ,\" -\"", "3,a - b");
    read(Map.of("na", List.of("-")));
    assertThat(typed("pay, town", "t"))
        .containsExactly("BIGINT|VARCHAR", "1|Ry", "null|null", "3|a - b");
  }

  @Test
  void tooManyDigitsAreNotBlamedOnGrouping() throws IOException {
    text("t.csv", "a;b", "1.5;1,5", "1.00000000000000000001;1,00000000000000000001");
    assertThat(read()).contains("would be changed").doesNotContain("--grouping-mark");
    assertThat(query("select a from t")).containsExactly("1.5", "1.00000000000000000001");
  }
}
