package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.io.FolderRemoval;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Cuts short, at each step in turn, a build that moves rows between parts. */
class RegroupingFaultTest extends CommandWorkspace {
  @Test
  void noRowIsLostOrDoubledWhateverCommandFollows() throws IOException {
    text("t.csv", "id,at", "1,2018", "2,2019");
    int every = Integer.getInteger("every", 5);
    for (int step = 0; ; step += every) {
      FolderRemoval.delete(store());
      build();
      Ran ran;
      try (StepFault fault = new StepFault(store(), step)) {
        ran = tryBuild("--year-from", "at");
        if (ran.status() == 0 && fault.steps.size() <= step) {
          assertThat(step).isGreaterThan(10);
          return;
        }
      }
      Ran read = annals("query", store(), "select id from t", "--format", "csv");
      assertThat(read.out().lines().skip(1))
          .as("step " + step + read.err())
          .containsExactly("1", "2");
      succeeded(annals("build", "-o", store()));
      assertThat(query("select id from t")).as("step " + step).containsExactly("1", "2");
      build("--year-from", "at");
      assertThat(query("select year, id from t")).containsExactly("2018|1", "2019|2");
    }
  }
}
