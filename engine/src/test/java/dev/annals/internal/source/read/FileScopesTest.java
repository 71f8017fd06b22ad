package dev.annals.internal.source.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.ReadOptions;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class FileScopesTest {
  private static final ReadOptions OPTIONS =
      ReadOptions.defaults()
          .withSkip(1)
          .withFile("a.xlsx/2018", own -> own.withSkip(4))
          .withFile("a.xlsx", own -> own.withSkip(3))
          .withFile("late_delivery/", own -> own.withSkip(2))
          .withFile("a.xlsx", own -> own.withSkipFooter(9));

  private static int skip(String path) {
    return ReadSettings.asked(OPTIONS, Path.of(path)).get(ReadSetting.SKIP).orElseThrow();
  }

  @Test
  void theMostParticularNameCounts() {
    assertThat(skip("/raw/data.xlsx")).isEqualTo(1);
    assertThat(skip("/raw/late_delivery/b.csv")).isEqualTo(2);
    assertThat(skip("/raw/late_delivery/A.XLSX/2019")).isEqualTo(3);
    assertThat(skip("/raw/late_delivery/a.xlsx/2018")).isEqualTo(4);
  }

  @Test
  void theOptionsOfAFileAddUp() {
    assertThat(ReadSettings.asked(OPTIONS, Path.of("a.xlsx/2018")).flags())
        .containsExactly("--skip", "--skip-footer");
  }
}
