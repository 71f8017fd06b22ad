package dev.annals.internal.source.discover;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.BuildOptions;
import dev.annals.Notice;
import dev.annals.internal.base.message.SummaryBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceFinderTest {
  @TempDir Path raw;
  private final SummaryBuilder summary = new SummaryBuilder();

  private List<Path> find(BuildOptions options, String... files) throws IOException {
    for (String name : files) {
      Files.createDirectories(raw.resolve(name).getParent());
      Files.createFile(raw.resolve(name));
    }
    return SourceFinder.find(List.of(raw), options, path -> false, summary).stream()
        .map(source -> raw.relativize(source.path()))
        .toList();
  }

  @Test
  void shallowFoldersComeFirstAndNumbersSortByValue() throws IOException {
    assertThat(find(BuildOptions.defaults(), "a/t2020.csv", "t2020_10.csv", "t2020_2.csv"))
        .containsExactly(Path.of("t2020_2.csv"), Path.of("t2020_10.csv"), Path.of("a/t2020.csv"));
    assertThat(summary.notices()).isEmpty();
  }

  @Test
  void whatIsPassedOverOrDoubtfulIsTold() throws IOException {
    assertThat(
            find(
                BuildOptions.defaults(),
                "t2020.csv",
                "t2020.dta",
                "u2020_1990.csv",
                "x.pdf",
                "README.txt",
                "~$t.xlsx"))
        .containsExactly(Path.of("t2020.dta"), Path.of("u2020_1990.csv"));
    assertThat(summary.notices())
        .map(Notice::kind)
        .containsExactly("better-typed-twin", "other-files", "ambiguous-year");
  }

  @Test
  void onlyAGlobThatMatchesNothingGetsAWarning() throws IOException {
    BuildOptions options =
        BuildOptions.defaults().withExcludes(List.of("old/", "o*", ".git", "*.sas7bcat", "olde"));
    assertThat(find(options, "t.csv", "old/t.csv", ".git/t.csv", "formats.sas7bcat"))
        .containsExactly(Path.of("t.csv"));
    assertThat(summary.warnings())
        .containsExactly("--exclude olde matches no file or folder that was searched");
  }
}
