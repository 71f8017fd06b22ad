package dev.annals.internal.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.BuildOptions;
import dev.annals.ReadOptions;
import dev.annals.SpecialMissing;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.SourceFinder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdleOptionsTest {
  @TempDir Path raw;

  private String warnings(BuildOptions options, String... names) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String name : names) {
      files.add(Files.writeString(raw.resolve(name), ""));
    }
    SummaryBuilder summary = new SummaryBuilder();
    IdleOptions.warnOf(options, SourceFinder.find(files, options, path -> false, summary), summary);
    return String.join("\n", summary.warnings());
  }

  @Test
  void anOptionIsIdleOnlyIfNoSourceTakesIt() throws IOException {
    ReadOptions reading =
        ReadOptions.defaults().withEncoding(ISO_8859_1).withSpecialMissing(SpecialMissing.DROP);
    BuildOptions options = BuildOptions.defaults().withReading(reading);
    assertThat(warnings(options, "a.parquet")).endsWith("takes --encoding or --special-missing");
    assertThat(warnings(options, "a.csv")).endsWith("takes --special-missing");
    assertThat(warnings(options, "a.parquet", "b.dta")).isEmpty();
  }

  @Test
  void anEncodingForOneFileMustSuitThatFile() throws IOException {
    BuildOptions options =
        BuildOptions.defaults()
            .withReading(ReadOptions.defaults().withEncoding("a.parquet", ISO_8859_1));
    assertThat(warnings(options, "a.parquet", "b.csv")).endsWith("takes no encoding");
    assertThat(warnings(options, "b.csv")).endsWith("none of the sources");
  }

  @Test
  void optionsThatPlaceNoSourceAreIdle() throws IOException {
    BuildOptions options = BuildOptions.defaults().withYearPattern(Pattern.compile("t(\\d\\d)"));
    assertThat(warnings(options, "t18.csv", "u.csv")).isEmpty();
    assertThat(warnings(options, "u2018.csv")).startsWith("--year-pattern");
    assertThat(warnings(BuildOptions.defaults().withRegister("t"))).startsWith("--register");
  }
}
