package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ExampleTest extends CommandWorkspace {
  private final Path examples = checkout().resolve("examples/raw");

  @Test
  void theFilesAreWhatTheirGeneratorMakes() throws IOException {
    ExampleRegister.write(raw());
    assertSameFiles(examples, raw());
    ExampleStudy.write(folder.resolve("study"));
    assertSameFiles(examples.resolveSibling("study"), folder.resolve("study"));
  }

  private static void assertSameFiles(Path kept, Path made) throws IOException {
    assertThat(files(kept)).isEqualTo(files(made));
    for (String name : files(made)) {
      assertThat(kept.resolve(name)).hasSameBinaryContentAs(made.resolve(name));
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theReadmeCommandPrintsWhatTheReadmeShows() throws Exception {
    assumeTrue(
        Files.exists(checkout().resolve("cli/target/annals.jar")), "the jar is made by mvn verify");
    List<String> blocks =
        Pattern.compile("```\\w*\\n(.*?)```", Pattern.DOTALL)
            .matcher(Files.readString(checkout().resolve("README.md")))
            .results()
            .map(block -> block.group(1))
            .toList();
    Files.createSymbolicLink(folder.resolve("annals"), checkout().resolve("annals"));
    Files.createSymbolicLink(folder.resolve("examples"), examples.getParent());

    ProcessBuilder command =
        new ProcessBuilder("sh", "-c", blocks.get(0))
            .directory(folder.toFile())
            .redirectErrorStream(true);
    // A server's temporary folder may forbid programs, so no library may be unpacked there.
    command.environment().put("ANNALS_JAVA_OPTS", "-Djava.io.tmpdir=" + folder.resolve("absent"));
    CommandWorkspace.Ran ran = ChildJvm.run(command);
    // JUnit would warn of links that lead out of its folder.
    Files.delete(folder.resolve("annals"));
    Files.delete(folder.resolve("examples"));

    assertThat(ran.status()).as(ran.out()).isZero();
    assertThat(ran.out()).endsWith(blocks.get(1));
  }
}
