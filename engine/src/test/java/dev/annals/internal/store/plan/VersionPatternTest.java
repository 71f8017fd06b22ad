package dev.annals.internal.store.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.source.discover.PlacingRules;
import dev.annals.internal.store.files.PartKey;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VersionPatternTest {
  private static final DeliveryRules NO_RULES = new DeliveryRules(PlacingRules.NONE);

  private static List<NamedSource> sources(String names) {
    return Stream.of(names.split(";"))
        .map(
            name ->
                new NamedSource(
                    name,
                    new PartKey("t", 2018),
                    null,
                    name,
                    Path.of("raw", name + ".csv"),
                    1,
                    0,
                    1))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "INPA2018TABV2;INPA2018TABV1, INPA2018TABV2",
    "ind2018_ny;ind2018, ind2018_ny",
    "ind2018ny;ind2018, ind2018ny",
    "bef2018 (1);bef2018;bef2018 (2), bef2018 (2)",
    "bef2018 - Copy;bef2018, bef2018 - Copy",
    "t2018_v10;t2018_v9, t2018_v10",
    "t2018_v1.10;t2018_v1.2, t2018_v1.10",
    "t2018_old;t2018, t2018",
    "t2018_final;t2018_v3, t2018_final",
    "t2018_v2_adm;t2018_v1_adm;t2018_v1_diag, t2018_v2_adm;t2018_v1_diag"
  })
  void theSuggestedPatternLeavesTheHighestVersion(String names, String counting) {
    String regex =
        VersionPattern.suggestedFor(sources(names), NO_RULES).orElseThrow().pattern().pattern();
    DeliveryRules rules =
        new DeliveryRules(PlacingRules.NONE.with(DeliveryRules.VERSION_PATTERN, "", regex));
    assertThat(new SourceSuccession(sources(names), rules, key -> false).counting())
        .isEqualTo(sources(counting));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bef2018_1;bef2018_2",
        "pop2018_ny;pop2018_ca",
        "t2018_germany;t2018_germa",
        "t2018_v1_adm;t2018_v2_diag",
        "t2018_v1",
        "t2018_elev1;t2018_elev2"
      })
  void otherNamesAreNotVersions(String names) {
    assertThat(VersionPattern.suggestedFor(sources(names), NO_RULES)).isEmpty();
  }
}
