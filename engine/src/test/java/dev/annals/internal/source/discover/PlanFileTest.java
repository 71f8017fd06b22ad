package dev.annals.internal.source.discover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.annals.BuildOptions;
import dev.annals.internal.base.message.SummaryBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanFileTest {
  @TempDir Path folder;
  private final SummaryBuilder summary = new SummaryBuilder();

  private List<String> read(String... lines) throws IOException {
    Files.writeString(folder.resolve("a2018.csv"), "");
    Files.writeString(folder.resolve("b2019.csv"), "");
    Path plan = Files.write(folder.resolve("plan.csv"), List.of(lines));
    return PlanFile.sources(
            plan, BuildOptions.defaults(), path -> false, PlacingMemory.none(), summary)
        .stream()
        .map(source -> source.path().getFileName() + " " + source.register() + " " + source.year())
        .toList();
  }

  @Test
  void rowsKeepTheirOrderAndCellsStayText() throws IOException {
    assertThat(read("Year;Source;Register;status", "2001;b2019.csv;007;new", ";a2018.csv;NA;new"))
        .containsExactly("b2019.csv 007 2001", "a2018.csv na null");
    assertThat(summary.notices()).isEmpty();
  }

  @Test
  void aColumnThatDoesNothingGetsAWarning() throws IOException {
    read("source,register,year,encoding", "a2018.csv,a,2018,latin1");
    assertThat(summary.warnings()).singleElement().asString().endsWith("its column encoding");
  }

  @Test
  void everyMistakeIsNamedAtOnce() {
    assertThatThrownBy(() -> read("source,register,year", "a2018.csv,a/b,18", "a2018.csv,a,"))
        .hasMessageContainingAll(
            "row 1",
            "'a/b' cannot be the name",
            "'18' is not a year",
            "row 2",
            "a source of its own");
    assertThatThrownBy(() -> read("source,aar", "a2018.csv,2000"))
        .hasMessageEndingWith("this has no register or year");
  }
}
