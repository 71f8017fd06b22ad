package dev.annals.internal.source.read.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.SampleFileFixture;
import dev.annals.internal.sql.dictionary.Recode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableMetadataTest extends SampleFileFixture {
  @ParameterizedTest
  @ValueSource(strings = {"pandas.parquet", "pandas.feather"})
  void whatPandasSaysIsAppliedOrNamed(String name) throws IOException {
    assertThat(readSample(name).lines())
        .satisfiesExactly(
            line -> assertThat(line).endsWith("time zone: local (Europe/Oslo)"),
            line -> assertThat(line).endsWith("without the type pandas.interval of band"));
    assertThat(query("select pid from t")).containsExactly("105", "103", "101");
    for (String period : "Y Y-JUN Q Q-JAN M W W-WED B D h s".split(" ")) {
      assertThat(query("select cast(\"%s\" as timestamp) from t".formatted(period)))
          .as(period)
          .isEqualTo(query("select cast(\"%s start\" as timestamp) from t".formatted(period)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.parquet", "r.feather"})
  void labelsAndMissingCodesOfRCarryOver(String name) throws IOException {
    assertThat(readSample(name)).isEmpty();
    assertThat(query("select level, stay::double from t"))
        .containsExactly("high|86400.0", "null|null", "lav ø|216000.0");
    assertThat(labels())
        .containsExactly(
            "id: Løbenummer {} []",
            "stay: Duration in seconds {} []",
            "sex: Sex {1=Male, 2=Female} []",
            "pay: null {99=Refused} [99, " + new Recode.Range(null, "-1").text() + "]",
            "kind: null {a=Apple} []");
  }

  @ParameterizedTest
  @ValueSource(strings = {"coded-times.parquet", "coded-times.feather"})
  void labelsOfDatesAndTimesCarryOverOrAreNamed(String name) throws IOException {
    assertThat(readSample(name)).contains("without the labels and missing codes of stay");
    assertThat(labels())
        .containsExactly(
            "day: null {-1000000000=Never, 1970-01-02=Start} []",
            "at: null {1970-01-01 00:00:01=Start} []",
            "clock: null {-3600=Missing, 00:00:00=Midnight} [00:00:00]",
            "stay: Duration in seconds {} []");
  }

  @Test
  void largeAttributesOfRAreCompressed() throws IOException {
    assertThat(readSample("r-compressed.parquet")).isEmpty();
    assertThat(labels()).singleElement().asString().endsWith("long long, 2=Two} []");
  }

  @Test
  void aDurationIsItsSeconds() throws IOException {
    readSample("types.parquet");
    assertThat(typed("stay", "t"))
        .containsExactly("DECIMAL(28,9)", "1.500000000", "null", "-86400.000000000");
  }

  @Test
  void anIndexThatDoesNotFitTheRowsIsNamed() {
    String pandas = "{index_columns: [{kind: range, name: pid, start: 1, stop: 9, step: 1}]}";
    TableMetadata metadata = new TableMetadata(Map.of("pandas", pandas), 3);
    assertThat(metadata.applyTo(List.of(), RowSlice.column(0))).isEmpty();
    assertThat(metadata.warnings().get(0).text()).contains("the pandas index pid");
  }

  @Test
  void anEntryThatCannotBeReadCostsAWarning() {
    TableMetadata metadata =
        new TableMetadata(Map.of("pandas", "[", "r", "A\n3\n", "ARROW:schema", "AAAA"), 3);
    assertThat(metadata.warnings().get(0).text())
        .contains("what Arrow says", "what pandas says", "what R says");
  }
}
