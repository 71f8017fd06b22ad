package dev.annals.internal.source.read.arrow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.source.read.SampleFileFixture;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArrowReadingTest extends SampleFileFixture {
  @ParameterizedTest
  @ValueSource(strings = {"plain.feather", "lz4.feather", "zstd.feather", "stream.arrows"})
  void everyTypeIsAsDuckDbReadsItFromParquet(String name) throws IOException {
    readSample("types.parquet");
    List<String> expected = typed("* exclude (\"nothing\")", "t");
    assertThat(readSample(name)).isEmpty();
    assertThat(typed("* exclude (\"nothing\")", "t")).hasSize(4).isEqualTo(expected);
    assertThat(query("select count(\"nothing\") from t")).containsExactly("0");
  }

  @Test
  void aDictionaryMayGrowAndBeReplaced() throws IOException {
    readSample("dictionaries.arrows");
    assertThat(query("select level, view = repeat(level, 20) from t"))
        .containsExactly("a|true", "b|true", "c|true");
  }

  @Test
  void textThatIsNotUtf8IsRefused() throws IOException {
    String file = new String(sample("plain.feather"), ISO_8859_1);
    bytes("t.feather", file.replace("TromsÃ¸", "Tromsøy").getBytes(ISO_8859_1));
    assertThat(refusal()).contains("column town holds text that is not UTF-8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"lz4.feather", "dictionaries.arrows"})
  void damageIsRefused(String name) throws IOException {
    survivesDamage(name);
  }
}
