package dev.annals.internal.source.read.arrow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.source.read.SampleFileFixture;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.source.read.vector.SliceDecoder;
import java.io.IOException;
import java.util.List;
import java.util.Map;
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

  /** The file is one batch of 200 rows, whose cells have 100 kB each. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void longCellsAreDecodedFewAtATime(int wanted) throws IOException {
    readSample("long-cells.feather");
    assertThat(query("select count(*), min(length(plain)) from t where plain = coded"))
        .containsExactly("200|100000");
    SliceDecoder.ColumnSink sink =
        new SliceDecoder.ColumnSink() {
          @Override
          public boolean wants(int column) {
            return column == wanted;
          }

          @Override
          public void put(int column, CellBatch cells) {}
        };
    try (SourceReading reading = open(Map.of())) {
      assertThat(reading.decoder().orElseThrow().open(0).next(CellBatch.CAPACITY, sink))
          .isBetween(1, 199);
    }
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
