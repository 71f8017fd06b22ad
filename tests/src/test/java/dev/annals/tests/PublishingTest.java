package dev.annals.tests;

import static dev.annals.tests.CommandWorkspace.succeeded;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Annals;
import dev.annals.Notice;
import dev.annals.Register;
import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.testing.SweepSize;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However a change of a store is cut short, no client gets an answer that was never true. */
class PublishingTest extends CommandWorkspace {
  private static final String TOLD_WHAT_TO_RUN = "an error that says what to run";
  private static final String ROWS =
      "select * from (select t::varchar from t union all select u::varchar from u) order by all";

  private static final String COMMIT = "commit registers.duckdb";
  private static final List<String> KINDS =
      List.of("build", "redelivery", "policy", "remove source", "remove years", "edit");

  @TempDir static Path classFolder;

  @BeforeEach
  void prepare() throws IOException {
    PreparedWorkspace.restore(this, classFolder, this::buildStore);
  }

  /** The year 2019 of t has two deliveries, and 2020 has an integer where a later one has none. */
  private void buildStore() throws IOException {
    text("t2019.csv", "a", "1", "2");
    text("fixed/t2019.csv", "a", "2", "3");
    text("t2020.csv", "a", "10");
    text("u.csv", "b", "5");
    build();
  }

  private List<String> plainAnswer(String query) {
    try {
      return query(query);
    } catch (AssertionError e) {
      assertThat(e.getCause()).hasMessageContaining("annals build -o ");
      return List.of(TOLD_WHAT_TO_RUN);
    }
  }

  /** Runs the SQL under .annals/views as annals.R and annals.py do. */
  private List<String> clientAnswer() throws IOException {
    Path views = store().resolve(".annals/views");
    String script =
        "create macro annals_file(f) as '%1$s/' || f; create macro annals_store() as '%1$s';\n"
                .formatted(store())
            + Files.readString(views.resolve("t.sql"))
            + Files.readString(views.resolve("u.sql"));
    try {
      return sql(":memory:", script + ROWS);
    } catch (AssertionError e) {
      assertThat(e.getCause()).hasMessageContaining("annals build -o ");
      return List.of(TOLD_WHAT_TO_RUN);
    }
  }

  private List<String> lastingFiles() throws IOException {
    return files(store()).stream()
        .filter(name -> !name.startsWith(".annals/logs"))
        .map(name -> name.replaceFirst("deliveries/.*", "deliveries/"))
        .toList();
  }

  private Object[] command(String kind) throws IOException {
    switch (kind) {
      case "build" -> text("u2021.csv", "b", "6");
      case "redelivery" -> {
        text("t2020.csv", "a", "10.6");
        text("fixed/t2019.csv", "a", "2", "4");
      }
      default -> {}
    }
    return switch (kind) {
      case "policy" -> new Object[] {"build", "-o", store(), "--duplicates", "latest"};
      case "remove source" -> new Object[] {"remove", store(), "t", "--source", "t2019.csv"};
      case "remove years" -> new Object[] {"remove", store(), "t", "--years", "2019"};
      case "edit" -> new Object[] {"dictionary", "set", store(), "t", "A", "--class", "numeric"};
      default -> new Object[] {"build", raw(), "-o", store(), "--workers", "1"};
    };
  }

  /** A sample has the last commit and every sixth step, from another start for each kind. */
  private static List<Integer> failingSteps(List<String> steps, String kind) {
    int stride = SweepSize.of(KINDS.size(), 1);
    return IntStream.range(0, steps.size())
        .filter(
            step -> (step + KINDS.indexOf(kind)) % stride == 0 || step == steps.lastIndexOf(COMMIT))
        .boxed()
        .toList();
  }

  @ParameterizedTest
  @FieldSource("KINDS")
  void eachStepFailsInTurnAndRepeatingTheCommandFinishesIt(String kind) throws IOException {
    List<String> oldAnswer = query(ROWS);
    Object[] command = command(kind);
    List<String> steps;
    try (StepFault counter = new StepFault(store(), StepFault.NONE)) {
      succeeded(annals(command));
      steps = counter.steps;
    }
    List<String> newAnswer = query(ROWS);
    List<String> newFiles = lastingFiles();
    assertThat(newAnswer).isNotEqualTo(oldAnswer);
    assertThat(steps).contains(COMMIT);

    for (int step : failingSteps(steps, kind)) {
      prepare();
      command(kind);
      Ran cut;
      try (StepFault fault = new StepFault(store(), step)) {
        cut = annals(command);
        assertThat(cut.err()).as("%s", fault.steps).contains("the disk failed");
      }
      assertThat(plainAnswer(ROWS))
          .as(steps.get(step))
          .isIn(
              cut.status() == 0
                  ? List.of(newAnswer)
                  : List.of(oldAnswer, List.of(TOLD_WHAT_TO_RUN)));
      assertThat(clientAnswer())
          .as(steps.get(step))
          .isIn(oldAnswer, newAnswer, List.of(TOLD_WHAT_TO_RUN));
      succeeded(annals(command));
      assertThat(query(ROWS)).as(steps.get(step)).isEqualTo(newAnswer);
      assertThat(clientAnswer()).as(steps.get(step)).isEqualTo(newAnswer);
      assertThat(lastingFiles()).as(steps.get(step)).isEqualTo(newFiles);
    }
  }

