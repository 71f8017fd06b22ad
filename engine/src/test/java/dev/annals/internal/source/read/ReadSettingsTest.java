package dev.annals.internal.source.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import dev.annals.Inference;
import dev.annals.internal.source.formats.FormatRegistry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadSettingsTest {
  /** Every option, as format version 1 stores it. */
  private static final String STORED =
      """
      {"encoding":"windows-1252","delimiter":";","quotes":false,"decimalMark":",","na":["."],\
      "skip":2,"colNames":["a","b"],"sheet":"3","specialMissing":"DROP","lowerNames":true,\
      "catalogs":"formats","typing":{"infer":"READR","guessRows":9223372036854775807,\
      "guessInteger":true,"autoFactor":5,"trueValues":["y"],"falseValues":["n"],\
      "groupingMark":".","colTypes":"id"}}\
      """;

  private final ReadSettings everything = new Gson().fromJson(STORED, ReadSettings.class);

  private static ReadSettings given(ReadSettings remembered, Map<String, ?> byName) {
    return remembered.with(ReadSetting.options(byName), Path.of("t.csv"), null);
  }

  @Test
  void theFirstStoredFormIsReadAndWrittenUnchanged() {
    assertThat(everything.get(ReadSetting.DELIMITER)).contains(';');
    assertThat(everything.rules()).isEqualTo(Inference.READR);
    assertThat(new Gson().toJson(everything)).isEqualTo(STORED);
    assertThat(new Gson().toJson(ReadSettings.DEFAULT)).isEqualTo("{}");
  }

  @Test
  void settingsAreListedAndBuiltByName() {
    assertThat(everything.byName())
        .containsEntry("guess-rows", "all")
        .containsEntry("special-missing", "drop")
        .containsEntry("skip", 2L);
    assertThat(given(ReadSettings.DEFAULT, everything.byName()).values())
        .isEqualTo(everything.values());
  }

  @Test
  void aWrongNameOrValueIsRefused() {
    assertThatThrownBy(() -> ReadSetting.options(Map.of("skpi", 1))).hasMessageContaining("skip?");
    Map.of(
            "skip",
            1.5,
            "quotes",
            "no",
            "infer",
            "best",
            "delimiter",
            ";;",
            "na",
            "NA",
            "guess-rows",
            0)
        .forEach(
            (name, value) ->
                assertThatThrownBy(() -> ReadSetting.options(Map.of(name, value)))
                    .as(name)
                    .isInstanceOf(IllegalArgumentException.class));
  }

  @Test
  void anOptionStaysUntilItIsChangedOrTakenBack() {
    ReadSettings next =
        given(everything, Map.of("skip", 1, "col-names", List.of(), "col-types", ""));
    assertThat(next.byName())
        .containsEntry("skip", 1L)
        .containsEntry("sheet", "3")
        .doesNotContainKeys("col-names", "col-types");
  }

  @ParameterizedTest
  @CsvSource({
    "t.parquet, ''",
    "t.csv, --encoding --no-quotes --na",
    "t.xlsx, --na",
    "t.sav, --encoding",
    "t.dta, --encoding --special-missing"
  })
  void aFormatKeepsOnlyTheOptionsThatAffectIt(String file, String flags) {
    ReadSettings all =
        given(
            ReadSettings.DEFAULT,
            Map.of(
                "encoding",
                "utf-8",
                "quotes",
                false,
                "na",
                List.of("."),
                "special-missing",
                "drop"));
    assertThat(String.join(" ", all.only(FormatRegistry.require(Path.of(file)).settings()).flags()))
        .isEqualTo(flags);
  }
}
