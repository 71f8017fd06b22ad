package dev.annals.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;

/** Runs the blocks of a page of the manual in a folder, as a reader would. */
record ManualRunner(Path folder) {
  private static final Pattern BLOCK =
      Pattern.compile("(?s)```(\\w*)\\n(.*?)```\\n(?:```\\n(.*?)```)?");
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|'([^']*)'|#.*|(\\S+)");
  private static final Pattern FILE =
      Pattern.compile("(raw|store|out|examples)(/.*)?|[\\w-]+\\.(xlsx|csv|sql|toml)");

  private static final String RSCRIPT = System.getenv().getOrDefault("ANNALS_TEST_RSCRIPT", "");

  /** The class around a Java block. Its fields are what the shorter examples take for granted. */
  private static final String PROGRAM =
      """
      import dev.annals.*; import dev.annals.stages.*; import java.nio.charset.*; import java.nio.file.*;
      import java.sql.*; import java.util.*; import java.util.stream.*;
      import org.jooq.DSLContext; import org.jooq.Record; import org.jooq.impl.DSL;
      public class Example {
        static Path store; static Register bef; static DSLContext dsl;
        public static void run(Path folder) throws Exception {
          store = folder.resolve("store");
          try (Register open = Annals.readRegister(store.resolve("bef"))) {
            bef = open;
            dsl = open.dsl();
            BLOCK
          }
        }
      }
      """;

  /**
   * Runs a page's blocks of one language, and returns how many commands, scripts or programs that
   * was. Shell lines that do not call annals are skipped. An R block that shows its output runs in
   * its place among the commands, where ANNALS_TEST_RSCRIPT names R.
   */
  int run(String page, String language) throws Exception {
    int ran = 0;
    for (MatchResult block :
        BLOCK.matcher(page).results().filter(found -> runsWith(found, language)).toList()) {
      ran +=
          switch (block.group(1)) {
            case "sh" -> commands(block.group(2), block.group(3));
            case "r" -> analysis(block.group(2), block.group(3));
            case "sql" -> script(block.group(2));
            default -> program(block.group(2));
          };
    }
    return ran;
  }

  private static boolean runsWith(MatchResult block, String language) {
    boolean isCheckedR = block.group(1).equals("r") && block.group(3) != null && !RSCRIPT.isEmpty();
    return (isCheckedR ? "sh" : block.group(1)).equals(language);
  }

  private int analysis(String script, String shown) throws IOException, InterruptedException {
    Path file = Files.writeString(folder.resolve("analysis.R"), script);
    Path errors = folder.resolve("analysis.log");
    Process r =
        new ProcessBuilder(RSCRIPT, file.toString())
            .directory(folder.toFile())
            .redirectError(errors.toFile())
            .start();
    String printed = new String(r.getInputStream().readAllBytes(), UTF_8);
    assertThat(r.waitFor()).as(Files.readString(errors)).isZero();
    assertThat(printed).isEqualToNormalizingNewlines(shown);
    return 1;
  }

  int commands(String lines, String shown) throws IOException {
    List<String> commands =
        lines.lines().map(String::strip).filter(line -> line.matches("(\\./)?annals .*")).toList();
    String printed = "";
    for (String command : commands) {
      printed = command(command.replaceFirst(" &&$", ""));
    }
    if (shown != null) {
      assertThat(printed).isEqualToNormalizingNewlines(shown);
    }
    return commands.size();
  }

  private String command(String line) throws IOException {
    List<String> words = new ArrayList<>();
    for (MatchResult found : WORD.matcher(line).results().toList()) {
      IntStream.rangeClosed(1, 3)
          .mapToObj(found::group)
          .filter(Objects::nonNull)
          .forEach(
              word -> {
                boolean isPath =
                    FILE.matcher(word).matches()
                        || isStore(word)
                        || words.indexOf("-o") == words.size() - 1;
                words.add(isPath && !words.isEmpty() ? folder.resolve(word).toString() : word);
              });
    }
    int end = words.contains(">") ? words.indexOf(">") : words.size();
    CommandWorkspace.Ran ran = CommandWorkspace.annals(words.subList(1, end).toArray());
    assertThat(ran.status()).as(line + "\n" + ran.all()).isZero();
    if (end < words.size()) {
      Files.writeString(Path.of(words.get(end + 1)), ran.out());
    }
    return ran.out();
  }

  private boolean isStore(String word) {
    return word.matches("[\\w-]+") && Files.isDirectory(folder.resolve(word).resolve(".annals"));
  }

  private int script(String statements) throws IOException {
    for (String statement : statements.lines().toList()) {
      CommandWorkspace.sql(folder.resolve("store/registers.duckdb").toString(), statement);
    }
    command("annals build -o store");
    return 1;
  }

  private int program(String statements) throws Exception {
    Path classes = Files.createTempDirectory(folder, "classes");
    String placed =
        statements
            .replace("Path.of(", "folder.resolve(")
            .replace("duckdb:store", "duckdb:\" + folder + \"/store")
            .replace(
                "System.out", "new java.io.PrintStream(java.io.OutputStream.nullOutputStream())");
    Path source =
        Files.writeString(classes.resolve("Example.java"), PROGRAM.replace("BLOCK", placed));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, "-proc:none", "-encoding", "UTF-8", source.toString());
    assertThat(status).as(errors.toString(UTF_8)).isZero();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      loader.loadClass("Example").getMethod("run", Path.class).invoke(null, folder);
    }
    return 1;
  }
}