  @Test
  void aViewFailsOnAFileOfOtherTypes() throws IOException {
    sql(
        "",
        "copy (select 10.6::double as a, 'x' as source_file) to '"
            + store().resolve("t/year=2020/part-0.parquet")
            + "'");
    assertThat(plainAnswer("select a from t")).containsExactly(TOLD_WHAT_TO_RUN);
    assertThat(query("select count(*) from t where year = 2019")).containsExactly("3");
  }

  /** The observer stands in for Windows, which refuses to touch a file that is open. */
  @Test
  void aBriefLockIsWaitedForAndAPartHeldOpenChangesNothing() throws IOException {
    List<String> oldAnswer = query(ROWS);
    Object[] command = command("redelivery");
    Path held = store().resolve("t/year=2020/part-0.parquet").toRealPath();
    AtomicInteger refusals = new AtomicInteger(Integer.MAX_VALUE);
    DurableFiles.StepObserver lock =
        (step, file) -> {
          if (file.equals(held) && refusals.getAndDecrement() > 0) {
            throw new AccessDeniedException(file.toString());
          }
        };
    DurableFiles.OBSERVERS.add(lock);
    try {
      assertThat(annals(command).err()).contains(held + " is open in another program");
      assertThat(query(ROWS)).isEqualTo(oldAnswer);
      assertThat(annals("query", store(), "from t").err())
          .contains("t 2019, t 2020 is converted but not published");
      assertThat(annals("export", store(), "t", "-o", folder.resolve("t.csv")).err())
          .contains("not published");
      try (Register t = Annals.readRegister(store().resolve("t"))) {
        assertThat(t.notices()).extracting(Notice::kind).containsExactly("parts-waiting");
      }
      refusals.set(2);
      succeeded(annals(command));
    } finally {
      DurableFiles.OBSERVERS.remove(lock);
    }
    assertThat(query("select max(a) from t")).containsExactly("10.6");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @DisabledOnOs(OS.WINDOWS)
  void aPartThatIsAwayOrUnreadableIsNotTakenForRemoved(boolean unreadable) throws IOException {
    Path year = store().resolve("t/year=2019");
    Path away = Files.move(year, folder.resolve("away"));
    if (unreadable) {
      Files.createSymbolicLink(year, year);
    }
    succeeded(annals("dictionary", "set", store(), "u", "B", "--rename", "C"));
    assertThat(annals("dictionary", "sort", store(), "t").err()).contains("Put it back");
    assertThat(annals("build", "-o", store()).status()).isEqualTo(unreadable ? 1 : 0);

    Files.deleteIfExists(year);
    Files.move(away, year);
    FolderRemoval.delete(raw());
    succeeded(annals("build", "-o", store(), "--duplicates", "keep"));
    assertThat(query("select a from t where year = 2019")).containsExactly("1", "2", "2", "3");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aRegisterFolderThatIsALinkStaysOne() throws IOException {
    Path link = store().resolve("t");
    Files.createSymbolicLink(link, Files.move(link, folder.resolve("other disk")));
    succeeded(annals("dictionary", "set", store(), "t", "A", "--rename", "B"));
    succeeded(annals("remove", store(), "t", "--years", "2019"));
    assertThat(link).isSymbolicLink();
    try (Register register = Annals.readRegister(link)) {
      assertThat(register.dsl().fetchValue("select b from t")).isEqualTo(10L);
    }
  }

  @Test
  void aRenameThatBreaksAUsersViewIsTold() throws IOException {
    query("create view mine as select a from t; create view sound as select year from t");
    assertThat(succeeded(annals("dictionary", "set", store(), "t", "A", "--rename", "B")))
        .contains("your own view main.mine no longer works")
        .doesNotContain("sound");
    assertThat(build()).doesNotContain("mine");
  }

  @Test
  void aQueryMendsAMovedStoreWithoutApplyingEditsThatWait() throws IOException {
    query("update dictionary.variables set uniname = 'RENAMED' where uniname = 'A'");
    Path moved = Files.move(store(), folder.resolve("moved"));
    assertThat(succeeded(annals("query", moved, "select max(a) from t")))
        .contains("10", "are not in the views until you run");
    Files.move(moved, store());
    build();
    assertThat(query("select max(renamed) from t")).containsExactly("10");
  }
}
