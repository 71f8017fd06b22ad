package dev.annals.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.annals.cli.Main;
import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** A folder of sources and a store for one test, and the ways in which a user reaches them. */
abstract class CommandWorkspace {
  /** The exit status of a command, and what it printed. */
  record Ran(int status, String out, String err) {
    String all() {
      return err + out;
    }
  }

  @TempDir Path folder;

  Path raw() {
    return folder.resolve("raw");
  }

  Path store() {
    return folder.resolve("store");
  }

  /** Writes a text source, with each of these strings as a line. */
  Path text(String name, String... lines) throws IOException {
    return bytes(name, (String.join("\n", lines) + "\n").getBytes(UTF_8));
  }

  Path bytes(String name, byte[] content) throws IOException {
    Path file = raw().resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, content);
  }

  Path sas(String name, SasWriter writer) throws IOException {
    return writer.write(raw().resolve(name));
  }

  Path parquet(String name, String query) throws IOException {
    Path file = raw().resolve(name);
    Files.createDirectories(file.getParent());
    sql("", "copy (" + query + ") to '" + file + "' (format parquet)");
    return file;
  }

  static Ran annals(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(
            Stream.of(arguments).map(Object::toString).toArray(String[]::new),
            new PrintWriter(out),
            new PrintWriter(err));
    return new Ran(status, out.toString(), err.toString());
  }

  /** Builds all the sources, and returns the outcome even if the build failed. */
  Ran tryBuild(Object... flags) {
    return annals(
        Stream.concat(Stream.of("build", raw(), "-o", store()), Stream.of(flags)).toArray());
  }

  /** Builds all the sources, which must succeed, and returns all that was printed. */
  String build(Object... flags) {
    return succeeded(tryBuild(flags));
  }

  static String succeeded(Ran ran) {
    assertThat(ran.status()).as(ran.all()).isZero();
    return ran.all();
  }

  /**
   * Runs SQL on the store with nothing but the JDBC driver. Each row is its cells joined by "|".
   */
  List<String> query(String sql) {
    return sql(store().resolve("registers.duckdb").toString(), sql);
  }

  /** Returns one line with the types of these columns of a view, and then the view's rows. */
  List<String> typed(String columns, String view) {
    List<String> lines =
        new ArrayList<>(
            List.of(
                String.join(
                    "|",
                    query(
                        "select column_type from (describe select "
                            + columns
                            + " from "
                            + view
                            + ")"))));
    lines.addAll(
        query("select columns(*)::varchar from (select " + columns + " from " + view + ")"));
    return lines;
  }

  /** Runs SQL on a database file, or on none if its name is empty. */
  static List<String> sql(String database, String sql) {
    return JdbcClient.rows(database, sql);
  }

  /** Returns the store's Parquet parts, as paths within the store. */
  List<String> parts() throws IOException {
    return files(store()).stream()
        .filter(name -> name.endsWith(".parquet") && !name.startsWith("."))
        .toList();
  }

  static List<String> files(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> root.relativize(file).toString().replace('\\', '/'))
          .sorted()
          .toList();
    }
  }

  /** Returns a path in the public test data. Skips the test where there is none. */
  static Path shared(String name) {
    String root = System.getenv("ANNALS_TEST_DATA");
    assumeTrue(
        root != null && !root.isEmpty(), "ANNALS_TEST_DATA does not name the public test data");
    return checkout().resolve(root).resolve(name);
  }

  /** Runs one of the tests' scripts in the folder, and returns its output. It must succeed. */
  String printedBy(String program, String script) throws IOException, InterruptedException {
    ProcessBuilder command =
        new ProcessBuilder(
                program, checkout().resolve("tests/src/test/resources/" + script).toString())
            .directory(folder.toFile())
            .redirectErrorStream(true);
    command.environment().put("LC_ALL", "C.UTF-8");
    Process peer = command.start();
    String printed = new String(peer.getInputStream().readAllBytes(), UTF_8);
    assertThat(peer.waitFor()).as(printed).isZero();
    return printed;
  }

  static Path checkout() {
    return Path.of("").toAbsolutePath().getParent();
  }
}
