package dev.annals.tests;

import static dev.annals.tests.CommandWorkspace.checkout;
import static dev.annals.tests.CommandWorkspace.succeeded;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.message.ShellCommands;
import dev.annals.tests.CommandWorkspace.Ran;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Types commands into Wine's cmd, where the Windows zip is installed. */
@EnabledIfEnvironmentVariable(
    named = "ANNALS_WINDOWS_ZIP",
    matches = ".+",
    disabledReason = "ANNALS_WINDOWS_ZIP does not name the Windows zip")
@Execution(ExecutionMode.CONCURRENT)
class WindowsZipTest {
  private static final Pattern COMMANDS_AND_OUTPUT =
      Pattern.compile("(?s)```sh\\n(.*?)```\\n(?:```\\n(.*?)```)?");
  private static final String ROWS =
      "query store \"SELECT year, x FROM bef ORDER BY ALL\" --format csv";

  private static WineMachine wine;

  /** The test's own folder on the disk, in which its commands are typed. */
  private Path folder;

  @BeforeAll
  static void install(@TempDir Path home) throws Exception {
    wine = WineMachine.start(home, checkout().resolve(System.getenv("ANNALS_WINDOWS_ZIP")));
  }

  @AfterAll
  static void stop() throws Exception {
    if (wine != null) {
      wine.stop();
    }
  }

  @BeforeEach
  void makeFolder() throws IOException {
    folder = Files.createTempDirectory(wine.disk(), "my däta ");
  }

  @Test
  void theWalkThroughRuns() throws Exception {
    Path raw = wine.installed().resolve("examples/raw");
    for (String name : CommandWorkspace.files(raw)) {
      Files.copy(raw.resolve(name), place("raw/" + name));
    }
    String page = Files.readString(wine.installed().resolve("docs/walk-through.md"));
    List<MatchResult> blocks = COMMANDS_AND_OUTPUT.matcher(page).results().toList();
    assertThat(blocks).isNotEmpty();
    for (MatchResult block : blocks) {
      String printed = "";
      for (String line : block.group(1).lines().toList()) {
        Ran ran = wine.cmd(folder, line);
        succeeded(ran);
        printed = ran.out();
      }
      if (block.group(2) != null) {
        assertThat(printed).isEqualTo(block.group(2));
      }
    }
    // These need modules of Java that the walk-through does not.
    succeeded(annals("dictionary export store bef bef.xlsx"));
    succeeded(annals("dictionary import store bef bef.xlsx"));
  }

  @Test
  void theInstallPagesExampleRuns() throws Exception {
    String page = Files.readString(wine.installed().resolve("docs/install.md"));
    String printed = "";
    for (String line : page.split("```bat\n", 2)[1].split("\n```", 2)[0].lines().toList()) {
      printed = succeeded(wine.cmd(wine.installed(), line));
    }
    assertThat(printed).endsWith("175\n");
  }

  @Test
  void aStoreOnAShareTakesAnyLetterAndNamesItsServerForSpark() throws Exception {
    write("Łódź/bef2019.csv", "X\nŁódź\nLódz\n");
    String share = "\\\\server\\share\\" + folder.getFileName();
    String store = " \"" + share + "\\東京\"";
    succeeded(annals("build Łódź\\*.csv -o" + store));
    assertThat(out("query" + store + " \"FROM bef SELECT x WHERE x = 'Łódź'\" --format csv"))
        .isEqualTo("X\nŁódź\n");
    assertThat(out("sql" + store + " bef --dialect spark"))
        .contains("file://server/share/" + folder.getFileName() + "/東京/bef/");
  }

  @Test
  void oneFileUnderManySpellingsIsOneDelivery() throws Exception {
    write("raw/bef2019.csv", "X\n1\n");
    succeeded(annals("build raw -o store --duplicates keep"));
    String within = folder.getFileName() + "\\RAW\\BEF2019.CSV\"";
    succeeded(annals("build \"E:\\" + within + " \"\\\\server\\share\\" + within + " -o store"));
    assertThat(out(ROWS)).isEqualTo("year,X\n2019,1\n");
  }

