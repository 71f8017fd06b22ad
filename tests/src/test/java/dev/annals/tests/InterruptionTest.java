package dev.annals.tests;

import static dev.annals.tests.CommandWorkspace.checkout;
import static dev.annals.tests.CommandWorkspace.succeeded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.annals.Annals;
import dev.annals.BuildOptions;
import dev.annals.Summary;
import dev.annals.cli.Main;
import dev.annals.internal.base.io.FolderRemoval;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Runs that really are killed, or meet a full disk. {@code -Dkills=50} kills more of them. */
class InterruptionTest extends CommandWorkspace {
  private static final int YEARS = 6;
  private static final int ROWS = 5000;

  private void deliver(String folder, int years, int first) throws IOException {
    for (int year = 2000; year < 2000 + years; year++) {
      parquet(
          folder + "/t" + year + ".parquet",
          "select range as id, md5(range::varchar) as name from range("
              + first
              + ", "
              + (first + ROWS)
              + ")");
    }
  }

  /** A store with a choice, and a delivery that replaces its parts and adds others. */
  private Path prepare() throws IOException {
    deliver("first", YEARS / 2, 0);
    build();
    succeeded(annals("dictionary", "set", store(), "t", "NAME", "--rename", "KEPT"));
    deliver("second", YEARS, ROWS / 2);
    return Files.move(store(), folder.resolve("before"));
  }

  private void restore(Path before) throws IOException {
    FolderRemoval.delete(store());
    for (String name : files(before)) {
      Files.createDirectories(store().resolve(name).getParent());
      Files.copy(before.resolve(name), store().resolve(name), StandardCopyOption.COPY_ATTRIBUTES);
    }
  }

  private void assertWholeAndFinishable() throws IOException {
    assertThat(parts()).hasSizeGreaterThanOrEqualTo(YEARS / 2);
    for (String part : parts()) {
      assertThat(sql("", "select count(distinct name) from '" + store().resolve(part) + "'").get(0))
          .isIn("" + ROWS, "" + (ROWS + ROWS / 2));
    }
    build();
    assertThat(query("select count(kept) from t"))
        .containsExactly("" + (YEARS * ROWS + YEARS / 2 * ROWS / 2));
    assertThat(files(store()))
        .filteredOn(
            name ->
                !name.matches(
                    "t/.*|registers.duckdb|annals.(R|py)|.annals/(lock|logs/.*|views/.*|choices/t.json|last-build.json|settled.json)"))
        .hasSize(YEARS / 2)
        .allMatch(name -> name.startsWith(".annals/deliveries/"));
    assertThat(succeeded(annals("verify", store()))).contains("verified 9 of 9");
  }

  /** Starts a build, and returns when it has begun to change the store. */
  private Process begin() throws Exception {
    Path logs = store().resolve(".annals/logs");
    int before = files(logs).size();
    Process process =
        ChildJvm.command(Main.class, Map.of(), "build", raw(), "-o", store())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    while (process.isAlive() && files(logs).size() == before) {
      Thread.sleep(5);
    }
    return process;
  }

  @Test
  void aKilledRunLosesNothingAndTheNextFinishesIt() throws Exception {
    Path before = prepare();
    restore(before);
    Process whole = begin();
    long start = System.nanoTime();
    assertThat(tryBuild().err()).contains("another run of Annals is changing");
    assertThat(whole.waitFor()).isZero();
    long millis = (System.nanoTime() - start) / 1_000_000;

    Random random = new Random(1);
    for (int kill = Integer.getInteger("kills", 1); kill > 0; kill--) {
      restore(before);
      Process process = begin();
      process.waitFor(random.nextLong(millis), TimeUnit.MILLISECONDS);
      process.destroyForcibly().waitFor();
      assertWholeAndFinishable();
    }
  }

  /** A limit on the size of a file fails writes as a full disk does. */
  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aDiskThatFillsLosesNothing() throws Exception {
    restore(prepare());
    // The launcher's DuckDB lies unpacked, and is not written to the temporary folder first.
    assumeTrue(
        Files.exists(checkout().resolve("cli/target/annals.jar")), "the jar is made by mvn verify");
    succeeded(
        ChildJvm.run(new ProcessBuilder(checkout().resolve("annals").toString(), "--version")));
    Ran ran =
        ChildJvm.run(
            new ProcessBuilder(
                "sh",
                "-c",
                "ulimit -f 260; exec \"$@\" 2>&1",
                "sh",
                checkout().resolve("annals").toString(),
                "build",
                raw().toString(),
                "-o",
                store().toString()));
    assertThat(ran.status()).as(ran.all()).isEqualTo(1);
    assertThat(ran.all()).contains("could not be written").doesNotContain("Exception", "\tat ");
    assertWholeAndFinishable();
  }

  @Test
  void aSourceThatChangesWhileItIsReadKeepsItsEarlierRows() throws IOException {
    Path file = text("t2000.csv", "a", "1");
    build();
    text("t2000.csv", "a", "2", "3");
    Summary summary =
        Annals.build(
            List.of(raw()),
            store(),
            BuildOptions.defaults()
                .withProgress(
                    (done, all) -> {
                      try {
                        Files.writeString(file, "4\n", StandardOpenOption.APPEND);
                      } catch (IOException e) {
                        throw new UncheckedIOException(e);
                      }
                    }));
    assertThat(summary.failures())
        .singleElement()
        .satisfies(failure -> assertThat(failure.message()).contains("changed while it was read"));
    assertThat(query("select a from t")).containsExactly("1");
  }
}
