package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.io.FolderRemoval;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the examples of the README, of every page under docs/ and of each command's help. */
class ManualTest extends CommandWorkspace {
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

  @TempDir static Path classFolder;

  static List<String> pages() throws IOException {
    return Stream.concat(
            Stream.of("README.md", "examples/README.md"),
            files(checkout().resolve("docs")).stream()
                .filter(name -> name.endsWith(".md"))
                .map(name -> "docs/" + name))
        .toList();
  }

  static List<Arguments> examples() throws IOException {
    Map<String, String> signs =
        new TreeMap<>(
            Map.of(
                "sh",
                "(?ms).*^(\\./)?annals .*",
                "sql",
                "(?s).*```sql.*",
                "java",
                "(?s).*```java.*"));
    List<Arguments> examples = new ArrayList<>();
    for (String page : pages()) {
      String text = Files.readString(checkout().resolve(page));
      signs.forEach(
          (language, sign) -> {
            if (text.matches(sign)) {
              examples.add(Arguments.of(page, language));
            }
          });
    }
    return examples;
  }

  static Stream<String> commands() {
    return commands("");
  }

  @ParameterizedTest
  @MethodSource("examples")
  void aPagesExamplesRun(String page, String language) throws Exception {
    String text = Files.readString(checkout().resolve(page));
    ManualRunner manual = example();
    if (language.equals("sh") && text.contains("annals build examples/raw -o store &&")) {
      FolderRemoval.delete(store());
    }
    assertThat(manual.run(text, language)).isPositive();
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyHelpHasAnExampleThatRuns(String command) throws IOException {
    String help = help(command);
    assertThat(help).containsPattern("(?s)\\RExamples?:(\\R  annals [^\\n]*)+\\s*$");
    ManualRunner manual = example();
    if (command.endsWith("import")) {
      manual.commands("annals dictionary export store bef bef.xlsx", null);
    }
    assertThat(manual.commands(help.substring(help.indexOf("Example")), null)).isPositive();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsSomewhere(String page) throws IOException {
    Path file = checkout().resolve(page);
    for (MatchResult link : LINK.matcher(Files.readString(file)).results().toList()) {
      Path target = link.group(1).isEmpty() ? file : file.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(Files.readAllLines(target))
            .filteredOn(line -> line.startsWith("#"))
            .map(
                line ->
                    line.toLowerCase(Locale.ROOT).replaceAll("^#+ |[^\\w -]", "").replace(' ', '-'))
            .contains(link.group(2));
      }
    }
  }

  /** Gives the test the example register's sources, and a store that is built from them. */
  private ManualRunner example() throws IOException {
    PreparedWorkspace.restore(this, classFolder, this::buildExample);
    return new ManualRunner(folder);
  }

  private void buildExample() throws IOException {
    Path examples = checkout().resolve("examples");
    Files.createDirectories(raw());
    for (String name : files(examples)) {
      byte[] content = Files.readAllBytes(examples.resolve(name));
      bytes("../examples/" + name, content);
      if (name.startsWith("raw/")) {
        bytes("../" + name, content);
      }
    }
    build();
  }

  private static Stream<String> commands(String parent) {
    Stream<String> children =
        help(parent)
            .lines()
            .dropWhile(line -> !line.equals("Commands:"))
            .takeWhile(line -> !line.isEmpty())
            .filter(line -> line.matches("  \\w.*"))
            .map(line -> (parent + " " + line.strip().replaceFirst(" .*", "")).strip());
    return Stream.concat(Stream.of(parent), children.flatMap(ManualTest::commands));
  }

  private static String help(String command) {
    return succeeded(annals((Object[]) (command + " --help").strip().split(" ")));
  }
}
