package dev.annals.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.annals.internal.base.io.FolderRemoval;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The files annals.R and annals.py of a store, and the SQL that they run. */
class ClientScriptsTest extends CommandWorkspace {
  @TempDir static Path classFolder;

  @BeforeEach
  void prepare() throws IOException {
    PreparedWorkspace.restore(this, classFolder, this::buildStore);
  }

  private void buildStore() throws IOException {
    text("t2019.csv", "id,sex,kind", "1,1,a");
    text("t2020.csv", "id,sex,kind", "2,2,b");
    text("u [å]'s.csv", "id,pay", "1,10", "2,20");
    Path towns = Files.writeString(folder.resolve("towns.csv"), "k,v\n1,Ribe\n2,Århus\n");
    build();
    query(
        """
        update dictionary.variables set uniclass = 'factor' where uniname = 'KIND';
        update dictionary.variables set label = 'Køn; it''s "sex"' where uniname = 'SEX';
        insert into dictionary.labels values
          ('t', 'SEX', '', '1', 'Man'), ('t', 'SEX', '2019', '2', 'Wife'), ('t', 'SEX', '2020-', '2', 'Woman');
        insert into dictionary.derivations values ('t', 1, 'TWICE', 'ID * 2')
        """);
    succeeded(
        annals(
            "dictionary",
            "lookup",
            store(),
            "t",
            "ID",
            "--from",
            towns,
            "--key",
            "k",
            "--value",
            "v",
            "--as",
            "TOWN"));
    succeeded(annals("define", store(), "women", "select ID, SEX, year from T where SEX = 2"));
  }

  @ParameterizedTest
  @CsvSource({"ANNALS_TEST_RSCRIPT, hold-registers.R", "ANNALS_TEST_PYTHON, hold-registers.py"})
  @Tag("acceptance")
  void anOpenRegisterBlocksNoChangeAndACopyKeepsItsOwnRows(String variable, String script)
      throws IOException, InterruptedException {
    assumeTrue(!System.getenv().getOrDefault(variable, "").isEmpty(), variable + " is not set");
    Path copy = copyOfStore("it's [a] {copy} of ø, year=1");
    Process client = start(System.getenv(variable), script, copy);
    try (BufferedReader out = client.inputReader(UTF_8)) {
      String labels = "Køn; it's \"sex\"|1=Man 2=Wife in 2019; Woman in 2020-";
      assertThat(untilItWaits(out))
          .containsExactly(
              "t|u [å]'s|women", "1:a:Ribe:2 2:b:Århus:4", "1:10 2:20", labels, labels);

      text("t2021.csv", "id,sex,kind", "3,2,c");
      build();
      succeeded(annals("dictionary", "set", store(), "t", "KIND", "--rename", "SORT"));
      letGoOn(client);
      assertThat(untilItWaits(out)).containsExactly("1 2", "1:a 2:b 3:c", "2 3");

      text("t2020.csv", "id,sex,kind", "22,2,d");
      build();
      letGoOn(client);
      assertThat(untilItWaits(out)).containsExactly("again", "1 22 3", "1:a:Ribe 2:b:Århus");
      assertThat(client.waitFor()).isZero();
    } finally {
      client.destroy();
    }
  }

  @Test
  void aStoreGainsTheFilesAtAnyChangeAndKeepsTheUsersOwn() throws IOException {
    build();
    Path views = store().resolve(".annals/views");
    String sql = Files.readString(views.resolve("u [å]'s.sql"));
    assertThat(Files.readString(views.resolve("t.sql"))).doesNotContain(folder.toString());
    FolderRemoval.delete(views);
    Files.delete(store().resolve("annals.R"));
    Files.writeString(store().resolve("annals.py"), "mine");

    assertThat(succeeded(annals("dictionary", "set", store(), "t", "ID", "--label", "Person")))
        .contains("annals.py is your own");
    assertThat(views.resolve("u [å]'s.sql")).content(UTF_8).isEqualTo(sql);
    assertThat(store().resolve("annals.py")).hasContent("mine");
    assertThat(files(store())).contains("annals.R", ".annals/annals.py");

    try (StepFault counter = new StepFault(store(), StepFault.NONE)) {
      assertThat(build()).doesNotContain("annals.py");
      assertThat(counter.steps).noneMatch(step -> step.matches(".*\\.(sql|parts|R|py)"));
    }
    succeeded(annals("define", store(), "women", "--remove"));
    assertThat(views.resolve("women.sql")).doesNotExist();
  }

  /** The copy has no database, and nothing in it can be written. */
  private Path copyOfStore(String name) throws IOException {
    Path copy = folder.resolve(name);
    for (String file : files(store())) {
      if (!file.equals("registers.duckdb")) {
        Files.createDirectories(copy.resolve(file).getParent());
        assertThat(Files.copy(store().resolve(file), copy.resolve(file)).toFile().setReadOnly())
            .isTrue();
      }
    }
    return copy;
  }

  private Process start(String program, String script, Path copy) throws IOException {
    Path file = checkout().resolve("tests/src/test/resources/" + script);
    ProcessBuilder command =
        new ProcessBuilder(program, file.toString(), store().toString(), copy.toString())
            .directory(folder.toFile())
            .redirectErrorStream(true);
    command.environment().put("LC_ALL", "C.UTF-8");
    return command.start();
  }

  private static void letGoOn(Process client) throws IOException {
    client.getOutputStream().write('\n');
    client.getOutputStream().flush();
  }

  private static List<String> untilItWaits(BufferedReader out) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String line = out.readLine();
        line != null && !line.equals("wait");
        line = out.readLine()) {
      lines.add(line);
    }
    return lines;
  }
}
