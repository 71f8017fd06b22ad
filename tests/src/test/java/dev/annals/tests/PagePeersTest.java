package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.annals.internal.store.convert.AwkwardColumns;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other programs read from Annals' own pages what they read from DuckDB's. */
@Tag("acceptance")
class PagePeersTest extends CommandWorkspace {
  @ParameterizedTest
  @CsvSource({
    "ANNALS_TEST_RSCRIPT, read-pages.R, arrow",
    "ANNALS_TEST_PYTHON, read-pages.py, pyarrow polars"
  })
  void aPeerGetsTheSameValues(String variable, String script, String peers)
      throws IOException, InterruptedException {
    assumeTrue(!System.getenv().getOrDefault(variable, "").isEmpty(), variable + " is not set");
    AwkwardColumns.writeBothWays(folder);
    assertThat(printedBy(System.getenv(variable), script).lines())
        .containsExactlyElementsOf(
            Stream.of(peers.split(" ")).map(peer -> peer + " 60678 68").toList());
  }
}