  @Test
  void aStoreFromLinuxGoesOnThoughItsPathsHaveColons() throws Exception {
    write("raw/12:30/bef2019.csv", "X\n1\n");
    write("raw/what?/bef2019.csv", "X\n2\n");
    succeeded(
        CommandWorkspace.annals("build", folder.resolve("raw"), "-o", folder.resolve("store")));
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(place("more.zip")))) {
      zip.putNextEntry(new ZipEntry("at 9:15/bef2020.csv"));
      zip.write("X\n3\n".getBytes(StandardCharsets.UTF_8));
    }
    succeeded(annals("build more.zip -o store --duplicates all"));
    assertThat(out("query store \"SELECT x, source_file FROM bef ORDER BY x\" --format csv"))
        .isEqualTo("X,source_file\n1,12:30/bef2019.csv\n2,what?/bef2019.csv\n3,bef2020.csv\n");
  }

  @Test
  void aLongSourceIsReadAndALongStoreIsRefused() throws Exception {
    String deep = "a-long-folder-name\\".repeat(14);
    write("raw/" + deep.replace('\\', '/') + "bef2019.csv", "X\n\"two\nlines\"\n");
    Ran refused = annals("build raw -o " + deep + "store");
    assertThat(refused.status()).isOne();
    assertThat(refused.err()).contains("Use a folder with a shorter path");
    assertThat(folder.resolve("a-long-folder-name")).doesNotExist();
    assertThat(succeeded(annals("build raw -o store"))).contains("1 row");
  }

  @Test
  void aBuildWaitsForTheDatabaseAndForAPart() throws Exception {
    write("raw/bef2018.csv", "X\n1\n");
    write("raw/bef2019.csv", "X\n2\n");
    succeeded(annals("build raw -o store"));
    write("raw/bef2018.csv", "X\n10\n");
    write("raw/bef2019.csv", "X\n20\n");
    AutoCloseable database = wine.hold("database", folder.resolve("store/registers.duckdb"));
    try (database) {
      Ran ran = annals("build raw -o store");
      assertThat(ran.status()).isOne();
      assertThat(ran.err()).contains("the database is open in").doesNotContain("Sharing violation");
    }
    AutoCloseable part = wine.hold("file", folder.resolve("store/bef/year=2019/part-0.parquet"));
    try (part) {
      Ran ran = annals("build raw -o store");
      assertThat(ran.status()).isOne();
      assertThat(ran.err()).contains("part-0.parquet").doesNotContain("Sharing violation");
      assertThat(out(ROWS)).isEqualTo("year,X\n2018,1\n2019,2\n");
    }
    succeeded(annals("build raw -o store"));
    assertThat(out(ROWS)).isEqualTo("year,X\n2018,10\n2019,20\n");
  }

  @Test
  void aBriefLockIsWaitedOut() throws Exception {
    write("raw/bef2019.csv", "X\n1\n");
    succeeded(annals("build raw -o store"));
    write("raw/bef2019.csv", "X\n10\n");
    Ran ran =
        wine.runJava(
            folder,
            BrieflyLockedBuild.class,
            "store/registers.duckdb",
            "store/bef/year=2019/part-0.parquet");
    assertThat(succeeded(ran)).contains("released registers.duckdb", "released part-0.parquet");
    assertThat(out(ROWS)).isEqualTo("year,X\n2019,10\n");
  }

  @Test
  void aPrintedCommandPastesIntoCmd() throws Exception {
    write("raw/bef2019.csv", "X\n1\n");
    succeeded(annals("build raw -o \"R&D\""));
    String text = "a & b | <c> ^ $d `e` \"f g\" 5\\";
    String line =
        ShellCommands.forWindows(
            "annals", List.of("query", "R&D", "SELECT '" + text + "' AS t", "--format", "csv"));
    assertThat(wine.cmd(folder, line).all())
        .isEqualTo("t\n\"" + text.replace("\"", "\"\"") + "\"\n");
  }

  private Ran annals(String arguments) throws Exception {
    return wine.cmd(folder, "annals " + arguments);
  }

  private String out(String arguments) throws Exception {
    Ran ran = annals(arguments);
    succeeded(ran);
    return ran.out();
  }

  private Path write(String name, String content) throws IOException {
    return Files.writeString(place(name), content);
  }

  private Path place(String name) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return file;
  }
}
