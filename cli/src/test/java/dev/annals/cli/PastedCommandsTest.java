package dev.annals.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.message.ShellCommands;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A printed command gives Annals the arguments from which it was made. */
class PastedCommandsTest {
  private static final String ALPHABET = "aaé1  \"'\\\\%$`&|<>^*?,;@#(){}-.:=!~";

  @TempDir Path folder;

  @Test
  void onWindowsAnyArgumentsComeBackWithNoWildcardLeftOpen() {
    for (List<String> arguments : commands(2_000)) {
      List<WindowsArguments.Word> words =
          WindowsArguments.split(ShellCommands.forWindows("annals", arguments));
      assertThat(words).noneMatch(WindowsArguments.Word::hasWildcard);
      assertThat(words.stream().map(WindowsArguments.Word::text).skip(1).dropWhile("--%"::equals))
          .containsExactlyElementsOf(arguments);
    }
  }

  @Test
  void powerShellIsStoppedOnlyWhereItWouldChangeAnArgument() {
    assertThat(ShellCommands.forWindows("annals", List.of("build", "-o", "D:\\my støre")))
        .isEqualTo("annals build -o \"D:\\my støre\"");
    assertThat(ShellCommands.forWindows("C:\\a b\\annals.cmd", List.of("list", "R&D")))
        .isEqualTo("annals --% list \"R&D\"");
    assertThat(ShellCommands.forWindows("annals", List.of("list", "a%PATH%b")))
        .isEqualTo("annals --% list \"a\"%\"PATH\"%\"b\"");
  }

  @Test
  void aTypedLineIsSplitAsTheCRuntimeSplitsIt() {
    assertThat(WindowsArguments.split("a\\\\\\b  d\"e f\"g\th\\\\\\\"i \"j\\\\\" \"\" *.csv"))
        .extracting(WindowsArguments.Word::text)
        .containsExactly("a\\\\\\b", "de fg", "h\\\"i", "j\\", "", "*.csv");
  }

  @Test
  void aPathThatTheSystemForbidsIsWrongUsage() {
    StringWriter printed = new StringWriter();
    PrintWriter both = new PrintWriter(printed);
    assertThat(Main.run(new String[] {"list", "raw\0\""}, both, both)).isEqualTo(2);
    assertThat(printed.toString())
        .contains("is not a path", "backslash")
        .doesNotContain("Exception");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void shPassesThemOn() throws Exception {
    assertPassedOn(ShellCommands::forSh, "", "sh");
  }

  /** Its legacy mode is that of Windows PowerShell, and of any PowerShell for a .cmd file. */
  @Test
  @EnabledOnOs(OS.LINUX)
  @EnabledIfEnvironmentVariable(named = "ANNALS_TEST_PWSH", matches = ".+")
  void powerShellPassesThemOn() throws Exception {
    assertPassedOn(
        ShellCommands::forWindows,
        "$PSNativeCommandArgumentPassing = 'Legacy'",
        System.getenv("ANNALS_TEST_PWSH"));
  }

  private void assertPassedOn(
      BiFunction<String, List<String>, String> printer, String firstLine, String shell)
      throws Exception {
    Path echo = Files.writeString(folder.resolve("echo"), "#!/bin/sh\nprintf '%s\\n' \"$@\"\n");
    Files.setPosixFilePermissions(echo, PosixFilePermissions.fromString("rwx------"));
    List<List<String>> commands = commands(200);
    List<String> lines = new ArrayList<>(List.of(firstLine));
    commands.forEach(arguments -> lines.add(printer.apply("./echo", arguments)));
    Path script = Files.write(folder.resolve("pasted.ps1"), lines);
    ProcessBuilder run = new ProcessBuilder(shell, script.toString()).directory(folder.toFile());
    run.environment().put("POWERSHELL_TELEMETRY_OPTOUT", "1");
    run.environment().put("POWERSHELL_UPDATECHECK", "Off");
    Process process = run.redirectErrorStream(true).start();
    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8).lines())
        .containsExactlyElementsOf(commands.stream().flatMap(List::stream).toList());
  }

  private static List<List<String>> commands(int count) {
    Random random = new Random(1);
    return Stream.generate(() -> List.of("query", word(random), word(random)))
        .limit(count)
        .toList();
  }

  private static String word(Random random) {
    StringBuilder word = new StringBuilder();
    random
        .ints(random.nextInt(7), 0, ALPHABET.length())
        .forEach(at -> word.append(ALPHABET.charAt(at)));
    return word.toString();
  }
}
