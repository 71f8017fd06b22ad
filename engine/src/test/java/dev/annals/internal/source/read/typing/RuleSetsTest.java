package dev.annals.internal.source.read.typing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.source.read.ReadingFixture;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RuleSetsTest extends ReadingFixture {
  private void column(String cells) throws IOException {
    text("t.csv", "x,i", '"' + cells.replace("|", "\",0\n\"") + "\",0");
  }

  private List<String> classes(Map<String, ?> options) throws IOException {
    try (SourceReading reading = open(options)) {
      reading.survey();
      return reading.columns().stream().map(column -> column.uniclass().text()).toList();
    }
  }

  @Test
  void aFactorHasAtMostSoManyValues() throws IOException {
    column("a|b|c|a");
    assertThat(classes(Map.of("auto-factor", 3))).containsExactly("factor", "integer");
    assertThat(classes(Map.of("auto-factor", 2))).containsExactly("character", "integer");
  }

  @Test
  void withoutRowsReadrSaysCharacter() throws IOException {
    text("t.csv", "a,b");

    assertThat(classes(Map.of("infer", "readr"))).containsExactly("character", "character");
  }

  @ParameterizedTest
  @CsvSource({
    "true|a, logical",
    "false|5, logical",
    "true|a|5, logical",
    "a|5, character",
    "TRUE|5, character",
    "2020-01-31|2020-01-31|5, character",
    "a|5|6, numeric"
  })
  void tiesGoToLogicalThenTextThenNumeric(String cells, String expected) throws IOException {
    column(cells);

    assertThat(classes(Map.of("infer", "predominant")).get(0)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"safe", "readr", "arrow", "predominant"})
  void theUsersSpellingsCountUnderEveryRuleSet(String rules) throws IOException {
    text("t.csv", "a;n", "yes;1.000,5", "no;\"?\"", "?;12");

    read(
        Map.of(
            "infer",
            rules,
            "true-values",
            List.of("yes"),
            "false-values",
            List.of("no"),
            "na",
            List.of("?"),
            "grouping-mark",
            "."));

    assertThat(typed("a, n", "t"))
        .containsExactly("BOOLEAN|DOUBLE", "true|1000.5", "false|null", "null|12.0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"safe", "readr", "arrow", "predominant"})
  void aCellBeyondTheRowsThatDecideIsKept(String rules) throws IOException {
    column("1.5|".repeat(1500) + "unknown");

    assertThat(read(Map.of("infer", rules, "guess-rows", 10)))
        .contains("x is numeric, and is stored as text to keep the 1 cell");
    assertThat(query("select x, count(*) from t group by x order by x"))
        .containsExactly("1.5|1500", "unknown|1");
    assertThat(classes(Map.of("infer", rules, "guess-rows", "all")).get(0))
        .isEqualTo(rules.equals("predominant") ? "numeric" : "character");
  }

  @Test
  void theSafeRulesTypeTheTextOfATypedFormatWhenAsked() throws IOException {
    sas(
        "t.sas7bdat",
        new SasWriter().text("a", 2).text("b", 3).row("1", "1").row("NA", "2").row("3", "n/a"));

    assertThat(read(Map.of("infer", "safe")))
        .startsWith("b is kept as text: most of it is numbers");
    assertThat(typed("a, b", "t")).containsExactly("BIGINT|VARCHAR", "1|1", "null|2", "3|n/a");
  }
}
